/* Rank threads and their names, and make each choice an event of its own, so
   that its totals come from where all others do.  */

#include "gprof2/analysis/thread_choices.h"

#include "gprof2/analysis/heat.h"
#include "gprof2/model/model_build.h"
#include "lib/sort.h"

/* Each one widens every cost.  */
#define MOST_CHOICES 20

struct candidate
{
  uint64_t key; /* Falls as the cost rises.  */
  struct thread_choice choice;
  struct amount cost;
};

typedef VECTOR (struct candidate) candidate_vector;

static candidate_vector
busy_threads (const struct model *model)
{
  candidate_vector threads = { 0 };
  for (uint32_t id = 0; id < model->threads.count; id++)
    {
      struct amount cost = model->threads.items[id].self;
      if (largest_share (model, cost) > 0)
        VECTOR_APPEND (
            &threads,
            (struct candidate){ heat_key (model, cost), { id, 1 }, cost });
    }
  return threads;
}

/* A recording holds one copy of each text, so names compare as pointers.  */
static uintptr_t
name_of (const struct model *model, uint32_t thread)
{
  return (uintptr_t)model->threads.items[thread].thread.name;
}

/* Add each name that some of the THREADS share, but not all.  */
static void
add_names (candidate_vector *threads, const struct model *model,
           struct arena *arena)
{
  size_t count = threads->count;
  candidate_vector names = { 0 };
  struct id_map known = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      uint32_t thread = threads->items[i].choice.thread;
      uint32_t id
          = id_map_intern (&known, name_of (model, thread), 0, names.count);
      if (id >= names.count)
        VECTOR_APPEND (
            &names, (struct candidate){ .choice.thread = thread,
                                        .cost = amount_new (model, arena) });
      names.items[id].choice.count++;
      amount_add (model, names.items[id].cost, threads->items[i].cost);
    }
  for (size_t i = 0; i < names.count; i++)
    {
      struct candidate name = names.items[i];
      name.key = heat_key (model, name.cost);
      if (name.choice.count > 1 && name.choice.count < count)
        VECTOR_APPEND (threads, name);
    }
  id_map_free (&known);
  free (names.items);
}

static void
choose (struct thread_choices *choices, const struct model *model)
{
  size_t room
      = min_u64 (MOST_CHOICES, MOST_DIMENSIONS / model->dimension_count - 1);
  candidate_vector candidates = busy_threads (model);
  struct arena arena = { 0 };
  if (model->coverage == COVERS_PROCESSES
      && candidates.count > model->runs.count)
    {
      choices->left_out = candidates.count;
      add_names (&candidates, model, &arena);
      SORT_KEYED (&candidates);
      for (size_t i = 0; i < min_u64 (room, candidates.count); i++)
        {
          VECTOR_APPEND (&choices->list, candidates.items[i].choice);
          choices->left_out -= candidates.items[i].choice.count == 1;
        }
    }
  arena_free (&arena);
  free (candidates.items);
}

static bool
is_chosen (const struct model *model, struct thread_choice choice,
           uint32_t thread)
{
  return choice.count == 1
             ? thread == choice.thread
             : name_of (model, thread) == name_of (model, choice.thread);
}

static void
repeat_samples (struct thread_choices *choices, const struct model *model)
{
  const struct recording *all = model->origin.recording;
  struct recording *wide = &choices->recording;
  *wide = *all;
  memset (&wide->events, 0, sizeof wide->events);
  memset (&wide->samples, 0, sizeof wide->samples);
  VECTOR_EXTEND (&wide->events, all->events.items, all->events.count);
  VECTOR_EXTEND (&wide->samples, all->samples.items, all->samples.count);
  for (size_t c = 0; c < choices->list.count; c++)
    {
      for (size_t i = 0; i < all->samples.count; i++)
        {
          struct sample sample = all->samples.items[i];
          sample.event += (uint32_t)wide->events.count;
          if (is_chosen (model, choices->list.items[c], sample.thread))
            VECTOR_APPEND (&wide->samples, sample);
        }
      VECTOR_EXTEND (&wide->events, all->events.items, all->events.count);
    }
}

void
thread_choices_build (struct thread_choices *choices,
                      const struct model *model)
{
  *choices = (struct thread_choices){ 0 };
  choose (choices, model);
  if (choices->list.count == 0)
    return;
  struct error error = { 0 }; /* The choices were limited to what fits.  */
  repeat_samples (choices, model);
  choices->model = model_new (&choices->recording, model->origin.places,
                              model->origin.program, &error);
  error_free (&error);
}

void
thread_choices_free (struct thread_choices *choices)
{
  model_free (choices->model);
  free (choices->recording.events.items);
  free (choices->recording.samples.items);
  free (choices->list.items);
}
