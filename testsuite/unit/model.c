/* The model, its totals, its folding and its call graph: on small recordings,
   and on random ones against a plain search of each stack.  */

#include "gprof2/classic/graph/model_graph.h"
#include "gprof2/model/folding.h"
#include "gprof2/model/model_build.h"
#include "gprof2/model/totals.h"
#include "testsuite/unit/fake_image.h"
#include "testsuite/unit/tap.h"

#include <math.h>

#define START 0x1000
#define FUNCTION_BYTES 0x100
#define DEEPEST 12
#define ROUNDS 300

/* A letter names a function.  C and D are clones of B.  */
static const char *const names[]
    = { "main", "work", "work.isra.0", "work.cold", "ping", "pong", "leaf" };
#define FUNCTIONS ARRAY_SIZE (names)

struct trial
{
  struct recording recording;
  struct module module;
  struct module_address *places;
  struct model *model;
  struct arena arena;
};

static void
trial_open (struct trial *trial, unsigned events, bool has_stacks)
{
  static const char *const event_names[] = { "a", "b", "c", "d", "e", "f" };
  struct image *image = fake_image_new (START, FUNCTIONS * FUNCTION_BYTES);
  for (size_t i = 0; i < FUNCTIONS; i++)
    fake_image_add (image, names[i], 'T', START + i * FUNCTION_BYTES,
                    FUNCTION_BYTES);
  *trial = (struct trial){
    .module
    = { .path = "prog", .name = "prog", .image = image, .has_code = true }
  };
  code_open (&trial->module.code, image, NULL, NULL, false);
  struct recording *recording = &trial->recording;
  recording->coverage = has_stacks ? COVERS_PROCESSES : COVERS_PROGRAM;
  recording_add_run (recording, "input");
  recording_add_thread (recording, (struct thread){ .name = "" });
  recording_add_file (recording, (struct mapped_file){ .path = "prog" });
  for (unsigned i = 0; i < events; i++)
    recording_add_event (
        recording,
        (struct event){ .name = event_names[i], .has_stacks = has_stacks });
}

static struct location
somewhere_in (char letter)
{
  return (struct location){ START + (uint64_t)(letter - 'A') * FUNCTION_BYTES
                                + 16 * random_below (3),
                            0 };
}

/* PATH lists the functions from the outermost.  */
static void
add_sample (struct trial *trial, const char *path, unsigned event,
            double weight)
{
  struct location chain[DEEPEST];
  size_t depth = strlen (path);
  for (size_t i = 0; i < depth; i++)
    chain[i] = somewhere_in (path[depth - 1 - i]);
  recording_add_sample (
      &trial->recording,
      (struct sample){ recording_add_chain (&trial->recording, chain, depth),
                       0, event, 1, weight });
}

static void
add_call (struct trial *trial, char caller, char callee, uint64_t count)
{
  struct counted_call call = { .count = count };
  call.from
      = recording_add_location (&trial->recording, somewhere_in (caller));
  call.to = recording_add_location (&trial->recording, somewhere_in (callee));
  VECTOR_APPEND (&trial->recording.calls, call);
}

static const struct model *
trial_build (struct trial *trial)
{
  const struct recording *recording = &trial->recording;
  struct error error = { 0 };
  trial->places = XNEWVEC (struct module_address, recording->locations.count);
  for (size_t i = 0; i < recording->locations.count; i++)
    trial->places[i]
        = (struct module_address){ recording->locations.items[i].position,
                                   &trial->module };
  trial->model = model_new (recording, trial->places, &trial->module, &error);
  return trial->model;
}

static void
trial_close (struct trial *trial)
{
  model_free (trial->model);
  free (trial->places);
  recording_free (&trial->recording);
  code_close (&trial->module.code);
  fake_image_free (trial->module.image);
  arena_free (&trial->arena);
}

static char
letter_of (const struct model *model, uint32_t function)
{
  return (char)('A'
                + (model->functions.items[function].address - START)
                      / FUNCTION_BYTES);
}

static const struct model_function *
function_of (const struct model *model, char letter)
{
  uint32_t id = 0;
  while (letter_of (model, id) != letter)
    id++;
  return &model->functions.items[id];
}

static bool
is_near (double a, double b)
{
  return fabs (a - b) <= 1e-9 * fmax (1, fabs (b));
}

