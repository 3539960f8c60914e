/* The sorted map from addresses to lines.  Only sequences are sorted: their
   rows are in order already, and stay where they were decoded.  */

#include "bfd-shim/line_map.h"

#include "lib/id_map.h"
#include "lib/intervals.h"
#include "lib/sort.h"

#include <pthread.h>
#include <stdatomic.h>

/* Both are indexes.  Decoding an outline renumbers its sequences.  */
struct live_sequence
{
  uint32_t unit, sequence;
};

struct mapped_unit
{
  _Atomic (const struct debug_unit *) decoded; /* NULL until it has rows.  */
  uint32_t first_live, live_count;             /* In the map's sequences.  */
};

/* What decoding an outline may change, although the map is const.  */
struct decoding
{
  pthread_mutex_t lock;
  struct arena arena;
};

struct line_map
{
  const struct image *image;
  const struct debug_info *debug;
  struct id_map function_edges; /* Filled only if there is code at zero.  */
  VECTOR (struct live_sequence) sequences;
  bool *is_shown; /* By sequence: it has a segment.  */
  segment_vector segments;
  struct mapped_unit *units;
  struct decoding *decoding;
};

static void
note_function_edges (struct line_map *map)
{
  const struct symbol_table *table = image_best_symbols (map->image);
  for (size_t i = 0; i < table->symbols.count; i++)
    {
      const struct symbol *symbol = &table->symbols.items[i];
      id_map_intern (&map->function_edges, symbol->address, 0, 0);
      id_map_intern (&map->function_edges, symbol->address + symbol->size, 0,
                     0);
    }
}

/* Linkers leave the debug data of discarded code at address zero, or at
   another that holds no code.  Firmware can have real code at zero, and that
   ends where a function does.  */
static bool
is_live (const struct line_map *map, const struct debug_unit *unit,
         uint64_t low, uint64_t high)
{
  if (!image_section_at (map->image, low))
    return false;
  return low != 0 || unit->is_stabs || map->debug->format != DEBUG_DWARF
         || id_map_find (&map->function_edges, high, 0) != NO_ID;
}

struct line_map *
line_map_new (const struct image *image, const struct debug_info *debug)
{
  struct line_map *map = XCNEW (struct line_map);
  map->image = image;
  map->debug = debug;
  if (!debug)
    return map;
  map->units = XCNEWVEC (struct mapped_unit, debug->units.count);
  map->decoding = XCNEW (struct decoding);
  pthread_mutex_init (&map->decoding->lock, NULL);
  if (image_section_at (image, 0))
    note_function_edges (map);

  /* The later start wins an overlap.  Of the copies of COMDAT code the first
     is the one that was linked, so it comes last here, to win the tie.  */
  interval_vector intervals = { 0 };
  for (uint32_t i = (uint32_t)debug->units.count; i-- > 0;)
    {
      const struct debug_unit *unit = &debug->units.items[i];
      atomic_init (&map->units[i].decoded, unit->is_outline ? NULL : unit);
      map->units[i].first_live = (uint32_t)map->sequences.count;
      for (uint32_t j = unit->is_shared ? 0 : unit->sequence_count; j-- > 0;)
        {
          const struct line_sequence *sequence = &unit->sequences[j];
          if (!is_live (map, unit, sequence->low, sequence->high))
            continue;
          VECTOR_APPEND (&intervals,
                         (struct interval){ sequence->low, sequence->high,
                                            ~sequence->low,
                                            (uint32_t)map->sequences.count });
          VECTOR_APPEND (&map->sequences, (struct live_sequence){ i, j });
          map->units[i].live_count++;
        }
    }
  intervals_flatten (&intervals, &map->segments);
  free (intervals.items);
  map->is_shown = XCNEWVEC (bool, map->sequences.count);
  for (size_t i = 0; i < map->segments.count; i++)
    if (map->segments.items[i].value != NO_ID)
      map->is_shown[map->segments.items[i].value] = true;
  return map;
}

/* Most sequences of a C++ program are copies that the linker dropped, so only
   those that some address shows are decoded.  */
static const struct debug_unit *
decode_outline (const struct line_map *map, uint32_t id)
{
  const struct debug_unit *outline = &map->debug->units.items[id];
  const struct mapped_unit *mapped = &map->units[id];
  bool *wanted = XCNEWVEC (bool, outline->sequence_count);
  uint32_t count = 0;
  for (uint32_t i = mapped->first_live + mapped->live_count;
       i-- > mapped->first_live;)
    if (map->is_shown[i])
      {
        wanted[map->sequences.items[i].sequence] = true;
        map->sequences.items[i].sequence = count++;
      }
  struct debug_unit unit = debug_info_read_rows (map->debug, outline, wanted);
  free (wanted);
  return arena_copy (&map->decoding->arena, &unit, sizeof unit);
}

static const struct debug_unit *
decoded_unit (const struct line_map *map, uint32_t id)
{
  struct mapped_unit *mapped = &map->units[id];
  if (!mapped->decoded)
    {
      pthread_mutex_lock (&map->decoding->lock);
      if (!mapped->decoded)
        mapped->decoded = decode_outline (map, id);
      pthread_mutex_unlock (&map->decoding->lock);
    }
  return mapped->decoded;
}

