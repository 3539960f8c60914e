/* Give each sample to one object and to one thread.  */

#include "gprof2/analysis/breakdown.h"

#include "gprof2/analysis/heat.h"
#include "lib/sort.h"

struct ranking
{
  const struct model *model;
  struct amounts costs;
};

static uint64_t
cost_key (const void *context, uint32_t id)
{
  const struct ranking *ranking = context;
  return heat_key (ranking->model, amounts_at (ranking->costs, id));
}

/* Those of the COUNT COSTS that are not zero, the greatest first.  */
static id_vector
rank (const struct model *model, struct amounts costs, size_t count)
{
  id_vector ids = { 0 };
  for (uint32_t id = 0; id < count; id++)
    if (largest_share (model, amounts_at (costs, id)) > 0)
      VECTOR_APPEND (&ids, id);
  sort_ids_by_key (ids.items, ids.count, cost_key,
                   &(struct ranking){ model, costs });
  return ids;
}

/* mcount's helpers have no names in a stripped C library, so it is the stack
   that tells.  */
static void
divide_by_object (struct breakdown *breakdown, const struct model *model)
{
  uint32_t profiler = (uint32_t)model->modules.count;
  uint32_t *parts = XNEWVEC (uint32_t, model->stacks.count);
  struct amounts costs = amounts_new (&breakdown->arena, (size_t)profiler + 1,
                                      model->dimension_count);
  for (uint32_t id = 0; id < model->stacks.count; id++)
    {
      uint32_t caller = model->stacks.items[id].caller;
      const struct model_function *function
          = &model->functions.items
                 [model->frames.items[model_stack_frame (model, id)].function];
      parts[id] = function->kind == FUNCTION_PROFILER
                          || (caller != NO_ID && parts[caller] == profiler)
                      ? profiler
                      : model->modules.items[function->module].object;
    }
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      amounts_at (costs, parts[sample->stack]).of[sample->dimension]
          += model_sample_cost (model, sample);
    }
  id_vector order = rank (model, costs, profiler);
  for (size_t i = 0; i < order.count; i++)
    VECTOR_APPEND (&breakdown->objects,
                   (struct object_part){ order.items[i],
                                         amounts_at (costs, order.items[i]) });
  breakdown->profiler = amounts_at (costs, profiler);
  free (order.items);
  free (parts);
}

/* Return whether the threads are best listed by name.  */
static bool
count_threads (struct breakdown *breakdown, const struct model *model)
{
  struct id_map processes = { 0 }, names = { 0 };
  for (size_t id = 0; id < model->threads.count; id++)
    {
      const struct thread *thread = &model->threads.items[id].thread;
      if (largest_share (model, model->threads.items[id].self) == 0)
        continue;
      breakdown->thread_count++;
      id_map_intern (&processes, thread->run, (uint32_t)thread->pid, 0);
      id_map_intern (&names, (uintptr_t)thread->name, 0, 0);
    }
  bool by_name
      = breakdown->thread_count > MOST_SINGLE_THREADS && names.count > 1;
  breakdown->process_count = processes.count;
  id_map_free (&processes);
  id_map_free (&names);
  return by_name;
}

/* A recording holds one copy of each text, so names compare as pointers.  */
static void
divide_by_thread (struct breakdown *breakdown, const struct model *model)
{
  bool by_name = count_threads (breakdown, model);
  size_t count = model->threads.count;
  if (breakdown->thread_count <= model->runs.count)
    return;
  struct amounts costs
      = amounts_new (&breakdown->arena, count, model->dimension_count);
  uint32_t *members = XCNEWVEC (uint32_t, count);
  struct id_map firsts = { 0 };
  for (uint32_t id = 0; id < count; id++)
    {
      const struct model_thread *thread = &model->threads.items[id];
      if (largest_share (model, thread->self) == 0)
        continue;
      uint32_t first = by_name ? id_map_intern (
                           &firsts, (uintptr_t)thread->thread.name, 0, id)
                               : id;
      amounts_add (costs, first, thread->self, 1);
      members[first]++;
    }
  id_vector order = rank (model, costs, count);
  for (size_t i = 0; i < order.count; i++)
    {
      uint32_t id = order.items[i];
      VECTOR_APPEND (
          &breakdown->threads,
          (struct thread_part){ id, members[id], amounts_at (costs, id) });
    }
  free (order.items);
  free (members);
  id_map_free (&firsts);
}

void
breakdown_build (struct breakdown *breakdown, const struct model *model)
{
  *breakdown = (struct breakdown){ 0 };
  divide_by_object (breakdown, model);
  divide_by_thread (breakdown, model);
}

void
breakdown_free (struct breakdown *breakdown)
{
  free (breakdown->objects.items);
  free (breakdown->threads.items);
  arena_free (&breakdown->arena);
}
