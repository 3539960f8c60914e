/* The sorted map from addresses to lines.  Only sequences are sorted: their
   rows are in order already, and stay where they were decoded.  */

#include "bfd-shim/line_map.h"

#include "bfd-shim/leftovers.h"
#include "lib/intervals.h"
#include "lib/sort.h"

#include <pthread.h>
#include <stdatomic.h>

struct live_sequence
{
  uint32_t unit, sequence; /* Both are indexes.  */
};

/* What decoding an outline may change, although the map is const.  */
struct decoding
{
  pthread_mutex_t lock;
  struct arena arena;
  /* By live sequence; NULL until it is decoded.  */
  _Atomic (const struct sequence_rows *) *rows;
};

struct line_map
{
  const struct debug_info *debug;
  struct leftovers leftovers;
  VECTOR (struct live_sequence) sequences;
  segment_vector segments;
  struct decoding *decoding;
};

/* GCC leaves some functions out of the debug data, such as thunks.  The last
   row before one runs on over it, but the extents of the unit do not.  */
static void
add_intervals (const struct debug_info *debug, const struct debug_unit *unit,
               struct interval whole, interval_vector *intervals)
{
  const struct address_range *extents = debug->extents.items;
  size_t upto = COUNT_UPTO (extents, debug->extents.count, whole.low);
  if (unit->is_stabs || upto == 0 || extents[upto - 1].high <= whole.low)
    {
      VECTOR_APPEND (intervals, whole);
      return;
    }
  /* Real sequences do not overlap, so they have no more parts than this.  */
  size_t most = debug->extents.count + 2 * (size_t)whole.value;
  for (size_t i = upto - 1;
       i < debug->extents.count && extents[i].low < whole.high; i++)
    {
      bool is_last = intervals->count > 2 * most;
      VECTOR_APPEND (
          intervals,
          (struct interval){ max_u64 (whole.low, extents[i].low),
                             is_last ? whole.high
                                     : min_u64 (whole.high, extents[i].high),
                             whole.rank, whole.value });
      if (is_last)
        break;
    }
}

struct line_map *
line_map_new (const struct image *image, const struct debug_info *debug)
{
  struct line_map *map = XCNEW (struct line_map);
  map->debug = debug;
  if (!debug)
    return map;
  map->decoding = XCNEW (struct decoding);
  pthread_mutex_init (&map->decoding->lock, NULL);
  leftovers_find (&map->leftovers, image, debug);

  /* The later start wins an overlap.  Of the copies of COMDAT code the first
     is the one that was linked, so it comes last here, to win the tie.  */
  interval_vector intervals = { 0 };
  for (uint32_t i = (uint32_t)debug->units.count; i-- > 0;)
    {
      const struct debug_unit *unit = &debug->units.items[i];
      for (uint32_t j = unit->is_shared ? 0 : unit->sequence_count; j-- > 0;)
        {
          const struct line_sequence *sequence = &unit->sequences[j];
          if (leftovers_include (&map->leftovers, unit, sequence))
            continue;
          add_intervals (debug, unit,
                         (struct interval){ sequence->low, sequence->high,
                                            ~sequence->low,
                                            (uint32_t)map->sequences.count },
                         &intervals);
          VECTOR_APPEND (&map->sequences, (struct live_sequence){ i, j });
        }
    }
  intervals_flatten (&intervals, &map->segments);
  free (intervals.items);
  map->decoding->rows
      = xcalloc (map->sequences.count, sizeof *map->decoding->rows);
  return map;
}

static const struct sequence_rows *
decode_outline (const struct line_map *map, uint32_t id)
{
  struct decoding *decoding = map->decoding;
  struct live_sequence live = map->sequences.items[id];
  pthread_mutex_lock (&decoding->lock);
  if (!decoding->rows[id])
    {
      struct sequence_rows rows
          = debug_info_read_rows (map->debug, live.unit, live.sequence);
      decoding->rows[id] = arena_copy (&decoding->arena, &rows, sizeof rows);
    }
  pthread_mutex_unlock (&decoding->lock);
  return decoding->rows[id];
}

