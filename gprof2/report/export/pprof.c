/* --report=pprof: the profile.proto of pprof, gzipped.  Where there are no
   stacks, a sample's is one instruction with its inline frames.  A counted
   call's is the callee and the call site.  */

#include "gprof2/report/captions.h"
#include "gprof2/program/objects.h"
#include "gprof2/report/document.h"
#include "gprof2/report/export/counters.h"
#include "gprof2/report/export/escapes.h"
#include "gprof2/report/export/gzip.h"
#include "gprof2/report/export/protobuf.h"

/* Field numbers.  */
enum
{
  PROFILE_SAMPLE_TYPE = 1,
  PROFILE_SAMPLE = 2,
  PROFILE_MAPPING = 3,
  PROFILE_LOCATION = 4,
  PROFILE_FUNCTION = 5,
  PROFILE_STRING = 6,
  PROFILE_COMMENT = 13,
  PROFILE_DEFAULT_SAMPLE_TYPE = 14,
  TYPE_NAME = 1,
  TYPE_UNIT = 2,
  SAMPLE_LOCATIONS = 1,
  SAMPLE_VALUES = 2,
  SAMPLE_LABEL = 3,
  LABEL_KEY = 1,
  LABEL_TEXT = 2,
  LABEL_NUMBER = 3,
  MAPPING_ID = 1,
  MAPPING_LIMIT = 3,
  MAPPING_FILE = 5,
  MAPPING_BUILD_ID = 6,
  MAPPING_HAS_FUNCTIONS = 7,
  MAPPING_HAS_INLINE_FRAMES = 10,
  LOCATION_ID = 1,
  LOCATION_MAPPING = 2,
  LOCATION_ADDRESS = 3,
  LOCATION_LINE = 4,
  LINE_FUNCTION = 1,
  LINE_NUMBER = 2,
  FUNCTION_ID = 1,
  FUNCTION_NAME = 2,
  FUNCTION_SYSTEM_NAME = 3,
  FUNCTION_FILE = 4
};

struct pprof
{
  struct writer out; /* In memory.  Top-level fields may come in any order. */
  const struct subject *subject;
  struct counters counters;
  struct string_pool strings;
  struct id_map functions; /* By name and file.  */
  uint32_t *function_of;   /* By frame.  */
  uint32_t *entry_of;      /* By the model's function: a location.  */
  uint32_t *location_of;   /* By spot.  */
  uint32_t location_count;
  struct arena arena;
};

/* TEXT must outlive PPROF.  */
static uint32_t
string_id (struct pprof *pprof, const char *text)
{
  size_t known = pprof->strings.entries.count;
  uint32_t id = string_pool_copy (&pprof->strings, text, strlen (text));
  if (id == known)
    {
      size_t start = protobuf_open (&pprof->out, PROFILE_STRING);
      write_escaped (&pprof->out, text, ESCAPE_LINE);
      protobuf_close (&pprof->out, start);
    }
  return id;
}

static void
add_sample_type (struct pprof *pprof, const char *name, const char *unit)
{
  uint32_t name_id = string_id (pprof, name),
           unit_id = string_id (pprof, unit);
  size_t start = protobuf_open (&pprof->out, PROFILE_SAMPLE_TYPE);
  protobuf_number (&pprof->out, TYPE_NAME, name_id);
  protobuf_number (&pprof->out, TYPE_UNIT, unit_id);
  protobuf_close (&pprof->out, start);
}

static bool
has_calls (const struct model *model)
{
  return model_knows_count (model, model->counted_calls);
}

static void
add_sample_types (struct pprof *pprof)
{
  const struct model *model = pprof->subject->model;
  for (unsigned i = 0; i < model->dimension_count; i++)
    {
      const struct model_dimension *dimension = &model->dimensions[i];
      bool is_time = dimension->event.is_time;
      const char *name
          = strcmp (dimension->name, "seconds") == 0 ? "cpu" : dimension->name;
      add_sample_type (pprof, name,
                       is_time                          ? "microseconds"
                       : counters_are_micro (dimension) ? "millionths"
                                                        : "count");
      if (i == 0)
        protobuf_number (&pprof->out, PROFILE_DEFAULT_SAMPLE_TYPE,
                         string_id (pprof, name));
    }
  if (has_calls (model))
    add_sample_type (pprof, "calls", "count");
}

/* A mapping of all memory tells pprof that addresses are the file's own, and
   its flags that nothing is left to look up.  */
