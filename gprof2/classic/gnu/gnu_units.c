/* Apply BFD's rules to each debug unit, on threads.  */

#include "gprof2/classic/gnu/gnu_units.h"

#include "gprof2/classic/gnu/gnu_trie.h"
#include "lib/sort.h"

#define LEAST_SCOPES_PER_JOB 4096

/* How far back a range looks for one that it touches.  BFD looks at all,
   which is quadratic; compilers list touching ranges together.  */
#define MOST_RANGES_SEARCHED 64

struct coverage
{
  const struct address_range *ranges;
  size_t count;
};

struct worker
{
  struct arena arena;
  interval_vector intervals;
  segment_vector segments;
  id_vector order;
  VECTOR (struct line_sequence) sequences;
  VECTOR (struct address_range) covered;
};

struct building
{
  const struct debug_info *debug;
  struct gnu_unit *units;
  struct coverage *coverage;
  struct worker **workers;
};

static bool
extend (struct interval *earlier, struct address_range range)
{
  if (range.low == earlier->high)
    earlier->high = range.high;
  else if (range.high == earlier->low)
    earlier->low = range.low;
  else
    return false;
  return true;
}

/* A range that touches an earlier one of its scope extends that one.  The
   first is tried first, then the latest.  */
static void
bfd_joins_touching_ranges (const struct debug_unit *unit, uint32_t id,
                           interval_vector *intervals)
{
  const struct scope *scope = &unit->scopes[id];
  size_t first = intervals->count;
  for (uint32_t i = 0; i < scope->range_count; i++)
    {
      struct address_range range = unit->ranges[scope->first_range + i];
      bool joined = i > 0 && extend (&intervals->items[first], range);
      for (size_t back = 1; !joined && first + back < intervals->count
                            && back <= MOST_RANGES_SEARCHED;
           back++)
        joined = extend (&intervals->items[intervals->count - back], range);
      if (!joined)
        VECTOR_APPEND (intervals,
                       (struct interval){ range.low, range.high, 0, id });
    }
}

uint64_t
gnu_first_address (const struct debug_unit *unit, uint32_t scope)
{
  if (unit->scopes[scope].range_count == 1)
    return unit->ranges[unit->scopes[scope].first_range].low;
  interval_vector intervals = { 0 };
  bfd_joins_touching_ranges (unit, scope, &intervals);
  uint64_t low = intervals.count > 0 ? intervals.items[0].low : 0;
  free (intervals.items);
  return low;
}

/* The shortest range names an address, whatever the nesting, and the later
   scope wins a tie.  Ranges found through DW_FORM_rnglistx are not seen.  */
static void
bfd_prefers_shortest_range (const struct debug_unit *unit,
                            struct worker *worker)
{
  interval_vector *intervals = &worker->intervals;
  intervals->count = 0;
  for (uint32_t id = 0; id < unit->scope_count; id++)
    if (!unit->scopes[id].ranges_by_index)
      bfd_joins_touching_ranges (unit, id, intervals);
  for (size_t i = 0; i < intervals->count; i++)
    intervals->items[i].rank
        = intervals->items[i].high - intervals->items[i].low;
  intervals_flatten (intervals, &worker->segments);
}

static uint64_t
sequence_start (const void *context, uint32_t id)
{
  return ((const struct line_sequence *)context)[id].low;
}

static uint64_t
sequence_end_falling (const void *context, uint32_t id)
{
  return ~((const struct line_sequence *)context)[id].high;
}

/* BFD's scan of a function's stabs stops at the record of the next function
   by address, so one recorded out of order gets no lines.  */
static bool
bfd_misses_stabs (const struct line_sequence *sequence)
{
  return sequence->next_is_recorded_earlier;
}

/* Sequences sort by start, then longest first, then last decoded first.  Each
   keeps what those before it leave.  */