static bool
is_within (double part, double whole)
{
  return part >= 0 && (part <= whole || is_near (part, whole));
}

static void
recursion_counts_once (void)
{
  struct trial trial;
  trial_open (&trial, 1, true);
  add_sample (&trial, "AEFEFG", 0, 5);
  add_sample (&trial, "AEE", 0, 2);
  const struct model *model = trial_build (&trial);
  CHECK (model->dimensions[0].basis == BASIS_MEASURED);
  CHECK (function_of (model, 'E')->total.of[0] == 7);
  CHECK (function_of (model, 'E')->self.of[0] == 2);
  CHECK (function_of (model, 'F')->total.of[0] == 5);
  CHECK_NUMBER (model->cycles.count, 0);
  trial_close (&trial);
}

static void
counts_share_a_callee (void)
{
  struct trial trial;
  trial_open (&trial, 1, false);
  add_sample (&trial, "G", 0, 8);
  add_call (&trial, 'E', 'G', 1);
  add_call (&trial, 'F', 'G', 3);
  const struct model *model = trial_build (&trial);
  CHECK (model->dimensions[0].basis == BASIS_ESTIMATED);
  CHECK (is_near (function_of (model, 'E')->total.of[0], 2));
  CHECK (is_near (function_of (model, 'F')->total.of[0], 6));
  CHECK_NUMBER (function_of (model, 'G')->calls, 4);
  trial_close (&trial);
}

static void
neither_stacks_nor_counts_give_no_basis (void)
{
  struct trial trial;
  trial_open (&trial, 1, false);
  add_sample (&trial, "G", 0, 8);
  CHECK (trial_build (&trial)->dimensions[0].basis == BASIS_NONE);
  trial_close (&trial);
}

/* A function that calls its own clone has the clone's cost once.  */
static void
clones_fold_without_adding_totals (void)
{
  for (int has_stacks = 0; has_stacks <= 1; has_stacks++)
    {
      struct trial trial;
      trial_open (&trial, 1, has_stacks);
      add_sample (&trial, has_stacks ? "BCG" : "G", 0, 2);
      add_sample (&trial, "B", 0, 1);
      add_call (&trial, 'B', 'C', 1);
      add_call (&trial, 'C', 'G', 1);
      struct folding *folding = folding_new (trial_build (&trial));
      CHECK_NUMBER (folding->functions.count, 2);
      CHECK (is_near (folding->functions.items[0].total.of[0], 3));
      CHECK (is_near (folding->lines.items[0].total.of[0], 3));
      folding_free (folding);
      trial_close (&trial);
    }
}

static char
random_letter (void)
{
  return (char)('A' + random_below (FUNCTIONS));
}

static void
check_folding (const struct model *model, unsigned d)
{
  double whole = model->dimensions[d].total, functions = 0, lines = 0,
         charged = 0;
  struct folding *folding = folding_new (model);
  for (size_t i = 0; i < folding->functions.count; i++)
    {
      const struct folded_function *function = &folding->functions.items[i];
      functions += function->self.of[d];
      CHECK (is_within (function->self.of[d], function->total.of[d]));
      CHECK (is_within (function->total.of[d], whole));
    }
  for (size_t i = 0; i < folding->lines.count; i++)
    {
      lines += folding->lines.items[i].self.of[d];
      charged += folding->lines.items[i].charged.of[d];
      CHECK (is_within (folding->lines.items[i].total.of[d], whole));
    }
  CHECK (is_near (functions, whole) && is_near (lines, whole)
         && is_near (charged, whole));
  folding_free (folding);
}

/* No total exceeds the whole, and self costs add up to it.  */
static void
check_conservation (struct trial *trial, unsigned d)
{
  const struct model *model = trial->model;
  double whole = model->dimensions[d].total, functions = 0, spots = 0;
  for (size_t i = 0; i < model->functions.count; i++)
    {
      const struct model_function *function = &model->functions.items[i];
      functions += function->self.of[d];
      CHECK (is_within (function->self.of[d], function->total.of[d]));
      CHECK (is_within (function->total.of[d], whole));
    }
  for (size_t i = 0; i < model->spots.count; i++)
    spots += model->spots.items[i].self.of[d];
  for (size_t i = 0; i < model->lines.count; i++)
    CHECK (is_within (model->lines.items[i].total.of[d], whole));
  for (size_t i = 0; i < model->arcs.count; i++)
    CHECK (is_within (model->arcs.items[i].total.of[d], whole));
  CHECK (is_near (functions, whole) && is_near (spots, whole));
  uint32_t *one_group = XCNEWVEC (uint32_t, model->frames.count);
  struct amounts all = totals_of_frames (
      model, (struct grouping){ one_group, 1 }, &trial->arena);
  CHECK (is_near (amounts_at (all, 0).of[d], whole));
  free (one_group);
  check_folding (model, d);
}