/* The rows of the live sequence ID.  */
static inline struct sequence_rows
rows_of (const struct line_map *map, uint32_t id)
{
  struct live_sequence live = map->sequences.items[id];
  const struct debug_unit *unit = &map->debug->units.items[live.unit];
  if (unit->is_outline)
    {
      const struct sequence_rows *known = map->decoding->rows[id];
      return known ? *known : *decode_outline (map, id);
    }
  const struct line_sequence *sequence = &unit->sequences[live.sequence];
  return (struct sequence_rows){ unit->rows + sequence->first_row, unit->files,
                                 sequence->row_count };
}

void
line_map_warm (const struct line_map *map, uint64_t address)
{
  size_t upto = COUNT_UPTO (map->segments.items, map->segments.count, address);
  uint32_t sequence = upto > 0 ? map->segments.items[upto - 1].value : NO_ID;
  if (sequence != NO_ID)
    rows_of (map, sequence);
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

  const struct sequence_rows rows = rows_of (map, segment.value);
  bool is_stabs
      = map->debug->units.items[map->sequences.items[segment.value].unit]
            .is_stabs;
  size_t next = COUNT_UPTO (rows.items, rows.count, address);
  if (next == 0 || (is_stabs && rows.items[0].address < start))
    return span;
  const struct line_row *row = &rows.items[next - 1];
  span.low = max_u64 (span.low, row->address);
  if (next < rows.count)
    span.high = min_u64 (span.high, rows.items[next].address);
  /* In stabs, a change of file takes effect only with the next line.  */
  if (is_stabs && row->line == 0 && row > rows.items)
    row--;
  if (row->line != 0 && row->file != NO_ID)
    {
      span.file = &rows.files[row->file].path;
      span.line = row->line;
    }
  return span;
}

/* The DWARF unit of the last of the first UPTO segments, or NULL.  */
static const struct debug_unit *
unit_of_segment (const struct line_map *map, size_t upto)
{
  uint32_t sequence = upto > 0 ? map->segments.items[upto - 1].value : NO_ID;
  if (sequence == NO_ID)
    return NULL;
  const struct debug_unit *unit
      = &map->debug->units.items[map->sequences.items[sequence].unit];
  return unit->is_stabs ? NULL : unit;
}

/* The same, but for a gap the unit of the code after it: GCC starts the lines
   of a cold part late, and Clang gives none to some sections of blocks.  */
static const struct debug_unit *
unit_to_search (const struct line_map *map, size_t upto)
{
  bool is_gap = upto == 0 || map->segments.items[upto - 1].value == NO_ID;
  return unit_of_segment (map, upto + (is_gap && upto < map->segments.count));
}

/* The scopes are in the units that name the addresses' line tables.  */
struct debug_info *
line_map_read_scopes (const struct line_map *map, const uint64_t *addresses,
                      size_t count)
{
  if (!map->debug)
    return NULL;
  struct id_map tables = { 0 };
  struct tabled_address *by_table = XNEWVEC (struct tabled_address, count);
  for (size_t i = 0, upto = 0; i < count; i++)
    {
      upto = COUNT_NEAR (map->segments.items, map->segments.count,
                         addresses[i], upto);
      const struct debug_unit *unit = unit_to_search (map, upto);
      by_table[i]
          = (struct tabled_address){ unit ? unit->lines_offset : UINT64_MAX,
                                     addresses[i] };
      if (unit)
        id_map_intern (&tables, unit->lines_offset, 0, 0);
    }
  sort_keyed (by_table, count, sizeof *by_table);
  struct debug_info *scopes
      = tables.count == 0
            ? NULL
            : debug_info_read_scopes (
                map->debug,
                &(struct scope_focus){ &tables, addresses, count, by_table,
                                       map->leftovers.reach });
  free (by_table);
  id_map_free (&tables);
  return scopes;
}