static void
add_mapping (struct pprof *pprof, uint32_t module)
{
  const struct model *model = pprof->subject->model;
  const struct module *object = model->modules.items[module].module;
  struct build_id id = object->image && model->coverage == COVERS_PROCESSES
                           ? build_id_of (object->image)
                           : (struct build_id){ 0 };
  struct build_id_text text = build_id_text (&id);
  uint32_t file = string_id (pprof, object->path),
           build = string_id (pprof, text.hex);
  size_t start = protobuf_open (&pprof->out, PROFILE_MAPPING);
  protobuf_number (&pprof->out, MAPPING_ID, module + 1);
  protobuf_number (&pprof->out, MAPPING_LIMIT, UINT64_MAX);
  protobuf_number (&pprof->out, MAPPING_FILE, file);
  protobuf_number (&pprof->out, MAPPING_BUILD_ID, build);
  for (unsigned flag = MAPPING_HAS_FUNCTIONS;
       flag <= MAPPING_HAS_INLINE_FRAMES; flag++)
    protobuf_number (&pprof->out, flag, true);
  protobuf_close (&pprof->out, start);
}

/* pprof takes the first for the program.  */
static void
add_mappings (struct pprof *pprof)
{
  const struct model *model = pprof->subject->model;
  if (model->main_module != NO_ID)
    add_mapping (pprof, model->main_module);
  for (uint32_t id = 0; id < model->modules.count; id++)
    if (id != model->main_module)
      add_mapping (pprof, id);
}

/* In pprof a file belongs to a function, not to a line.  */
static uint32_t
function_id (struct pprof *pprof, uint32_t name, uint32_t file)
{
  const struct model *model = pprof->subject->model;
  size_t fresh = pprof->functions.count + 1;
  uint32_t id = id_map_intern (&pprof->functions, name, file, fresh);
  if (id != fresh)
    return id;
  uint32_t label
      = string_id (pprof, labels_text (&pprof->subject->labels, name));
  uint32_t symbol = string_id (pprof, string_pool_text (&model->names, name));
  uint32_t path = string_id (
      pprof, file == NO_ID ? "" : string_pool_text (&model->files, file));
  size_t start = protobuf_open (&pprof->out, PROFILE_FUNCTION);
  protobuf_number (&pprof->out, FUNCTION_ID, id);
  protobuf_number (&pprof->out, FUNCTION_NAME, label);
  /* pprof rewrites a name that equals its system name.  */
  protobuf_number (&pprof->out, FUNCTION_SYSTEM_NAME,
                   symbol == label ? 0 : symbol);
  protobuf_number (&pprof->out, FUNCTION_FILE, path);
  protobuf_close (&pprof->out, start);
  return id;
}

static size_t
open_location (struct pprof *pprof, uint32_t function, uint64_t address)
{
  size_t start = protobuf_open (&pprof->out, PROFILE_LOCATION);
  protobuf_number (&pprof->out, LOCATION_ID, ++pprof->location_count);
  protobuf_number (&pprof->out, LOCATION_MAPPING,
                   pprof->subject->model->functions.items[function].module
                       + 1);
  protobuf_number (&pprof->out, LOCATION_ADDRESS, address);
  return start;
}

static void
add_line (struct pprof *pprof, uint32_t function, uint32_t line)
{
  size_t start = protobuf_open (&pprof->out, LOCATION_LINE);
  protobuf_number (&pprof->out, LINE_FUNCTION, function);
  protobuf_number (&pprof->out, LINE_NUMBER, line);
  protobuf_close (&pprof->out, start);
}

static uint32_t
add_location (struct pprof *pprof, uint64_t address, uint32_t frame)
{
  const struct model_frame *frames = pprof->subject->model->frames.items;
  size_t start = open_location (pprof, frames[frame].function, address);
  for (; frame != NO_ID; frame = frames[frame].caller)
    add_line (pprof, pprof->function_of[frame], frames[frame].line);
  protobuf_close (&pprof->out, start);
  return pprof->location_count;
}

static uint32_t
entry_location (struct pprof *pprof, uint32_t id)
{
  if (pprof->entry_of[id] == NO_ID)
    {
      const struct model_function *callee
          = &pprof->subject->model->functions.items[id];
      uint32_t function = function_id (pprof, callee->name, callee->file);
      size_t start = open_location (pprof, id, callee->address);
      add_line (pprof, function, callee->line);
      protobuf_close (&pprof->out, start);
      pprof->entry_of[id] = pprof->location_count;
    }
  return pprof->entry_of[id];
}

static void
add_label (struct pprof *pprof, const char *key, unsigned field,
           uint64_t value)
{
  size_t start = protobuf_open (&pprof->out, SAMPLE_LABEL);
  protobuf_number (&pprof->out, LABEL_KEY,
                   string_pool_find (&pprof->strings, key));
  protobuf_number (&pprof->out, field, value);
  protobuf_close (&pprof->out, start);
}

