/* --report=json: the whole model.  docs/exports.md gives the schema, which
   is a promise: add members, but never change or remove one.  */

#include "gprof2/report/export/json_diff.h"

#define FORMAT_VERSION 1

static void
write_inputs (struct json *json, const struct document *document)
{
  const struct model *model = document->subject.model;
  json_text (json, "program", model->title);
  json_texts (json, "profiles", model->sources.items, model->sources.count);
}

static void
write_totals (struct json *json, const struct model *model)
{
  json_open (json, "dimensions", '[');
  for (unsigned i = 0; i < model->dimension_count; i++)
    {
      json_open (json, NULL, '{');
      json_dimension (json, &model->dimensions[i]);
      json_close (json, '}');
    }
  json_close (json, ']');
  json_calls (json, model->counted_calls);
}

static void
write_files (struct json *json, const struct model *model)
{
  json_open (json, "files", '[');
  for (uint32_t id = 0; id < model->files.entries.count; id++)
    {
      json_open (json, NULL, '{');
      json_text (json, "path", string_pool_text (&model->files, id));
      json_close (json, '}');
    }
  json_close (json, ']');
}

static void
write_name (struct json *json, const struct subject *subject, uint32_t name)
{
  json_text (json, "name", labels_text (&subject->labels, name));
  json_text (json, "symbol", string_pool_text (&subject->model->names, name));
}

static void
write_place (struct json *json, uint32_t file, uint32_t line)
{
  json_id (json, "file", file);
  json_id (json, "line", file == NO_ID ? NO_ID : line);
}

static uint32_t
cycle_index (const struct model_function *function)
{
  return function->cycle ? function->cycle - 1 : NO_ID;
}

static void
write_functions (struct json *json, const struct subject *subject)
{
  static const char *const kinds[] = { [FUNCTION_OWN] = "function",
                                       [FUNCTION_STUB] = "stub",
                                       [FUNCTION_PROFILER] = "profiler",
                                       [FUNCTION_UNKNOWN] = "unknown" };
  const struct model *model = subject->model;
  json_open (json, "functions", '[');
  for (size_t i = 0; i < model->functions.count; i++)
    {
      const struct model_function *function = &model->functions.items[i];
      json_open (json, NULL, '{');
      write_name (json, subject, function->name);
      json_text (json, "clone_of",
                 function->origin == function->name
                     ? NULL
                     : string_pool_text (&model->names, function->origin));
      json_text (json, "kind", kinds[function->kind]);
      json_bool (json, "static", function->is_static);
      json_address (json, "address", function->address);
      json_count (json, "size", function->size);
      write_place (json, function->file, function->line);
      json_id (json, "cycle", cycle_index (function));
      json_count (json, "self_calls", function->self_calls);
      json_costs (json, function->calls, function->self, function->total);
      json_id (json, "module", function->module);
      json_close (json, '}');
    }
  json_close (json, ']');
}

static void
write_cycles (struct json *json, const struct model *model)
{
  json_open (json, "cycles", '[');
  for (size_t i = 0; i < model->cycles.count; i++)
    {
      const struct model_cycle *cycle = &model->cycles.items[i];
      json_open (json, NULL, '{');
      json_count (json, "inner_calls", cycle->inner_calls);
      json_costs (json, cycle->calls, cycle->self, cycle->total);
      json_close (json, '}');
    }
  json_close (json, ']');
}

static void
write_arcs (struct json *json, const struct model *model)
{
  json_open (json, "arcs", '[');
  for (size_t i = 0; i < model->arcs.count; i++)
    {
      const struct model_arc *arc = &model->arcs.items[i];
      json_open (json, NULL, '{');
      json_id (json, "caller", arc->caller);
      json_call (json, arc->callee, arc->count, arc->total);
      json_close (json, '}');
    }
  json_close (json, ']');
}

static void
write_lines (struct json *json, const struct model *model)
{
  json_open (json, "lines", '[');
  for (size_t i = 0; i < model->lines.count; i++)
    {
      const struct model_line *line = &model->lines.items[i];
      json_open (json, NULL, '{');
      json_id (json, "function", line->function);
      write_place (json, line->file, line->line);
      json_costs (json, line->calls, line->self, line->total);
      json_close (json, '}');
    }
  json_close (json, ']');
}

/* Return, by name, its index in the table written.  The caller frees it.  */
static uint32_t *
write_inlined_functions (struct json *json, const struct subject *subject)
{
  const struct model *model = subject->model;
  uint32_t *index_of = ids_new (model->names.entries.count), count = 0;
  json_open (json, "inlined_functions", '[');
  for (size_t i = 0; i < model->frames.count; i++)
    {
      const struct model_frame *frame = &model->frames.items[i];
      if (frame->caller == NO_ID || index_of[frame->name] != NO_ID)
        continue;
      index_of[frame->name] = count++;
      json_open (json, NULL, '{');
      write_name (json, subject, frame->name);
      json_close (json, '}');
    }
  json_close (json, ']');
  return index_of;
}

