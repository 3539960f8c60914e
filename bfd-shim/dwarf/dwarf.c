/* Decode every unit of a file, on threads.  Each thread has an arena of its
   own and each unit a slot, so the result does not depend on their number.  */

#include "bfd-shim/dwarf/dwarf.h"

#include "bfd-shim/dwarf/ranges.h"
#include "bfd-shim/dwarf/roots.h"
#include "bfd-shim/dwarf/scopes.h"

#include <pthread.h>

#define LEAST_BYTES_PER_JOB ((size_t)256 << 10)

/* What decoding a unit found out.  */
struct outcome
{
  const char *fault;
  uint64_t lines_offset;
  bool ran_lines, is_shared;
};

/* What is known of a unit before it is decoded.  */
struct plan
{
  uint32_t run; /* Neighbours with one table of abbreviations share this.  */
  struct dwarf_file *split; /* Its .dwo file, or NULL.  */
};

struct worker
{
  struct arena arena;
  struct builder builder;
  struct dwarf_unit unit, split_unit;
  uint32_t run; /* Of the last unit that it opened.  */
  struct line_table lines;
  struct scope_walker walker;
  const struct dwarf_file *split; /* Of the unit in hand, or NULL.  */
  const char *line_fault, *scope_fault;
};

struct decoding
{
  const struct dwarf_request *request;
  struct dwarf_file file, supplement;
  struct dwarf_root *roots; /* Only with a focus or .dwo files.  */
  struct plan *plans;
  struct outcome *outcomes;
  struct debug_unit *units;
  struct worker **workers; /* Apart, so as to share no cache line.  */
  id_vector second_round;  /* The units to decode again.  */
  uint32_t giant;          /* A unit that is most of the file, or NO_ID.  */
  bool has_spare_job;      /* For its lines, beside its entries.  */

  pthread_mutex_t lock; /* Guards what follows.  */
  struct id_map tables; /* A line table to its index in OWNERS.  */
  id_vector owners;     /* The first unit so far to name it.  */
};

/* No thread keeps abbreviations that a single thread would compile again, so
   that several never spend less of the allowance than one.  */
static const char *
open_unit (const struct decoding *decoding, struct worker *worker,
           size_t index)
{
  if (worker->run != decoding->plans[index].run)
    abbrev_table_forget (&worker->unit.abbrevs);
  worker->run = decoding->plans[index].run;
  return dwarf_unit_open (&worker->unit, &decoding->file,
                          decoding->file.unit_offsets.items[index], NULL);
}

/* Open the unit in FILE that has ID.  SKELETON may be NULL.  */
static bool
open_split_unit (struct dwarf_unit *unit, const struct dwarf_file *file,
                 uint64_t id, const struct dwarf_unit *skeleton)
{
  for (size_t i = 0; i < file->unit_offsets.count; i++)
    if (!dwarf_unit_open (unit, file, file->unit_offsets.items[i], skeleton)
        && unit->root.abbrev->tag == DW_TAG_compile_unit && unit->dwo_id == id)
      return true;
  return false;
}

bool
dwarf_has_split_unit (struct dwarf_sections sections, uint64_t id)
{
  struct dwarf_file file;
  struct dwarf_unit unit = { 0 };
  dwarf_file_open (&file, sections, NULL);
  bool found = open_split_unit (&unit, &file, id, NULL);
  dwarf_unit_close (&unit);
  dwarf_file_close (&file);
  return found;
}

static void
decode_lines (void *context)
{
  struct worker *worker = context;
  worker->line_fault = line_table_run (&worker->lines);
}

static void
decode_scopes (void *context)
{
  struct worker *worker = context;
  bool is_split = worker->split
                  && open_split_unit (&worker->split_unit, worker->split,
                                      worker->unit.dwo_id, &worker->unit);
  worker->scope_fault = scope_walker_run (
      &worker->walker, is_split ? &worker->split_unit : &worker->unit,
      worker->lines.offset);
}

