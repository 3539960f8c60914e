/* Build the model: find what is at each location, charge the samples, and
   ask for the totals of its tables.  */

#include "gprof2/model/model_build.h"

#include "gprof2/model/estimate.h"
#include "gprof2/model/measure.h"
#include "gprof2/model/stacks.h"
#include "gprof2/model/totals.h"
#include "lib/sort.h"

#include <math.h>

static void
copy_origins (struct model *model, const struct recording *recording)
{
  model->coverage = recording->coverage;
  VECTOR_EXTEND (&model->runs, recording->runs.items, recording->runs.count);
  for (size_t i = 0; i < recording->runs.count; i++)
    if (i == 0 || recording->coverage != COVERS_PROCESSES
        || recording->runs.items[i].path != VECTOR_LAST (&model->sources))
      VECTOR_APPEND (&model->sources, recording->runs.items[i].path);
  VECTOR_EXTEND (&model->sources, recording->joined_paths.items,
                 recording->joined_paths.count);
  for (size_t i = 0; i < recording->caveats.lines.count; i++)
    VECTOR_APPEND (&model->caveats, recording->caveats.lines.items[i]);
  for (size_t i = 0; i < recording->threads.count; i++)
    VECTOR_APPEND (&model->threads,
                   (struct model_thread){ recording->threads.items[i],
                                          amount_new (model, &model->arena) });
}

/* A clock is shown as its unit, unless there are two.  */
static void
add_dimensions (struct model *model, const struct recording *recording)
{
  static const struct event seconds
      = { .name = "seconds", .abbreviation = 's', .is_time = true };
  size_t count = max_u64 (recording->events.count, 1), clocks = 0;
  const struct event *events
      = recording->events.count > 0 ? recording->events.items : &seconds;
  for (size_t i = 0; i < count; i++)
    clocks += events[i].is_time;
  model->dimension_count = (unsigned)count;
  model->dimensions = XNEWVEC (struct model_dimension, count);
  for (size_t i = 0; i < count; i++)
    model->dimensions[i] = (struct model_dimension){
      .name = events[i].is_time && clocks == 1 ? "seconds" : events[i].name,
      .event = events[i],
      .basis = events[i].has_stacks         ? BASIS_MEASURED
               : recording->calls.count > 0 ? BASIS_ESTIMATED
                                            : BASIS_NONE
    };
  model->zero = amount_new (model, &model->arena);
}

static void
weigh_dimensions (struct model *model)
{
  double counts[MOST_DIMENSIONS] = { 0 };
  long double weights[MOST_DIMENSIONS] = { 0 };
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      counts[sample->dimension] += sample->count;
      weights[sample->dimension] += sample->weight;
    }
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      struct model_dimension *dimension = &model->dimensions[d];
      double per_unit = event_weight_per_unit (&dimension->event),
             idle = dimension->event.idle_weight;
      dimension->total = (double)(weights[d] / per_unit);
      dimension->samples = (uint64_t)fmin (round (counts[d]), 0x1p63);
      dimension->per_sample
          = dimension->total > 0 && dimension->samples > 0
                ? dimension->total / (double)dimension->samples
            : idle > 0                 ? idle / per_unit
            : dimension->event.is_time ? 0.01
                                       : 1;
    }
}

static void
charge_samples (struct model *model)
{
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      struct model_spot *spot
          = &model->spots.items[model->stacks.items[sample->stack].spot];
      struct model_frame *frame = &model->frames.items[spot->frame];
      struct model_function *function
          = &model->functions.items[frame->function];
      double cost = model_sample_cost (model, sample);
      unsigned d = sample->dimension;
      spot->is_sampled = true;
      spot->self.of[d] += cost;
      frame->self.of[d] += cost;
      function->self.of[d] += cost;
      model->modules.items[function->module].self.of[d] += cost;
      model->threads.items[sample->thread].self.of[d] += cost;
    }
}

/* Without a named program, the title is the likeliest one: not a library,
   rather the user's than the system's, and the one with most spots.  */
static uint32_t
find_main_module (const struct model *model)
{
  uint32_t best = NO_ID;
  uint64_t best_score = 0;
  for (uint32_t i = 0; i < model->modules.count; i++)
    {
      const struct model_module *candidate = &model->modules.items[i];
      const struct module *module = candidate->module;
      uint64_t score
          = id_pair (module->kind == MODULE_OWN, candidate->spot_count);
      if (module->name[0] != '[' && !strstr (module->name, ".so")
          && module->kind != MODULE_ANONYMOUS && score > best_score)
        {
          best = i;
          best_score = score;
        }
    }
  return best;
}

static void
choose_title (struct model *model, const struct module *program)
{
  model->main_module = program ? 0 : find_main_module (model);
  if (model->main_module != NO_ID)
    {
      program = model->modules.items[model->main_module].module;
      model->main_module = model->modules.items[model->main_module].object;
    }
  model->title = program                    ? program->path
                 : model->sources.count > 0 ? model->sources.items[0]
                                            : "";
  model->abi = program ? program->image : NULL;
}

static void
total_functions (struct model *model)
{
  uint32_t *groups = XNEWVEC (uint32_t, model->frames.count);
  for (size_t i = 0; i < model->frames.count; i++)
    groups[i] = model->frames.items[i].function;
  struct amounts totals = totals_of_frames (
      model, (struct grouping){ groups, model->functions.count },
      &model->arena);
  for (size_t i = 0; i < model->functions.count; i++)
    model->functions.items[i].total = amounts_at (totals, i);
  free (groups);
}