struct line_span
line_map_find (const struct line_map *map, uint64_t address, uint64_t start)
{
  size_t upto = COUNT_UPTO (map->segments.items, map->segments.count, address);
  struct line_span span
      = { .low = start,
          .high = upto < map->segments.count ? map->segments.items[upto].low
                                             : UINT64_MAX };
  if (upto == 0)
    return span;
  struct segment segment = map->segments.items[upto - 1];
  span.low = max_u64 (start, segment.low);
  if (segment.value == NO_ID)
    return span;

  const struct live_sequence *live = &map->sequences.items[segment.value];
  const struct debug_unit *unit = decoded_unit (map, live->unit);
  if (live->sequence >= unit->sequence_count)
    return span;
  const struct line_sequence *sequence = &unit->sequences[live->sequence];
  if (address < sequence->low || (unit->is_stabs && sequence->low < start))
    return span;
  const struct line_row *rows = unit->rows + sequence->first_row;
  size_t next = COUNT_UPTO (rows, sequence->row_count, address);
  const struct line_row *row = &rows[next - 1];
  span.low = max_u64 (span.low, row->address);
  if (next < sequence->row_count)
    span.high = min_u64 (span.high, rows[next].address);
  /* In stabs, a change of file takes effect only with the next line.  */
  if (unit->is_stabs && row->line == 0 && row > rows)
    row--;
  if (row->line != 0 && row->file != NO_ID)
    {
      span.file = &unit->files[row->file].path;
      span.line = row->line;
    }
  return span;
}

/* The scopes are in the units that name the addresses' line tables.  */
struct debug_info *
line_map_read_scopes (const struct line_map *map, const uint64_t *addresses,
                      size_t count)
{
  if (!map->debug)
    return NULL;
  struct id_map tables = { 0 };
  for (size_t i = 0, upto = 0; i < count; i++)
    {
      upto = COUNT_NEAR (map->segments.items, map->segments.count,
                         addresses[i], upto);
      uint32_t sequence
          = upto > 0 ? map->segments.items[upto - 1].value : NO_ID;
      if (sequence == NO_ID)
        continue;
      const struct debug_unit *unit
          = &map->debug->units.items[map->sequences.items[sequence].unit];
      if (!unit->is_stabs)
        id_map_intern (&tables, unit->lines_offset, 0, 0);
    }
  struct debug_info *scopes
      = tables.count == 0
            ? NULL
            : debug_info_read_scopes (
                map->debug,
                &(struct scope_focus){ &tables, addresses, count });
  id_map_free (&tables);
  return scopes;
}

struct scope_search
{
  struct scope_focus focus;
  struct scope_ref *found;
};

/* A unit's later scopes lie inside its earlier ones, and replace them.  */
static void
claim (const struct scope_search *search, struct address_range range,
       struct scope_ref scope)
{
  size_t first = range.low == 0
                     ? 0
                     : COUNT_UPTO (search->focus.addresses,
                                   search->focus.count, range.low - 1);
  for (size_t i = first;
       i < search->focus.count && search->focus.addresses[i] < range.high; i++)
    if (!search->found[i].unit || search->found[i].unit == scope.unit)
      search->found[i] = scope;
}

static void
search_unit (const struct line_map *map, const struct scope_search *search,
             const struct debug_unit *unit)
{
  bool *matters = XCNEWVEC (bool, unit->scope_count);
  for (uint32_t id = 0; id < unit->scope_count; id++)
    {
      const struct scope *scope = &unit->scopes[id];
      if (scope->caller != NO_ID && !matters[scope->caller])
        continue;
      for (uint32_t i = 0; i < scope->range_count; i++)
        {
          struct address_range range = unit->ranges[scope->first_range + i];
          if (!scope_focus_touches (&search->focus, range)
              || (scope->caller == NO_ID
                  && !is_live (map, unit, range.low, range.high)))
            continue;
          matters[id] = true;
          claim (search, range, (struct scope_ref){ unit, id });
        }
    }
  free (matters);
}

struct scope_ref *
line_map_find_scopes (const struct line_map *map,
                      const struct debug_info *scopes,
                      const uint64_t *addresses, size_t count)
{
  struct scope_search search
      = { { NULL, addresses, count }, XCNEWVEC (struct scope_ref, count) };
  for (size_t i = 0; scopes && i < scopes->units.count; i++)
    search_unit (map, &search, &scopes->units.items[i]);
  return search.found;
}

void
line_map_free (struct line_map *map)
{
  if (!map)
    return;
  if (map->decoding)
    {
      pthread_mutex_destroy (&map->decoding->lock);
      arena_free (&map->decoding->arena);
    }
  free (map->decoding);
  free (map->units);
  free (map->is_shown);
  id_map_free (&map->function_edges);
  free (map->sequences.items);
  free (map->segments.items);
  free (map);
}
