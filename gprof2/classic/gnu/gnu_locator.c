/* Answer as bfd_find_nearest_line does.  Each search starts from where the
   last one ended, so a rising sweep takes constant time for each answer.  */

#include "gprof2/classic/gnu/gnu_locator.h"

#include "gprof2/classic/gnu/gnu_elf_names.h"

#include "lib/sort.h"

/* In a unit's settled names: the scope has been asked about and has none.  */
#define NAMELESS (NO_ID - 1)

/* Ids in the pools, or NO_ID until first needed.  */
struct unit_ids
{
  uint32_t *files, *names;
  uint32_t *settled; /* By scope, for those without a final name.  */
};

/* Addresses from LOW up to HIGH where only the row and the name change.  */
struct steady
{
  uint64_t low, high;
  uint32_t unit;
  const struct line_row *row, *end;
};

struct gnu_locator
{
  const struct debug_info *debug;
  struct string_pool *names, *files;
  struct gnu_units units;
  bool owns_units;
  struct elf_names elf_names;
  struct unit_ids *ids;
  size_t extent_hint, sequence_hint, row_hint, span_hint;
};

struct gnu_locator *
gnu_locator_sharing (const struct gnu_units *units, const struct image *image,
                     const struct debug_info *debug, struct string_pool *names,
                     struct string_pool *files)
{
  struct gnu_locator *locator = XNEW (struct gnu_locator);
  *locator = (struct gnu_locator){ .debug = debug,
                                   .names = names,
                                   .files = files,
                                   .units = *units,
                                   .elf_names.image = image,
                                   .ids = XCNEWVEC (struct unit_ids,
                                                    debug->units.count) };
  return locator;
}

struct gnu_locator *
gnu_locator_new (const struct image *image, const struct debug_info *debug,
                 struct string_pool *names, struct string_pool *files,
                 unsigned jobs)
{
  struct gnu_units units;
  gnu_units_build (&units, image->text, debug, jobs, (struct errand){ 0 });
  struct gnu_locator *locator
      = gnu_locator_sharing (&units, image, debug, names, files);
  locator->owns_units = true;
  return locator;
}

static inline uint32_t
find_segment (const struct segment *segments, size_t count, uint64_t address,
              size_t *hint, uint64_t *until)
{
  size_t upto = *hint = COUNT_NEAR (segments, count, address, *hint);
  if (upto < count)
    *until = min_u64 (*until, segments[upto].low);
  return upto > 0 ? segments[upto - 1].value : NO_ID;
}

/* Set STEADY's rows, if a sequence holds its first address.  */
static inline void
find_rows (struct gnu_locator *locator, struct steady *steady)
{
  const struct gnu_unit *unit = &locator->units.units[steady->unit];
  uint64_t address = steady->low;
  size_t upto = locator->sequence_hint = COUNT_NEAR (
      unit->sequences, unit->sequence_count, address, locator->sequence_hint);
  if (upto == 0 || address >= unit->sequences[upto - 1].high)
    {
      if (upto < unit->sequence_count)
        steady->high = min_u64 (steady->high, unit->sequences[upto].low);
      return;
    }
  const struct line_sequence *sequence = &unit->sequences[upto - 1];
  const struct line_row *rows
      = locator->debug->units.items[steady->unit].rows + sequence->first_row;
  locator->row_hint
      = COUNT_NEAR (rows, sequence->row_count, address,
                    address == sequence->low ? 0 : locator->row_hint);
  steady->high = min_u64 (steady->high, sequence->high);
  steady->row = rows + locator->row_hint - 1;
  steady->end = rows + sequence->row_count;
}

static inline uint32_t
intern_name (struct gnu_locator *locator, uint32_t id, uint32_t name)
{
  uint32_t *interned = &locator->ids[id].names[name];
  if (*interned == NO_ID)
    *interned = string_pool_intern_hashed (
        locator->names, locator->debug->units.items[id].names[name].name);
  return *interned;
}

/* The first question about a scope without a final name gets the ELF symbol.
   That name sticks only if the symbol starts where the scope does.  */
static uint32_t
bfd_settles_name (struct gnu_locator *locator, uint32_t id, uint32_t scope,
                  uint64_t address, uint64_t *until)
{
  const struct debug_unit *unit = &locator->debug->units.items[id];
  struct unit_ids *ids = &locator->ids[id];
  if (!ids->settled)
    ids->settled = ids_new (unit->scope_count);
  uint32_t *settled = &ids->settled[scope];
  if (*settled != NO_ID)
    return *settled == NAMELESS ? NO_ID : *settled;

  const struct scope_name *own = gnu_visible_name (unit, scope);
  const struct symbol *symbol
      = elf_names_find (&locator->elf_names, address, until);
  uint32_t later
      = own ? intern_name (locator, id, unit->scopes[scope].name) : NO_ID;
  uint32_t first = symbol ? string_pool_intern (locator->names,
                                                bfd_names_descriptor (symbol))
                          : later;
  if (symbol && symbol->address == gnu_first_address (unit, scope))
    later = first;
  *settled = later == NO_ID ? NAMELESS : later;
  *until = address + 1;
  return first;
}