static bool
root_has_indexed_ranges (struct worker *worker)
{
  const struct entry *root = &worker->unit.root;
  if (worker->unit.encoding.version < 5 || !entry_has (root, ROLE_RANGES)
      || root->values[ROLE_RANGES].form == DW_FORM_rnglistx)
    return false;
  bool result = dwarf_read_ranges (&worker->unit, root, &worker->builder)
                    .has_indexed_entries;
  builder_reset (&worker->builder);
  return result;
}

/* Thousands of type units can name one line table, and running it for each
   would be quadratic.  It goes to the first unit of each kind.  Threads may
   arrive out of order, so a claim can be lost later.  */
static bool
claim_lines (struct decoding *decoding, uint32_t index)
{
  const struct outcome *outcome = &decoding->outcomes[index];
  pthread_mutex_lock (&decoding->lock);
  uint32_t table = id_map_intern (&decoding->tables, outcome->lines_offset,
                                  outcome->is_shared, decoding->owners.count);
  if (table == decoding->owners.count)
    VECTOR_APPEND (&decoding->owners, index);
  bool is_first = index <= decoding->owners.items[table];
  if (is_first)
    decoding->owners.items[table] = index;
  pthread_mutex_unlock (&decoding->lock);
  return is_first;
}

static bool
is_in_focus (const struct scope_focus *focus, struct dwarf_root root)
{
  return root.has_code
         && (!focus || !focus->tables
             || id_map_find (focus->tables, root.lines_offset, 0) != NO_ID);
}

/* Return NULL, or what is wrong.  */
static const char *
collect (struct decoding *decoding, struct worker *worker, uint32_t index)
{
  struct outcome *outcome = &decoding->outcomes[index];
  struct debug_unit *result = &decoding->units[index];
  const struct entry *root = &worker->unit.root;
  const struct scope_focus *focus = decoding->request->focus;
  if (focus && !is_in_focus (focus, decoding->roots[index]))
    return decoding->request->knows_bad_roots ? NULL
                                              : decoding->roots[index].fault;
  const char *fault = open_unit (decoding, worker, index);
  if (fault || !entry_has (root, ROLE_LINES))
    return fault;
  outcome->lines_offset = entry_number (root, ROLE_LINES);
  result->lines_offset = outcome->lines_offset;
  outcome->is_shared = dwarf_unit_is_shared (&worker->unit);
  result->is_shared = outcome->is_shared;
  outcome->ran_lines = !focus && claim_lines (decoding, index);
  if (outcome->is_shared && !outcome->ran_lines)
    return NULL;

  result->root_has_indexed_ranges = root_has_indexed_ranges (worker);
  fault = line_table_open (&worker->lines, &worker->unit);
  if (fault)
    return fault;
  result->directory = worker->lines.compilation_directory;
  if (!decoding->request->wants_scopes)
    return outcome->ran_lines ? line_table_run (&worker->lines) : NULL;
  worker->walker.focus = focus;
  worker->split = decoding->plans[index].split;
  worker->line_fault = NULL;
  if (outcome->ran_lines)
    parallel_both (1 + (index == decoding->giant && decoding->has_spare_job),
                   (struct errand){ decode_lines, worker },
                   (struct errand){ decode_scopes, worker });
  else
    decode_scopes (worker);
  if (worker->line_fault)
    return worker->line_fault;
  scope_walker_settle_files (&worker->walker, &worker->lines);
  result->lacks_supplement = worker->walker.names.lacks_supplement;
  return worker->scope_fault;
}

static void
decode_unit (void *context, unsigned number, size_t index)
{
  struct decoding *decoding = context;
  struct worker *worker = decoding->workers[number];
  decoding->units[index] = (struct debug_unit){ 0 };
  decoding->outcomes[index].fault
      = collect (decoding, worker, (uint32_t)index);
  if (!dwarf_spend (&decoding->file, 0))
    decoding->outcomes[index].fault = DWARF_OVERSPENT;
  if (decoding->outcomes[index].fault)
    builder_reset (&worker->builder);
  (index == decoding->giant ? builder_hand_over : builder_finish) (
      &worker->builder, &worker->arena, &decoding->units[index]);
}