static void
bfd_trims_sequences (const struct debug_unit *unit, struct worker *worker)
{
  id_vector *order = &worker->order;
  order->count = worker->sequences.count = 0;
  for (uint32_t id = unit->sequence_count; id-- > 0;)
    if (!bfd_misses_stabs (&unit->sequences[id]))
      VECTOR_APPEND (order, id);
  sort_ids_by_key (order->items, order->count, sequence_end_falling,
                   unit->sequences);
  sort_ids_by_key (order->items, order->count, sequence_start,
                   unit->sequences);
  uint64_t reached = 0;
  for (size_t i = 0; i < order->count; i++)
    {
      struct line_sequence sequence = unit->sequences[order->items[i]];
      if (sequence.high <= reached)
        continue;
      sequence.low = max_u64 (sequence.low, reached);
      reached = sequence.high;
      VECTOR_APPEND (&worker->sequences, sequence);
    }
}

static void
cover (struct worker *worker, uint64_t low, uint64_t high)
{
  if (worker->covered.count > 0 && low <= VECTOR_LAST (&worker->covered).high)
    VECTOR_LAST (&worker->covered).high
        = max_u64 (VECTOR_LAST (&worker->covered).high, high);
  else
    VECTOR_APPEND (&worker->covered, (struct address_range){ low, high });
}

/* A unit answers wherever it has a line or a function.  */
static void
find_coverage (struct worker *worker)
{
  const struct line_sequence *sequences = worker->sequences.items;
  const struct segment *segments = worker->segments.items;
  size_t next = 0;
  worker->covered.count = 0;
  for (size_t i = 0; i < worker->segments.count; i++)
    {
      for (; next < worker->sequences.count
             && sequences[next].low <= segments[i].low;
           next++)
        cover (worker, sequences[next].low, sequences[next].high);
      if (segments[i].value != NO_ID)
        cover (worker, segments[i].low, segments[i + 1].low);
    }
  for (; next < worker->sequences.count; next++)
    cover (worker, sequences[next].low, sequences[next].high);
}

/* BFD cannot read a range list with indexed entries, nor names from a dwz
   file that is missing.  */
static bool
bfd_disables_unit (const struct debug_unit *unit)
{
  for (uint32_t id = 0; id < unit->scope_count; id++)
    if (unit->scopes[id].has_indexed_ranges
        && !unit->scopes[id].ranges_by_index)
      return true;
  return unit->lacks_supplement;
}

/* Such a list in a unit's root, as GCC writes for split DWARF, also hides
   every unit after it.  */
static size_t
bfd_stops_at_unreadable_root (const struct debug_info *debug)
{
  size_t count = 0;
  while (count < debug->units.count
         && !debug->units.items[count].root_has_indexed_ranges)
    count++;
  return count;
}

/* BFD trusts a plain DW_AT_name only in languages that mangle nothing.  */
static bool
bfd_name_is_final (const struct scope_name *name)
{
  /* DWARF's codes for C11, C99, C89, C, two COBOLs, Fortran 77, Pascal, PL/I,
     UPC, C17, Fortran 2018, assembly, C23, Fortran 2023, and five vendors'
     languages.  */
  static const uint16_t languages[] = {
    0x1d, 0x0c, 0x01, 0x02, 0x05, 0x06,   0x07,   0x09,   0x0f,   0x12,
    0x2c, 0x2d, 0x31, 0x3e, 0x3f, 0x8001, 0x8004, 0x8006, 0x8007, 0x8765
  };
  for (size_t i = 0; !name->is_linkage && i < ARRAY_SIZE (languages); i++)
    if (name->language == languages[i])
      return true;
  return name->is_linkage;
}

/* BFD does not follow the origin of an origin.  */
const struct scope_name *
gnu_visible_name (const struct debug_unit *unit, uint32_t scope)
{
  uint32_t name = unit->scopes[scope].name;
  return name == NO_ID || unit->names[name].is_indirect ? NULL
                                                        : &unit->names[name];
}