/* UPTO of the unit's spans start at or before ADDRESS.  */
static uint32_t
find_name (struct gnu_locator *locator, uint32_t id, size_t upto,
           uint64_t address, uint64_t *until)
{
  const struct gnu_unit *unit = &locator->units.units[id];
  if (upto < unit->span_count)
    *until = min_u64 (*until, unit->spans[upto].low);
  uint32_t scope = upto > 0 ? unit->spans[upto - 1].scope : NO_ID;
  if (scope == NO_ID)
    {
      const struct symbol *symbol
          = locator->debug->format == DEBUG_DWARF
                ? elf_names_find (&locator->elf_names, address, until)
                : NULL;
      return symbol ? string_pool_intern (locator->names,
                                          bfd_names_descriptor (symbol))
                    : NO_ID;
    }
  uint32_t name = unit->spans[upto - 1].name;
  return name != NO_ID ? intern_name (locator, id, name)
                       : bfd_settles_name (locator, id, scope, address, until);
}

/* BFD knows no drive letters here, and puts a slash after an empty folder.  */
static struct hashed_text
bfd_joins_blindly (const struct source_path *file)
{
  return file->as_joined ? hashed_text_of (file->as_joined) : file->path;
}

/* DWARF 5 lists the compilation directory as directory 0.  If that is
   relative, BFD puts the compilation directory before it again.  */
static uint32_t
bfd_doubles_relative_base (struct gnu_locator *locator,
                           const struct debug_unit *unit,
                           const struct source_path *file)
{
  if (!file->in_relative_base || !unit->directory)
    return string_pool_intern_hashed (locator->files,
                                      bfd_joins_blindly (file));
  char *path
      = concat (unit->directory, "/", bfd_joins_blindly (file).text, NULL);
  uint32_t id = string_pool_copy (locator->files, path, strlen (path));
  free (path);
  return id;
}

static uint32_t
intern_file (struct gnu_locator *locator, uint32_t id, uint32_t file)
{
  const struct debug_unit *unit = &locator->debug->units.items[id];
  uint32_t *interned = &locator->ids[id].files[file];
  if (*interned == NO_ID)
    *interned = bfd_doubles_relative_base (locator, unit, &unit->files[file]);
  return *interned;
}

/* GNU gprof skips line 0, so those bytes stay with the line before.  */
static bool
gnu_accepts_row (const struct line_row *row)
{
  return row->line != 0 && row->file != NO_ID;
}

static void
open_ids (struct gnu_locator *locator, uint32_t id)
{
  const struct debug_unit *unit = &locator->debug->units.items[id];
  locator->ids[id].files = ids_new (unit->file_count);
  locator->ids[id].names = ids_new (unit->name_count);
  for (uint32_t i = 0; i < unit->name_count; i++)
    string_pool_warm (locator->names, unit->names[i].name);
}

/* This also sets the hint for the span.  */
static struct steady
find_steady (struct gnu_locator *locator, uint64_t address)
{
  const segment_vector *extents = &locator->units.extents;
  struct steady steady = { .low = address, .high = UINT64_MAX };
  steady.unit = find_segment (extents->items, extents->count, address,
                              &locator->extent_hint, &steady.high);
  if (steady.unit == NO_ID)
    return steady;
  if (!locator->ids[steady.unit].names)
    open_ids (locator, steady.unit);
  find_rows (locator, &steady);
  const struct gnu_unit *unit = &locator->units.units[steady.unit];
  locator->span_hint = COUNT_NEAR (unit->spans, unit->span_count, address,
                                   locator->span_hint);
  return steady;
}

/* The name at the start of STEADY, which holds up to *UNTIL.  */
static uint32_t
find_first_name (struct gnu_locator *locator, const struct steady *steady,
                 uint64_t *until)
{
  *until = steady->high;
  return steady->unit == NO_ID
             ? NO_ID
             : find_name (locator, steady->unit, locator->span_hint,
                          steady->low, until);
}

bool
gnu_locate (struct gnu_locator *locator, uint64_t address,
            struct gnu_location *location, uint64_t *until)
{
  const struct steady steady = find_steady (locator, address);
  const struct line_row *row = steady.row;
  uint32_t name = find_first_name (locator, &steady, until);
  if (row && row + 1 < steady.end)
    *until = min_u64 (*until, row[1].address);
  if (name == NO_ID || !row || !gnu_accepts_row (row))
    return false;
  *location = (struct gnu_location){
    name, intern_file (locator, steady.unit, row->file), row->line
  };
  return true;
}