/* The function whose scopes an address has taken so far.  */
struct holder
{
  uint32_t function;
  enum credit credit;
};

struct scope_search
{
  const struct line_map *map;
  struct scope_focus focus;
  struct scope_ref *found;
  struct holder *holders;
};

/* A function in doubt needs a line of its own unit at the ADDRESS.  */
static bool
may_hold (const struct line_map *map, const struct debug_unit *unit,
          enum credit credit, uint64_t address)
{
  size_t upto = COUNT_UPTO (map->segments.items, map->segments.count, address);
  if (unit->is_stabs)
    return !unit_of_segment (map, upto);
  const struct debug_unit *table = credit == CREDIT_FULL
                                       ? unit_to_search (map, upto)
                                       : unit_of_segment (map, upto);
  return table && table->lines_offset == unit->lines_offset;
}

/* A unit's later scopes lie inside its earlier ones, and replace them.  */
static bool
takes_place (const struct scope_search *search, size_t place,
             struct scope_ref scope, struct holder holder)
{
  const struct debug_unit *unit = search->found[place].unit;
  struct holder rival = search->holders[place];
  if (unit && holder.function != scope.scope)
    return unit == scope.unit && rival.function == holder.function;
  if (!may_hold (search->map, scope.unit, holder.credit,
                 search->focus.addresses[place]))
    return false;
  return !unit || holder.credit < rival.credit
         || (holder.credit == rival.credit && unit == scope.unit);
}

static void
claim (const struct scope_search *search, struct address_range range,
       struct scope_ref scope, struct holder holder)
{
  size_t first = range.low == 0
                     ? 0
                     : COUNT_UPTO (search->focus.addresses,
                                   search->focus.count, range.low - 1);
  for (size_t i = first;
       i < search->focus.count && search->focus.addresses[i] < range.high; i++)
    if (takes_place (search, i, scope, holder))
      {
        search->found[i] = scope;
        search->holders[i] = holder;
      }
}

/* An inlined copy has the credit of its function.  */
static void
search_unit (const struct scope_search *search, const struct debug_unit *unit)
{
  struct holder *holders = XNEWVEC (struct holder, unit->scope_count);
  for (uint32_t id = 0; id < unit->scope_count; id++)
    {
      const struct scope *scope = &unit->scopes[id];
      holders[id] = (struct holder){ id, CREDIT_NONE };
      for (uint32_t i = 0; i < scope->range_count; i++)
        {
          struct address_range range = unit->ranges[scope->first_range + i];
          if (!scope_focus_touches (&search->focus, range))
            continue;
          struct holder holder
              = scope->caller != NO_ID
                    ? holders[scope->caller]
                    : (struct holder){
                        id, leftovers_judge (
                                &search->map->leftovers, range,
                                scope->name == NO_ID
                                    ? NULL
                                    : unit->names[scope->name].name.text)
                      };
          if (holder.credit == CREDIT_NONE)
            continue;
          holders[id] = holder;
          claim (search, range, (struct scope_ref){ unit, id }, holder);
        }
    }
  free (holders);
}

struct scope_ref *
line_map_find_scopes (const struct line_map *map,
                      const struct debug_info *scopes,
                      const uint64_t *addresses, size_t count)
{
  struct scope_search search = { map,
                                 { .addresses = addresses, .count = count },
                                 XCNEWVEC (struct scope_ref, count),
                                 XCNEWVEC (struct holder, count) };
  for (size_t i = 0; scopes && i < scopes->units.count; i++)
    search_unit (&search, &scopes->units.items[i]);
  free (search.holders);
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
      free ((void *)map->decoding->rows);
    }
  free (map->decoding);
  leftovers_free (&map->leftovers);
  free (map->sequences.items);
  free (map->segments.items);
  free (map);
}