/* The names are looked up here, where the scopes are still in the cache.  */
static const struct gnu_span *
make_spans (const struct debug_unit *unit, struct worker *worker)
{
  id_vector *finals = &worker->order;
  finals->count = 0;
  for (uint32_t scope = 0; scope < unit->scope_count; scope++)
    {
      const struct scope_name *name = gnu_visible_name (unit, scope);
      VECTOR_APPEND (finals, name && bfd_name_is_final (name)
                                 ? unit->scopes[scope].name
                                 : NO_ID);
    }
  struct gnu_span *spans
      = arena_alloc (&worker->arena, worker->segments.count * sizeof *spans);
  for (size_t i = 0; i < worker->segments.count; i++)
    {
      struct segment segment = worker->segments.items[i];
      spans[i] = (struct gnu_span){ segment.low, segment.value,
                                    segment.value == NO_ID
                                        ? NO_ID
                                        : finals->items[segment.value] };
    }
  return spans;
}

static void
build_unit (void *context, unsigned number, size_t index)
{
  const struct building *building = context;
  const struct debug_unit *unit = &building->debug->units.items[index];
  struct worker *worker = building->workers[number];
  if (bfd_disables_unit (unit))
    return;
  bfd_trims_sequences (unit, worker);
  bfd_prefers_shortest_range (unit, worker);
  find_coverage (worker);
  building->units[index] = (struct gnu_unit){
    ARENA_COPY_VECTOR (&worker->arena, &worker->sequences),
    make_spans (unit, worker), (uint32_t)worker->sequences.count,
    (uint32_t)worker->segments.count
  };
  building->coverage[index] = (struct coverage){
    ARENA_COPY_VECTOR (&worker->arena, &worker->covered), worker->covered.count
  };
}

/* The first unit in the file wins, even with what is left of discarded
   code.  */
static void
bfd_prefers_first_unit (struct gnu_units *units, const struct section *text,
                        const struct building *building, size_t count)
{
  const struct coverage *coverage = building->coverage;
  interval_vector intervals = { 0 };
  struct gnu_trie trie;
  gnu_trie_open (&trie, text);
  for (uint32_t id = 0; id < count; id++)
    for (size_t i = 0; i < coverage[id].count; i++)
      {
        struct address_range range = coverage[id].ranges[i];
        VECTOR_APPEND (&intervals, (struct interval){ range.low, range.high,
                                                      1 + (uint64_t)id, id });
        if (building->debug->format == DEBUG_DWARF)
          gnu_trie_add (&trie, range,
                        1 + building->debug->units.items[id].twin_count);
      }
  gnu_trie_close (&trie, &intervals);
  intervals_flatten (&intervals, &units->extents);
  free (intervals.items);
}

static void
worker_free (struct worker *worker)
{
  free (worker->intervals.items);
  free (worker->segments.items);
  free (worker->order.items);
  free (worker->sequences.items);
  free (worker->covered.items);
  free (worker);
}

void
gnu_units_build (struct gnu_units *units, const struct section *text,
                 const struct debug_info *debug, unsigned jobs,
                 struct errand beside)
{
  size_t count = bfd_stops_at_unreadable_root (debug), scopes = 0;
  for (size_t i = 0; i < count; i++)
    scopes += debug->units.items[i].scope_count;
  jobs = parallel_jobs_for (jobs, scopes, LEAST_SCOPES_PER_JOB);
  *units = (struct gnu_units){ .units = XCNEWVEC (struct gnu_unit,
                                                  debug->units.count) };
  struct building building
      = { debug, units->units, XCNEWVEC (struct coverage, count),
          XNEWVEC (struct worker *, jobs) };
  for (unsigned i = 0; i < jobs; i++)
    building.workers[i] = XCNEW (struct worker);
  parallel_run_beside (jobs, count, build_unit, &building, beside);
  bfd_prefers_first_unit (units, text, &building, count);
  for (unsigned i = 0; i < jobs; i++)
    {
      VECTOR_APPEND (&units->arenas, building.workers[i]->arena);
      worker_free (building.workers[i]);
    }
  free (building.workers);
  free (building.coverage);
}

void
gnu_units_free (struct gnu_units *units)
{
  for (size_t i = 0; i < units->arenas.count; i++)
    arena_free (&units->arenas.items[i]);
  free (units->arenas.items);
  free (units->extents.items);
  free (units->units);
}
