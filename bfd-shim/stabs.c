/* Decode stabs.  */

#include "bfd-shim/stabs.h"

#include "lib/cursor.h"
#include "lib/id_map.h"
#include "lib/parallel.h"
#include "lib/sort.h"

#define RECORD_BYTES 12
#define FUNCTIONS_PER_UNIT 1024

/* A place where the lines before end: a function, or a file without any.  */
struct boundary
{
  uint64_t address;
  size_t record;
  const char *directory, *file;
};

typedef VECTOR (struct boundary) boundary_vector;

struct decoder
{
  const struct stabs *stabs;
  struct builder *builder;
  struct arena *arena;
  struct id_map files;
};

static bool
is_line (uint8_t type)
{
  return type == STAB_LINE || type == STAB_DATA_LINE || type == STAB_BSS_LINE;
}

/* Count the name or the path that will be built from STAB.  */
static bool
affords (int64_t *allowance, const struct stab *stab, size_t *directory_bytes)
{
  if (*allowance < 0)
    return false;
  size_t length = strlen (stab->text);
  *allowance
      -= (int64_t)(length
                   + (stab->type == STAB_INCLUDE ? *directory_bytes : 0));
  if (stab->type == STAB_SOURCE)
    *directory_bytes = max_u64 (*directory_bytes, length);
  return *allowance >= 0;
}

size_t
stabs_read_section (struct stabs *stabs, struct bytes records,
                    struct bytes strings, bool big_endian)
{
  struct cursor in = cursor_at (records, 0, big_endian);
  uint64_t base = 0, next_base = 0;
  size_t damaged = 0, unit_start = 0, promised = 0;
  bool skipping = false;
  int64_t allowance = builder_allowance (records.size + strings.size);
  size_t directory_bytes = 0;
  strings = string_table_trim (strings);
  VECTOR_RESERVE (&stabs->records, records.size / RECORD_BYTES);
  while (cursor_left (&in) >= RECORD_BYTES)
    {
      uint32_t offset = cursor_u32 (&in);
      struct stab stab = { .type = cursor_u8 (&in) };
      cursor_skip (&in, 1);
      stab.line = cursor_u16 (&in);
      stab.value = cursor_u32 (&in);
      stab.text = offset == 0 ? "" : string_table_at (strings, base + offset);
      if (stab.type == STAB_HEADER)
        {
          base = next_base;
          next_base += stab.value;
          stabs->is_cut_short |= promised > 0;
          promised = stab.line;
        }
      else if (promised > 0)
        promised--;
      if (stab.type == STAB_SOURCE
          && (stabs->records.count == 0 || skipping
              || VECTOR_LAST (&stabs->records).type != STAB_SOURCE
              || !VECTOR_LAST (&stabs->records).text[0]))
        {
          unit_start = stabs->records.count;
          skipping = false;
          directory_bytes = 0;
        }
      if (skipping
          || !(is_line (stab.type) || stab.type == STAB_FUNCTION
               || stab.type == STAB_SOURCE || stab.type == STAB_INCLUDE))
        continue;
      if (is_line (stab.type)
          || (stab.text && affords (&allowance, &stab, &directory_bytes)))
        VECTOR_APPEND (&stabs->records, stab);
      else
        {
          stabs->records.count = unit_start;
          skipping = true;
          damaged++;
        }
    }
  stabs->is_cut_short |= promised > 0;
  return damaged;
}

static void
find_boundaries (const struct stabs *stabs, boundary_vector *boundaries)
{
  const struct stab *records = stabs->records.items;
  const char *directory = "", *file = NULL;
  bool file_is_bare = false; /* The last boundary is a file's, so far.  */
  for (size_t i = 0; i < stabs->records.count; i++)
    {
      const struct stab *stab = &records[i];
      if (stab->type == STAB_INCLUDE)
        file = stab->text;
      else if (stab->type == STAB_SOURCE)
        {
          bool is_pair = stab->text[0] && i + 1 < stabs->records.count
                         && stab[1].type == STAB_SOURCE && stab[1].text[0];
          i += is_pair;
          directory = is_pair ? stab->text : "";
          file = records[i].text[0] ? records[i].text : NULL;
          file_is_bare = file && !stabs->in_symbol_table;
          if (file || stabs->in_symbol_table)
            VECTOR_APPEND (boundaries, (struct boundary){ stab->value, i,
                                                          directory, file });
        }
      else if (stab->type == STAB_FUNCTION && stab->text[0])
        {
          boundaries->count -= file_is_bare;
          file_is_bare = false;
          VECTOR_APPEND (boundaries,
                         (struct boundary){ stab->value, i, directory, file });
        }
    }
  SORT_KEYED (boundaries);
}

