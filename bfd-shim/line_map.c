/* The sorted map from addresses to lines.  Only sequences are sorted: their
   rows are in order already, and stay where they were decoded.  */

#include "bfd-shim/line_map.h"

#include "lib/id_map.h"
#include "lib/intervals.h"
#include "lib/sort.h"

struct live_sequence
{
  const struct debug_unit *unit;
  const struct line_sequence *sequence;
};

struct line_map
{
  const struct image *image;
  const struct debug_info *debug;
  struct id_map function_edges; /* Filled only if there is code at zero.  */
  VECTOR (struct live_sequence) sequences;
  segment_vector segments;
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
is_live (const struct line_map *map, uint64_t low, uint64_t high)
{
  if (!image_section_at (map->image, low))
    return false;
  return low != 0 || map->debug->format != DEBUG_DWARF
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
  if (image_section_at (image, 0))
    note_function_edges (map);

  /* The later start wins an overlap.  Of the copies of COMDAT code the first
     is the one that was linked, so it comes last here, to win the tie.  */
  interval_vector intervals = { 0 };
  for (size_t i = debug->units.count; i-- > 0;)
    {
      const struct debug_unit *unit = &debug->units.items[i];
      for (size_t j = unit->is_shared ? 0 : unit->sequence_count; j-- > 0;)
        {
          const struct line_sequence *sequence = &unit->sequences[j];
          if (!is_live (map, sequence->low, sequence->high))
            continue;
          VECTOR_APPEND (&intervals,
                         (struct interval){ sequence->low, sequence->high,
                                            ~sequence->low,
                                            (uint32_t)map->sequences.count });
          VECTOR_APPEND (&map->sequences,
                         (struct live_sequence){ unit, sequence });
        }
    }
  intervals_flatten (&intervals, &map->segments);
  free (intervals.items);
  return map;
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

  struct live_sequence live = map->sequences.items[segment.value];
  bool is_stabs = map->debug->format == DEBUG_STABS;
  if (is_stabs && live.sequence->low < start)
    return span;
  const struct line_row *rows = live.unit->rows + live.sequence->first_row;
  size_t next = COUNT_UPTO (rows, live.sequence->row_count, address);
  const struct line_row *row = &rows[next - 1];
  span.low = max_u64 (span.low, row->address);
  if (next < live.sequence->row_count)
    span.high = min_u64 (span.high, rows[next].address);
  /* In stabs, a change of file takes effect only with the next line.  */
  if (is_stabs && row->line == 0 && row > rows)
    row--;
  if (row->line != 0 && row->file != NO_ID)
    {
      span.file = &live.unit->files[row->file].path;
      span.line = row->line;
    }
  return span;
}

/* The scopes are in the units that give the addresses their lines, or in one
   that shares another's table.  */
struct debug_info *
line_map_read_scopes (const struct line_map *map, const uint64_t *addresses,
                      size_t count, struct notes *notes)
{
  if (!map->debug)
    return NULL;
  const struct debug_unit *units = map->debug->units.items;
  bool *wanted = XNEWVEC (bool, map->debug->units.count);
  for (size_t i = 0; i < map->debug->units.count; i++)
    wanted[i] = units[i].shares_lines;
  for (size_t i = 0, upto = 0; i < count; i++)
    {
      upto = COUNT_NEAR (map->segments.items, map->segments.count,
                         addresses[i], upto);
      uint32_t sequence
          = upto > 0 ? map->segments.items[upto - 1].value : NO_ID;
      if (sequence != NO_ID)
        wanted[map->sequences.items[sequence].unit - units] = true;
    }
  struct debug_info *scopes = debug_info_read_scopes (
      map->image, map->debug,
      &(struct scope_focus){ wanted, addresses, count }, notes);
  free (wanted);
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
                  && !is_live (map, range.low, range.high)))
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
  id_map_free (&map->function_edges);
  free (map->sequences.items);
  free (map->segments.items);
  free (map);
}