static void
decode_again (void *context, unsigned number, size_t task)
{
  const struct decoding *decoding = context;
  decode_unit (context, number, decoding->second_round.items[task]);
}

static struct dwarf_file *
open_split_file (const struct decoding *decoding,
                 const struct dwarf_unit *skeleton)
{
  const struct dwarf_request *request = decoding->request;
  struct split_name name
      = { dwarf_entry_string (skeleton, &skeleton->root, ROLE_DIRECTORY),
          dwarf_entry_string (skeleton, &skeleton->root, ROLE_DWO_NAME),
          skeleton->dwo_id };
  struct dwarf_sections sections;
  if (!name.file
      || !request->open_split (request->split_context, name, &sections))
    return NULL;
  struct dwarf_file *file = XNEW (struct dwarf_file);
  dwarf_file_open (file, sections, &decoding->supplement);
  return file;
}

/* Only this thread may open .dwo files.  */
static void
make_plans (struct decoding *decoding, size_t count)
{
  const struct dwarf_request *request = decoding->request;
  const struct dwarf_file *file = &decoding->file;
  const uint64_t *offsets = file->unit_offsets.items;
  struct dwarf_unit skeleton = { 0 };
  if (request->focus || request->open_split)
    decoding->roots = dwarf_read_roots (file);
  decoding->plans = XCNEWVEC (struct plan, count);
  for (size_t i = 0; i < count; i++)
    {
      struct plan *plan = &decoding->plans[i];
      if (i > 0)
        plan->run
            = plan[-1].run
              + !dwarf_units_share_abbrevs (file, offsets[i - 1], offsets[i]);
      if (request->open_split && decoding->roots[i].is_skeleton
          && is_in_focus (request->focus, decoding->roots[i])
          && !dwarf_unit_open_root (&skeleton, file, offsets[i]))
        plan->split = open_split_file (decoding, &skeleton);
    }
  dwarf_unit_close (&skeleton);
}

/* An amalgamation such as SQLite would leave every other thread idle.  */
static uint32_t
find_giant (const struct dwarf_file *file)
{
  const uint64_t *offsets = file->unit_offsets.items;
  uint64_t end = file->sections.info.size;
  for (size_t i = file->unit_offsets.count; i-- > 0; end = offsets[i])
    if (end - offsets[i]
        > max_u64 (file->sections.info.size / 3 * 2, LEAST_BYTES_PER_JOB))
      return (uint32_t)i;
  return NO_ID;
}

/* BFD runs the table at offset zero only once, so that one has no twins.  */
static void
count_twins (struct decoding *decoding, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      const struct outcome *outcome = &decoding->outcomes[i];
      uint32_t table
          = outcome->is_shared && !outcome->ran_lines
                    && outcome->lines_offset != 0
                ? id_map_find (&decoding->tables, outcome->lines_offset, true)
                : NO_ID;
      if (table != NO_ID)
        decoding->units[decoding->owners.items[table]].twin_count++;
    }
}

static struct worker *
worker_new (void)
{
  struct worker *worker = XCNEW (struct worker);
  worker->walker.builder = &worker->builder;
  worker->lines.builder = &worker->builder;
  worker->lines.arena = &worker->arena;
  return worker;
}

/* The worker's arena passes to DEBUG.  */
static void
worker_free (struct worker *worker, struct debug_info *debug)
{
  VECTOR_APPEND (&debug->arenas, worker->arena);
  builder_free (&worker->builder);
  dwarf_unit_close (&worker->unit);
  dwarf_unit_close (&worker->split_unit);
  line_table_free (&worker->lines);
  scope_walker_free (&worker->walker);
  free (worker);
}