static uint32_t
file_id (struct decoder *decoder, const char *directory, const char *file)
{
  if (!file)
    return NO_ID;
  size_t fresh = decoder->builder->files.count;
  uint32_t id = id_map_intern (&decoder->files, (uintptr_t)directory,
                               (uintptr_t)file, fresh);
  if (id == fresh)
    builder_add_joined_file (
        decoder->builder,
        file[0] == '/'
            ? file
            : arena_format (decoder->arena, "%s%s", directory, file),
        (const char *const[]){ directory, file }, 2, decoder->arena);
  return id;
}

/* The first line counts from the start, and no line takes effect before
   those recorded ahead of it.  A change of file clears the line.  */
static void
add_rows (struct decoder *decoder, const struct boundary *start)
{
  const struct stabs *stabs = decoder->stabs;
  bool is_relative
      = !stabs->in_symbol_table
        && stabs->records.items[start->record].type == STAB_FUNCTION;
  uint32_t file = file_id (decoder, start->directory, start->file);
  uint64_t reached = start->address;
  bool has_line = false;
  for (size_t i = start->record + 1; i < stabs->records.count; i++)
    {
      const struct stab *stab = &stabs->records.items[i];
      if (stab->type == STAB_FUNCTION || stab->type == STAB_SOURCE)
        break;
      if (stab->type == STAB_INCLUDE)
        {
          file = file_id (decoder, start->directory, stab->text);
          if (has_line && !stabs->in_symbol_table)
            builder_add_row (decoder->builder, max_u64 (reached, stab->value),
                             file, 0);
          continue;
        }
      uint64_t address = stab->value + (is_relative ? start->address : 0);
      builder_add_row (decoder->builder,
                       has_line ? max_u64 (reached, address) : start->address,
                       file, stab->line);
      reached = max_u64 (reached, address);
      has_line = true;
    }
}

/* A stab's text is the name, a colon and the type.  */
static const char *
function_name (const struct decoder *decoder, const char *text)
{
  char leading = decoder->stabs->leading_char;
  size_t length = strcspn (text, ":");
  return leading ? arena_format (decoder->arena, "%c%.*s", leading,
                                 (int)length, text)
                 : arena_text (decoder->arena, text, length);
}

static void
add_function (struct decoder *decoder, const struct boundary *start,
              const struct boundary *next)
{
  const struct stabs *stabs = decoder->stabs;
  const struct stab *stab = &stabs->records.items[start->record];
  struct builder *builder = decoder->builder;
  uint64_t high = next ? next->address : UINT32_MAX;
  if (high == start->address)
    return;
  add_rows (decoder, start);
  if (builder_end_sequence (builder, high))
    VECTOR_LAST (&builder->sequences).next_is_recorded_earlier
        = next && next->record < start->record && !stabs->in_symbol_table;
  if (stab->type == STAB_FUNCTION)
    builder_add_function (builder, function_name (decoder, stab->text),
                          start->address, high);
}

struct decoding
{
  const struct stabs *stabs;
  boundary_vector boundaries;
  struct debug_unit *units;
  struct arena *arenas; /* By worker.  */
};

static void
decode_unit (void *context, unsigned worker, size_t index)
{
  const struct decoding *decoding = context;
  const boundary_vector *boundaries = &decoding->boundaries;
  struct builder builder = { 0 };
  struct decoder decoder
      = { decoding->stabs, &builder, &decoding->arenas[worker], { 0 } };
  for (size_t i = index * FUNCTIONS_PER_UNIT;
       i < min_u64 ((index + 1) * FUNCTIONS_PER_UNIT, boundaries->count); i++)
    add_function (&decoder, &boundaries->items[i],
                  i + 1 < boundaries->count ? &boundaries->items[i + 1]
                                            : NULL);
  builder_finish (&builder, decoder.arena, &decoding->units[index]);
  builder_free (&builder);
  id_map_free (&decoder.files);
}

void
stabs_decode (const struct stabs *stabs, struct debug_info *debug,
              unsigned jobs)
{
  struct decoding decoding = { .stabs = stabs };
  size_t first_unit = debug->units.count;
  find_boundaries (stabs, &decoding.boundaries);
  for (size_t i = 0; i < decoding.boundaries.count; i += FUNCTIONS_PER_UNIT)
    VECTOR_APPEND (&debug->units, (struct debug_unit){ .is_stabs = true });
  for (unsigned i = 0; i < jobs; i++)
    VECTOR_APPEND (&debug->arenas, (struct arena){ 0 });
  if (debug->units.count > first_unit)
    decoding.units = debug->units.items + first_unit;
  decoding.arenas = debug->arenas.items + debug->arenas.count - jobs;
  parallel_run (jobs, debug->units.count - first_unit, decode_unit, &decoding);
  free (decoding.boundaries.items);
}