/* LOCATIONS start with the innermost.  THREAD may be NULL.  */
static void
add_sample (struct pprof *pprof, const uint32_t *locations, size_t count,
            struct amount cost, uint64_t calls, const struct thread *thread)
{
  const struct model *model = pprof->subject->model;
  const uint64_t *costs = counters_take (&pprof->counters, cost);
  struct writer *out = &pprof->out;
  uint32_t name = thread ? string_id (pprof, thread->name) : 0;
  size_t sample = protobuf_open (out, PROFILE_SAMPLE);
  size_t list = protobuf_open (out, SAMPLE_LOCATIONS);
  for (size_t i = 0; i < count; i++)
    protobuf_varint (out, locations[i]);
  protobuf_close (out, list);
  list = protobuf_open (out, SAMPLE_VALUES);
  for (unsigned d = 0; d < model->dimension_count; d++)
    protobuf_varint (out, costs[d]);
  if (has_calls (model))
    protobuf_varint (out, min_u64 (calls, INT64_MAX));
  protobuf_close (out, list);
  if (thread)
    {
      add_label (pprof, "thread", LABEL_TEXT, name);
      add_label (pprof, "pid", LABEL_NUMBER, (uint32_t)thread->pid);
      add_label (pprof, "tid", LABEL_NUMBER, (uint32_t)thread->tid);
    }
  protobuf_close (out, sample);
}

static uint32_t
spot_location (struct pprof *pprof, uint32_t id)
{
  const struct model_spot *spot = &pprof->subject->model->spots.items[id];
  if (pprof->location_of[id] == NO_ID)
    pprof->location_of[id] = add_location (pprof, spot->address, spot->frame);
  return pprof->location_of[id];
}

static void
add_spots (struct pprof *pprof)
{
  const struct model *model = pprof->subject->model;
  for (uint32_t id = 0; id < model->spots.count; id++)
    if (model->spots.items[id].is_sampled)
      {
        uint32_t location = spot_location (pprof, id);
        add_sample (pprof, &location, 1, model->spots.items[id].self, 0, NULL);
      }
}

static void
add_stacks (struct pprof *pprof)
{
  const struct model *model = pprof->subject->model;
  struct amount cost = amount_new (model, &pprof->arena);
  id_vector locations = { 0 };
  /* A string cannot be added in the middle of a sample.  */
  string_id (pprof, "thread");
  string_id (pprof, "pid");
  string_id (pprof, "tid");
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      locations.count = 0;
      for (uint32_t id = sample->stack; id != NO_ID;
           id = model->stacks.items[id].caller)
        VECTOR_APPEND (&locations,
                       spot_location (pprof, model->stacks.items[id].spot));
      cost.of[sample->dimension] = model_sample_cost (model, sample);
      add_sample (pprof, locations.items, locations.count, cost, 0,
                  &model->threads.items[sample->thread].thread);
      cost.of[sample->dimension] = 0;
    }
  free (locations.items);
  if (model_has_basis (model, BASIS_MEASURED))
    {
      uint32_t caption
          = string_id (pprof, caption_of_totals (model, &pprof->arena));
      protobuf_number (&pprof->out, PROFILE_COMMENT, caption);
    }
}

static void
add_samples (struct pprof *pprof)
{
  const struct model *model = pprof->subject->model;
  for (size_t i = 0; i < model->frames.count; i++)
    pprof->function_of[i] = function_id (pprof, model->frames.items[i].name,
                                         model->frames.items[i].file);
  if (model->coverage == COVERS_PROCESSES)
    add_stacks (pprof);
  else
    add_spots (pprof);
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[i];
      if (!call->is_counted)
        continue;
      uint32_t locations[2];
      locations[0] = entry_location (pprof, call->callee);
      locations[1] = add_location (pprof, call->address, call->frame);
      add_sample (pprof, locations, ARRAY_SIZE (locations), model->zero,
                  call->count, NULL);
    }
}

bool
pprof_report_write (struct document *document)
{
  if (writer_is_terminal (document->out))
    return error_set (document->error,
                      "--report=pprof is binary, and is not written to a "
                      "terminal; name a file with -o");
  const struct model *model = document->subject.model;
  struct pprof pprof = { .subject = &document->subject,
                         .location_of = ids_new (model->spots.count),
                         .function_of = ids_new (model->frames.count),
                         .entry_of = ids_new (model->functions.count) };
  pprof.counters = counters_of (model, &pprof.arena);
  labels_prepare (&document->subject.labels, NULL, document->settings->jobs);
  writer_open_memory (&pprof.out);
  string_id (&pprof, ""); /* The format wants it first.  */
  add_sample_types (&pprof);
  add_mappings (&pprof);
  add_samples (&pprof);
  write_gzipped (document->out, writer_contents (&pprof.out));
  writer_abandon (&pprof.out);
  string_pool_free (&pprof.strings);
  id_map_free (&pprof.functions);
  free (pprof.function_of);
  free (pprof.entry_of);
  free (pprof.location_of);
  arena_free (&pprof.arena);
  return true;
}