/* A unit that lost its claim to a line table is decoded again.  */
static void
decode_all (struct decoding *decoding, unsigned jobs, struct errand beside,
            struct debug_info *debug)
{
  size_t count = debug->units.count;
  memset (decoding->outcomes, 0, count * sizeof *decoding->outcomes);
  decoding->has_spare_job = decoding->giant != NO_ID && jobs > 1;
  jobs -= decoding->has_spare_job;
  decoding->workers = XNEWVEC (struct worker *, jobs);
  for (unsigned i = 0; i < jobs; i++)
    decoding->workers[i] = worker_new ();

  parallel_run_beside (jobs, count, decode_unit, decoding, beside);
  for (uint32_t i = 0; i < count; i++)
    if (decoding->outcomes[i].ran_lines && !claim_lines (decoding, i))
      VECTOR_APPEND (&decoding->second_round, i);
  parallel_run (jobs, decoding->second_round.count, decode_again, decoding);
  count_twins (decoding, count);

  id_map_free (&decoding->tables);
  decoding->owners.count = decoding->second_round.count = 0;
  for (unsigned i = 0; i < jobs; i++)
    worker_free (decoding->workers[i], debug);
  free (decoding->workers);
}

/* Which units come after the allowance is gone would depend on timing, so one
   thread then starts again.  */
static void
decode_repeatably (struct decoding *decoding, unsigned jobs,
                   struct debug_info *debug)
{
  int64_t allowance = *decoding->file.allowance;
  size_t arena_count = debug->arenas.count;
  decode_all (decoding, jobs, decoding->request->beside, debug);
  if (jobs == 1
      || (dwarf_spend (&decoding->file, 0)
          && dwarf_spend (&decoding->supplement, 0)))
    return;
  while (debug->arenas.count > arena_count)
    arena_free (&debug->arenas.items[--debug->arenas.count]);
  *decoding->file.allowance = allowance;
  dwarf_file_renew (&decoding->supplement);
  for (size_t i = 0; i < debug->units.count; i++)
    if (decoding->plans[i].split)
      dwarf_file_renew (decoding->plans[i].split);
  decode_all (decoding, 1, (struct errand){ 0 }, debug);
}

static struct dwarf_damage
close_outcomes (struct decoding *decoding, size_t count)
{
  struct dwarf_damage damage = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      const char *fault = decoding->outcomes[i].fault;
      if (fault && damage.unit_count++ == 0)
        {
          damage.first_offset = decoding->file.unit_offsets.items[i];
          damage.first_cause = fault;
        }
      if (decoding->plans[i].split)
        dwarf_file_close (decoding->plans[i].split);
      free (decoding->plans[i].split);
    }
  free (decoding->outcomes);
  free (decoding->plans);
  free (decoding->roots);
  return damage;
}

struct dwarf_damage
dwarf_decode (const struct dwarf_request *request, struct debug_info *debug)
{
  struct decoding decoding = { .request = request };
  dwarf_file_open (&decoding.supplement, request->supplement, NULL);
  dwarf_file_open (&decoding.file, request->sections, &decoding.supplement);
  size_t count = decoding.file.unit_offsets.count;
  make_plans (&decoding, count);
  decoding.giant = request->focus ? NO_ID : find_giant (&decoding.file);
  decoding.outcomes = XNEWVEC (struct outcome, count);
  decoding.units = debug->units.items = XCNEWVEC (struct debug_unit, count);
  debug->units.count = debug->units.capacity = count;

  pthread_mutex_init (&decoding.lock, NULL);
  decode_repeatably (&decoding,
                     parallel_jobs_for (request->jobs,
                                        request->sections.info.size,
                                        LEAST_BYTES_PER_JOB),
                     debug);
  pthread_mutex_destroy (&decoding.lock);
  free (decoding.owners.items);
  free (decoding.second_round.items);

  struct dwarf_damage damage = close_outcomes (&decoding, count);
  dwarf_file_close (&decoding.file);
  dwarf_file_close (&decoding.supplement);
  return damage;
}