/* The last answer of a sweep, in a form that stays in registers.  */
struct last_answer
{
  uint64_t name_and_file;
  uint32_t line;
};

static struct last_answer
last_of (const gnu_answer_vector *found)
{
  if (found->count == 0)
    return (struct last_answer){ UINT64_MAX, 0 };
  struct gnu_location at = VECTOR_LAST (found).location;
  return (struct last_answer){ id_pair (at.name, at.file), at.line };
}

static inline void
add_answer (gnu_answer_vector *found, struct last_answer *last,
            uint64_t address, uint32_t name, uint32_t file, uint32_t line)
{
  bool continues = id_pair (name, file) == last->name_and_file;
  if (continues & (line == last->line))
    return;
  VECTOR_APPEND (
      found, (struct gnu_answer){ address, { name, file, line }, continues });
  *last = (struct last_answer){ id_pair (name, file), line };
}

/* Merge STEADY's rows with the unit's spans, and return the address that is
   next: the end of STEADY, or one that is out of step.  Which of the two lists
   moves on follows no pattern, so this does not branch on it.  */
static uint64_t
follow_rows (struct gnu_locator *locator, const struct steady *steady,
             unsigned step, gnu_answer_vector *found)
{
  /* These copies can stay in registers.  */
  const uint32_t id = steady->unit;
  const struct gnu_unit unit = locator->units.units[id];
  const struct unit_ids ids = locator->ids[id];
  const struct line_row *row = steady->row, *last_row = steady->end - 1;
  const uint64_t high = steady->high;
  struct last_answer last = last_of (found);
  size_t upto = locator->span_hint;
  uint64_t address = steady->low, name_end = address;
  uint32_t name = NO_ID;
  do
    {
      uint64_t span_end
          = upto < unit.span_count ? unit.spans[upto].low : UINT64_MAX;
      uint32_t final = upto > 0 ? unit.spans[upto - 1].name : NO_ID;
      if (final != NO_ID && ids.names[final] != NO_ID)
        {
          name = ids.names[final];
          name_end = span_end;
        }
      else if (address == name_end)
        {
          uint64_t until = high;
          name = find_name (locator, id, upto, address, &until);
          name_end = until;
        }
      if (name != NO_ID && gnu_accepts_row (row))
        add_answer (found, &last, address, name,
                    ids.files[row->file] != NO_ID
                        ? ids.files[row->file]
                        : intern_file (locator, id, row->file),
                    row->line);
      uint64_t row_end = row < last_row ? row[1].address : UINT64_MAX;
      address = min_u64 (row_end, name_end);
      row += address == row_end;
      upto += address == span_end;
    }
  while (address < high && ((address - steady->low) & (step - 1)) == 0);
  locator->row_hint += (size_t)(row - steady->row);
  locator->span_hint = upto;
  return min_u64 (address, steady->high);
}

void
gnu_locator_sweep (struct gnu_locator *locator, struct address_range range,
                   unsigned step, gnu_answer_vector *found)
{
  found->count = 0;
  for (uint64_t address = range.low, until; address < range.high;
       address += gnu_round_to_step (until - address, step))
    {
      struct steady steady = find_steady (locator, address);
      steady.high = min_u64 (steady.high, range.high);
      if (steady.row)
        until = follow_rows (locator, &steady, step, found);
      else
        /* There is no answer, but the question may settle a name.  */
        find_first_name (locator, &steady, &until);
    }
}

/* The symbols are asked about first, and in no order, so each would wait for
   memory several times.  The sweep then reads it all anyway.  */
void
gnu_locator_warm (const struct gnu_locator *locator, uint32_t id)
{
  const struct gnu_unit *unit = &locator->units.units[id];
  const struct line_row *rows = locator->debug->units.items[id].rows;
  prefetch_bytes (unit->spans, unit->span_count * sizeof *unit->spans);
  for (uint32_t i = 0; i < unit->sequence_count; i++)
    prefetch_bytes (rows + unit->sequences[i].first_row,
                    unit->sequences[i].row_count * sizeof *rows);
}

void
gnu_locator_forget (struct gnu_locator *locator, uint32_t unit)
{
  struct unit_ids *ids = &locator->ids[unit];
  free (ids->files);
  free (ids->names);
  free (ids->settled);
  *ids = (struct unit_ids){ 0 };
  locator->elf_names.last = (struct elf_name_candidate){ 0 };
}

void
gnu_locator_free (struct gnu_locator *locator)
{
  if (!locator)
    return;
  for (uint32_t unit = 0; unit < locator->debug->units.count; unit++)
    gnu_locator_forget (locator, unit);
  free (locator->ids);
  if (locator->owns_units)
    gnu_units_free (&locator->units);
  elf_names_free (&locator->elf_names);
  free (locator);
}