static void
total_calls (struct model *model)
{
  uint32_t *groups = ids_in_order (model->calls.count);
  struct amounts totals = totals_of_calls (
      model, (struct grouping){ groups, model->calls.count }, &model->arena);
  for (size_t i = 0; i < model->calls.count; i++)
    model->calls.items[i].total = amounts_at (totals, i);
  free (groups);
}

static uint64_t
arc_key (const void *context, uint32_t id)
{
  const struct model *model = context;
  const struct model_call *call = &model->calls.items[id];
  return id_pair (model_caller_of (model, call), call->callee);
}

static void
add_arcs (struct model *model)
{
  uint32_t *order = ids_in_order (model->calls.count),
           *groups = XNEWVEC (uint32_t, model->calls.count);
  sort_ids_by_key (order, model->calls.count, arc_key, model);
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[order[i]];
      uint32_t caller = model_caller_of (model, call);
      struct model_function *callee = &model->functions.items[call->callee];
      if (i == 0 || arc_key (model, order[i]) != arc_key (model, order[i - 1]))
        VECTOR_APPEND (
            &model->arcs,
            (struct model_arc){ .caller = caller, .callee = call->callee });
      VECTOR_LAST (&model->arcs).count += call->count;
      if (caller == call->callee)
        callee->self_calls += call->count;
      else
        callee->calls += call->count;
      groups[order[i]] = (uint32_t)model->arcs.count - 1;
    }
  struct amounts totals = totals_of_calls (
      model, (struct grouping){ groups, model->arcs.count }, &model->arena);
  for (size_t i = 0; i < model->arcs.count; i++)
    model->arcs.items[i].total = amounts_at (totals, i);
  free (order);
  free (groups);
}

static uint64_t
place_key (const void *context, uint32_t id)
{
  const struct model_frame *frame = (const struct model_frame *)context + id;
  return id_pair (frame->file, frame->line);
}

static uint64_t
function_key (const void *context, uint32_t id)
{
  return ((const struct model_frame *)context)[id].function;
}

static void
add_lines (struct model *model)
{
  const struct model_frame *frames = model->frames.items;
  uint32_t *order = ids_in_order (model->frames.count),
           *groups = XNEWVEC (uint32_t, model->frames.count);
  sort_ids_by_key (order, model->frames.count, place_key, frames);
  sort_ids_by_key (order, model->frames.count, function_key, frames);
  for (size_t i = 0; i < model->frames.count; i++)
    {
      const struct model_frame *frame = &frames[order[i]];
      if (i == 0 || frame->function != frames[order[i - 1]].function
          || place_key (frames, order[i]) != place_key (frames, order[i - 1]))
        VECTOR_APPEND (
            &model->lines,
            (struct model_line){ .function = frame->function,
                                 .file = frame->file,
                                 .line = frame->line,
                                 .self = amount_new (model, &model->arena) });
      amount_add (model, VECTOR_LAST (&model->lines).self, frame->self);
      groups[order[i]] = (uint32_t)model->lines.count - 1;
    }
  struct grouping grouping = { groups, model->lines.count };
  struct amounts totals = totals_of_frames (model, grouping, &model->arena);
  uint64_t *calls = totals_count_calls (model, grouping);
  for (size_t i = 0; i < model->lines.count; i++)
    {
      model->lines.items[i].total = amounts_at (totals, i);
      model->lines.items[i].calls = calls[i];
    }
  free (calls);
  free (order);
  free (groups);
}

struct model *
model_new (const struct recording *recording,
           const struct module_address *places, const struct module *program,
           struct error *error)
{
  if (recording->events.count > MOST_DIMENSIONS)
    {
      error_set (error,
                 "%s: has %zu events, past the limit of %d in one report; "
                 "choose some with --event",
                 VECTOR_LAST (&recording->runs).path, recording->events.count,
                 MOST_DIMENSIONS);
      return NULL;
    }
  struct model *model = XCNEW (struct model);
  model->origin = (struct model_origin){ recording, places, program };
  add_dimensions (model, recording);
  copy_origins (model, recording);
  struct place *found = places_add (model, recording, places, program);
  stacks_add (model, recording, found);
  free (found);
  weigh_dimensions (model);
  charge_samples (model);
  choose_title (model, program);

  if (model_has_basis (model, BASIS_ESTIMATED))
    model->estimate = estimate_new (model);
  if (model_has_basis (model, BASIS_MEASURED)
      || model_has_basis (model, BASIS_NONE))
    model->measure = measure_new (model);
  total_functions (model);
  total_calls (model);
  add_arcs (model);
  add_lines (model);
  return model;
}

void
model_free (struct model *model)
{
  if (!model)
    return;
  estimate_free (model->estimate);
  string_pool_free (&model->names);
  string_pool_free (&model->files);
  free (model->runs.items);
  free ((void *)model->sources.items);
  free ((void *)model->caveats.items);
  free (model->dimensions);
  free (model->file_modules.items);
  free (model->modules.items);
  free (model->threads.items);
  free (model->functions.items);
  free (model->cycles.items);
  free (model->frames.items);
  free (model->spots.items);
  free (model->calls.items);
  free (model->arcs.items);
  free (model->lines.items);
  free (model->stacks.items);
  free (model->samples.items);
  arena_free (&model->arena);
  free (model);
}
