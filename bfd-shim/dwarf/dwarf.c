/* Decode every unit of a file, on threads.  Each thread has an arena of its
   own and each unit a slot, so the result does not depend on their number.  */

#include "bfd-shim/dwarf/dwarf.h"

#include "bfd-shim/dwarf/scopes.h"
#include "lib/parallel.h"

#define LEAST_BYTES_PER_JOB ((size_t)256 << 10)

/* What is known about a unit before it is decoded.  */
struct plan
{
  const char *fault;
  uint64_t lines_offset;
  bool has_lines;
  bool runs_lines; /* No earlier unit of its kind has the same table.  */
  bool is_shared;
  bool is_skeleton;
  struct dwarf_file *split; /* Its .dwo file, or NULL.  */
};

struct worker
{
  struct arena arena;
  struct builder builder;
  struct dwarf_unit unit, split_unit;
  struct line_table lines;
  struct scope_walker walker;
};

struct decoding
{
  const struct dwarf_request *request;
  struct dwarf_file file, supplement;
  struct plan *plans;
  struct debug_unit *units;
  struct worker **workers; /* Apart, so as to share no cache line.  */
};

static const char *
open_unit (const struct decoding *decoding, struct dwarf_unit *unit,
           size_t index)
{
  return dwarf_unit_open (unit, &decoding->file,
                          decoding->file.unit_offsets.items[index], NULL);
}

/* Open the unit in FILE that SKELETON stands for.  */
static bool
open_split_unit (struct dwarf_unit *unit, const struct dwarf_file *file,
                 const struct dwarf_unit *skeleton)
{
  for (size_t i = 0; i < file->unit_offsets.count; i++)
    if (!dwarf_unit_open (unit, file, file->unit_offsets.items[i], skeleton)
        && unit->root.abbrev->tag == DW_TAG_compile_unit
        && unit->dwo_id == skeleton->dwo_id)
      return true;
  return false;
}

static const char *
decode_scopes (struct worker *worker, const struct plan *plan)
{
  bool is_split
      = plan->split
        && open_split_unit (&worker->split_unit, plan->split, &worker->unit);
  return scope_walker_run (&worker->walker,
                           is_split ? &worker->split_unit : &worker->unit,
                           &worker->lines);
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

static void
decode_unit (void *context, unsigned number, size_t index)
{
  const struct decoding *decoding = context;
  struct worker *worker = decoding->workers[number];
  struct plan *plan = &decoding->plans[index];
  struct debug_unit *result = &decoding->units[index];
  if (!plan->has_lines || (plan->is_shared && !plan->runs_lines))
    return;

  const char *fault = open_unit (decoding, &worker->unit, index);
  if (!fault)
    {
      result->root_has_indexed_ranges = root_has_indexed_ranges (worker);
      fault = line_table_open (&worker->lines, &worker->unit);
    }
  if (!fault && plan->runs_lines)
    fault = line_table_run (&worker->lines);
  if (!fault && decoding->request->wants_scopes)
    {
      fault = decode_scopes (worker, plan);
      result->lacks_supplement = worker->walker.names.lacks_supplement;
    }
  if (fault)
    builder_reset (&worker->builder);
  builder_finish (&worker->builder, &worker->arena, result);
  result->directory = fault ? NULL : worker->lines.compilation_directory;
  result->is_shared = plan->is_shared;
  plan->fault = fault;
}

static struct dwarf_file *
open_split_file (const struct decoding *decoding,
                 const struct dwarf_unit *skeleton)
{
  const struct dwarf_request *request = decoding->request;
  const char *name
      = dwarf_entry_string (skeleton, &skeleton->root, ROLE_DWO_NAME);
  struct dwarf_sections sections;
  if (!name
      || !request->open_split (
          request->split_context,
          dwarf_entry_string (skeleton, &skeleton->root, ROLE_DIRECTORY), name,
          &sections))
    return NULL;
  struct dwarf_file *file = XNEW (struct dwarf_file);
  dwarf_file_open (file, sections, &decoding->supplement);
  return file;
}

static void
plan_unit (void *context, unsigned number, size_t index)
{
  const struct decoding *decoding = context;
  struct dwarf_unit *unit = &decoding->workers[number]->unit;
  struct plan *plan = &decoding->plans[index];
  plan->fault = open_unit (decoding, unit, index);
  if (plan->fault)
    return;
  unsigned tag = unit->root.abbrev->tag;
  plan->has_lines = entry_has (&unit->root, ROLE_LINES);
  plan->lines_offset = entry_number (&unit->root, ROLE_LINES);
  plan->is_shared = tag == DW_TAG_partial_unit || tag == DW_TAG_type_unit;
  plan->is_skeleton = entry_has (&unit->root, ROLE_DWO_NAME);
}

/* The serial part of planning.  Thousands of type units can name one line
   table, and running it for each would be quadratic.  */
static void
finish_plans (struct decoding *decoding, size_t count)
{
  struct id_map first_user = { 0 };
  struct dwarf_unit *unit = &decoding->workers[0]->unit;
  for (size_t i = 0; i < count; i++)
    {
      struct plan *plan = &decoding->plans[i];
      if (!plan->has_lines)
        continue;
      plan->runs_lines
          = id_map_intern (&first_user, plan->lines_offset, plan->is_shared, i)
            == i;
      if (plan->is_skeleton && decoding->request->open_split
          && !open_unit (decoding, unit, i))
        plan->split = open_split_file (decoding, unit);
    }
  id_map_free (&first_user);
}

static struct worker *
worker_new (void)
{
  struct worker *worker = XCNEW (struct worker);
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

static struct dwarf_damage
close_plans (struct decoding *decoding, size_t count)
{
  struct dwarf_damage damage = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      struct plan *plan = &decoding->plans[i];
      if (plan->fault && damage.unit_count++ == 0)
        {
          damage.first_offset = decoding->file.unit_offsets.items[i];
          damage.first_cause = plan->fault;
        }
      if (plan->split)
        dwarf_file_close (plan->split);
      free (plan->split);
    }
  free (decoding->plans);
  return damage;
}

struct dwarf_damage
dwarf_decode (const struct dwarf_request *request, struct debug_info *debug)
{
  struct decoding decoding = { .request = request };
  dwarf_file_open (&decoding.supplement, request->supplement, NULL);
  dwarf_file_open (&decoding.file, request->sections, &decoding.supplement);
  size_t count = decoding.file.unit_offsets.count;
  unsigned jobs = parallel_jobs_for (
      request->jobs, request->sections.info.size, LEAST_BYTES_PER_JOB);
  decoding.plans = XCNEWVEC (struct plan, count);
  decoding.units = debug->units.items = XCNEWVEC (struct debug_unit, count);
  debug->units.count = debug->units.capacity = count;
  decoding.workers = XNEWVEC (struct worker *, jobs);
  for (unsigned i = 0; i < jobs; i++)
    decoding.workers[i] = worker_new ();

  parallel_run (jobs, count, plan_unit, &decoding);
  finish_plans (&decoding, count);
  parallel_run (jobs, count, decode_unit, &decoding);

  for (unsigned i = 0; i < jobs; i++)
    worker_free (decoding.workers[i], debug);
  free (decoding.workers);
  struct dwarf_damage damage = close_plans (&decoding, count);
  dwarf_file_close (&decoding.file);
  dwarf_file_close (&decoding.supplement);
  return damage;
}