static void
write_frames (struct json *json, const struct subject *subject)
{
  uint32_t *inlined_index = write_inlined_functions (json, subject);
  json_open (json, "frames", '[');
  for (size_t i = 0; i < subject->model->frames.count; i++)
    {
      const struct model_frame *frame = &subject->model->frames.items[i];
      json_open (json, NULL, '{');
      json_id (json, "function", frame->function);
      json_id (json, "inlined",
               frame->caller == NO_ID ? NO_ID : inlined_index[frame->name]);
      json_id (json, "parent", frame->caller);
      write_place (json, frame->file, frame->line);
      json_amount (json, "self", frame->self);
      json_close (json, '}');
    }
  json_close (json, ']');
  free (inlined_index);
}

static void
start_instruction (struct json *json, uint64_t address, uint32_t frame)
{
  json_open (json, NULL, '{');
  json_address (json, "address", address);
  json_id (json, "frame", frame);
}

static void
write_instructions (struct json *json, const struct model *model)
{
  json_open (json, "call_sites", '[');
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[i];
      start_instruction (json, call->address, call->frame);
      json_call (json, call->callee, call->count, call->total);
      json_close (json, '}');
    }
  json_close (json, ']');
  json_open (json, "instructions", '[');
  for (size_t i = 0; i < model->spots.count; i++)
    {
      const struct model_spot *spot = &model->spots.items[i];
      if (!spot->is_sampled)
        continue;
      start_instruction (json, spot->address, spot->frame);
      json_amount (json, "self", spot->self);
      json_close (json, '}');
    }
  json_close (json, ']');
}

static void
write_modules (struct json *json, const struct model *model)
{
  static const char *const kinds[] = { [MODULE_OWN] = "own",
                                       [MODULE_SYSTEM] = "system",
                                       [MODULE_KERNEL] = "kernel",
                                       [MODULE_ANONYMOUS] = "anonymous" };
  json_open (json, "modules", '[');
  for (size_t i = 0; i < model->modules.count; i++)
    {
      const struct module *module = model->modules.items[i].module;
      json_open (json, NULL, '{');
      json_text (json, "name", module->name);
      json_text (json, "path", module->path);
      json_text (json, "kind", kinds[module->kind]);
      json_bool (json, "found", module->image != NULL);
      json_amount (json, "self", model->modules.items[i].self);
      json_close (json, '}');
    }
  json_close (json, ']');
}

static void
write_threads (struct json *json, const struct model *model)
{
  json_open (json, "threads", '[');
  for (size_t i = 0; i < model->threads.count; i++)
    {
      const struct thread *thread = &model->threads.items[i].thread;
      json_open (json, NULL, '{');
      json_count (json, "run", thread->run);
      json_id (json, "pid", (uint32_t)thread->pid);
      json_id (json, "tid", (uint32_t)thread->tid);
      json_text (json, "name", thread->name);
      json_amount (json, "self", model->threads.items[i].self);
      json_close (json, '}');
    }
  json_close (json, ']');
}

static void
write_stacks (struct json *json, const struct model *model)
{
  json_open (json, "stacks", '[');
  for (size_t i = 0; i < model->stacks.count; i++)
    {
      const struct model_stack *stack = &model->stacks.items[i];
      const struct model_spot *spot = &model->spots.items[stack->spot];
      start_instruction (json, spot->address, spot->frame);
      json_id (json, "caller", stack->caller);
      json_close (json, '}');
    }
  json_close (json, ']');
  json_open (json, "samples", '[');
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      json_open (json, NULL, '{');
      json_id (json, "stack", sample->stack);
      json_id (json, "thread", sample->thread);
      json_id (json, "dimension", sample->dimension);
      json_number (json, "count", sample->count);
      json_number (json, "cost", model_sample_cost (model, sample));
      json_close (json, '}');
    }
  json_close (json, ']');
}

bool
json_report_write (struct document *document)
{
  const struct subject *subject = &document->subject;
  const struct model *model = subject->model;
  struct json json
      = { .out = document->out, .escaping = ESCAPE_JSON, .model = model };
  struct diff *diff
      = document->base.model ? document_compare (document) : NULL;
  if (document->base.model && !diff)
    return false;
  labels_prepare (&subject->labels, NULL, document->settings->jobs);
  json_open (&json, NULL, '{');
  json_text (&json, "format", "gprof2");
  json_count (&json, "format_version", FORMAT_VERSION);
  write_inputs (&json, document);
  write_totals (&json, model);
  write_files (&json, model);
  write_functions (&json, subject);
  write_cycles (&json, model);
  write_arcs (&json, model);
  write_lines (&json, model);
  write_frames (&json, subject);
  write_instructions (&json, model);
  write_modules (&json, model);
  if (model->coverage == COVERS_PROCESSES)
    {
      write_threads (&json, model);
      write_stacks (&json, model);
    }
  if (diff)
    json_diff_write (&json, document, diff);
  diff_free (diff);
  json_close (&json, '}');
  write_char (document->out, '\n');
  return true;
}