/* The classic graph has the model's totals, and ranks no entry twice.  */
static void
check_graph (const struct model *model)
{
  const symspec_vector none = { 0 };
  struct model_graph made = model_graph_new (model, false, &none, 1);
  const struct graph *graph = made.graph;
  double per_tick = model->dimensions[0].per_sample;
  for (uint32_t id = 0; id < graph->node_vertices; id++)
    CHECK (is_near (vertex_total (&graph->vertices.items[id]) * per_tick,
                    model->functions.items[id].total.of[0]));
  for (size_t i = 0; i < graph->vertices.count; i++)
    {
      const struct vertex *vertex = &graph->vertices.items[graph->order[i]];
      CHECK_NUMBER (vertex->index, i + 1);
      CHECK (is_within (vertex_total (vertex) * per_tick,
                        model->dimensions[0].total));
    }
  model_graph_free (&made);
}

struct drawn
{
  char path[DEEPEST + 1];
  unsigned event;
  double weight;
};

static double
weight_with (const struct drawn *samples, size_t count, unsigned event,
             const char *part)
{
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    if (samples[i].event == event && strstr (samples[i].path, part))
      sum += samples[i].weight;
  return sum;
}

static void
check_against_stacks (const struct model *model, const struct drawn *samples,
                      size_t count, unsigned d)
{
  for (uint32_t id = 0; id < model->functions.count; id++)
    CHECK (model->functions.items[id].total.of[d]
           == weight_with (samples, count, d,
                           (char[]){ letter_of (model, id), 0 }));
  for (size_t i = 0; i < model->arcs.count; i++)
    {
      const struct model_arc *arc = &model->arcs.items[i];
      CHECK (arc->total.of[d]
             == weight_with (samples, count, d,
                             (char[]){ letter_of (model, arc->caller),
                                       letter_of (model, arc->callee), 0 }));
    }
}

static void
random_stacks (void)
{
  for (int round = 0; round < ROUNDS; round++)
    {
      struct trial trial;
      struct drawn samples[20] = { 0 };
      unsigned events = 1 + (unsigned)random_below (6);
      size_t count = 1 + random_below (ARRAY_SIZE (samples));
      trial_open (&trial, events, true);
      for (struct drawn *sample = samples; sample < samples + count; sample++)
        {
          for (size_t i = 1 + random_below (DEEPEST); i-- > 0;)
            sample->path[i] = random_letter ();
          sample->event = (unsigned)random_below (events);
          sample->weight = (double)(1 + random_below (1000));
          add_sample (&trial, sample->path, sample->event, sample->weight);
        }
      const struct model *model = trial_build (&trial);
      for (unsigned d = 0; d < events; d++)
        {
          check_conservation (&trial, d);
          check_against_stacks (model, samples, count, d);
        }
      check_graph (model);
      trial_close (&trial);
    }
}

static void
random_counts (void)
{
  for (int round = 0; round < ROUNDS; round++)
    {
      struct trial trial;
      trial_open (&trial, 1, false);
      for (size_t i = 1 + random_below (10); i > 0; i--)
        add_sample (&trial, (char[]){ random_letter (), 0 }, 0,
                    (double)(1 + random_below (1000)));
      for (size_t i = 1 + random_below (14); i > 0; i--)
        {
          char caller = random_letter (), callee = random_letter ();
          add_call (&trial, caller, callee, 1 + random_below (100));
        }
      check_graph (trial_build (&trial));
      check_conservation (&trial, 0);
      trial_close (&trial);
    }
}

int
main (void)
{
  RUN (recursion_counts_once);
  RUN (counts_share_a_callee);
  RUN (neither_stacks_nor_counts_give_no_basis);
  RUN (clones_fold_without_adding_totals);
  RUN (random_stacks);
  RUN (random_counts);
  return tap_finish ();
}
