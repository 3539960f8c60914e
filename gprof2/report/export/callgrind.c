/* --report=callgrind: costs by line, and calls, for KCachegrind.  */

#include "gprof2/model/totals.h"
#include "gprof2/report/captions.h"
#include "gprof2/report/document.h"
#include "gprof2/report/export/counters.h"
#include "gprof2/report/export/escapes.h"

#include "lib/id_lists.h"

#include <math.h>
#include <safe-ctype.h>

struct callgrind
{
  struct writer *out;
  const struct subject *subject;
  struct counters counters;
  struct amounts entries; /* By call.  Readers add these up for a total.  */
  bool *is_module_named;
  bool *is_file_named;     /* By file plus one; the first is no file.  */
  bool *is_called_into;    /* By file: a call comes from another file.  */
  bool *is_function_named; /* After that, its number is enough.  */
  struct string_pool labels;
  struct id_map namesakes; /* The first function of each label and file.  */
  uint32_t file;           /* That the next cost is in...  */
  uint32_t module;         /* ...and its object.  */
  struct arena arena;
};

/* An event's name is a word, and differs from the others.  */
static void
write_event (const struct callgrind *callgrind, unsigned id)
{
  const struct model_dimension *dimension
      = &callgrind->subject->model->dimensions[id];
  const char *name = dimension->name;
  write_text (callgrind->out, counters_are_micro (dimension) ? "micro"
                              : ISALPHA (*name)              ? ""
                                                             : "event");
  for (; *name; name++)
    if (ISALNUM (*name))
      write_char (callgrind->out, *name);
  if (id > 0)
    write_unsigned (callgrind->out, id + 1, 0);
}

static void
write_counts (const struct callgrind *callgrind, const uint64_t *counts)
{
  for (unsigned i = 0; i < callgrind->subject->model->dimension_count; i++)
    {
      write_char (callgrind->out, ' ');
      write_unsigned (callgrind->out, counts[i], 0);
    }
  write_char (callgrind->out, '\n');
}

static void
write_header (struct callgrind *callgrind)
{
  struct writer *out = callgrind->out;
  const struct model *model = callgrind->subject->model;
  write_text (out, "# callgrind format\nversion: 1\n"
                   "creator: " PACKAGE_STRING "\ncmd: ");
  write_escaped (out, model->title, ESCAPE_LINE);
  write_text (out, "\ndesc: Inclusive costs: ");
  write_escaped (out, caption_of_totals (model, &callgrind->arena),
                 ESCAPE_LINE);
  if (model_has_basis (model, BASIS_MEASURED))
    write_text (out, "\ndesc: Calls: Where they were not counted, the number "
                     "of samples stands in.");
  write_text (out, "\npositions: line\n");
  for (unsigned id = 0; id < model->dimension_count; id++)
    {
      write_text (out, "event: ");
      write_event (callgrind, id);
      write_text (out, counters_are_micro (&model->dimensions[id]) ? " : micro"
                                                                   : " : ");
      write_escaped (out, model->dimensions[id].name, ESCAPE_LINE);
      write_char (out, '\n');
    }
  write_text (out, "events:");
  for (unsigned id = 0; id < model->dimension_count; id++)
    {
      write_char (out, ' ');
      write_event (callgrind, id);
    }
  write_text (out, "\n\n");
}

/* Write `KEY=(NUMBER)', and the first time its TEXT.  */
static void
write_reference (struct writer *out, const char *key, uint32_t number,
                 const char *text, bool *is_named)
{
  write_text (out, key);
  write_text (out, "=(");
  write_unsigned (out, number, 0);
  write_text (out, *is_named ? ")" : ") ");
  if (!*is_named)
    write_escaped (out, text[strspn (text, " ")] ? text : "???", ESCAPE_LINE);
  *is_named = true;
}

/* callgrind_annotate takes its working folder off the front of a file's name,
   except in cfi=, and so splits a callee in two.  No folder starts with "/./".
 */
static const char *
file_text (struct callgrind *callgrind, uint32_t file)
{
  const char *path
      = string_pool_text (&callgrind->subject->model->files, file);
  return path[0] == '/' && callgrind->is_called_into[file]
             ? arena_format (&callgrind->arena, "/.%s", path)
             : path;
}

static void
write_file (struct callgrind *callgrind, const char *key, uint32_t file)
{
  uint32_t slot = file == NO_ID ? 0 : file + 1;
  bool *is_named = &callgrind->is_file_named[slot];
  write_reference (callgrind->out, key, slot + 1,
                   slot && !*is_named ? file_text (callgrind, file) : "",
                   is_named);
  write_char (callgrind->out, '\n');
}

static void
write_module (struct callgrind *callgrind, const char *key, uint32_t module)
{
  write_reference (
      callgrind->out, key, module + 1,
      callgrind->subject->model->modules.items[module].module->path,
      &callgrind->is_module_named[module]);
  write_char (callgrind->out, '\n');
}

static void
enter_module (struct callgrind *callgrind, uint32_t module)
{
  if (module != callgrind->module)
    write_module (callgrind, "ob", module);
  callgrind->module = module;
}

/* Readers know a function by its name and file.  A second one with the same,
   such as another variant of a destructor, has its address added.  */
static void
write_function (struct callgrind *callgrind, const char *key, uint32_t id)
{
  const struct model_function *function
      = &callgrind->subject->model->functions.items[id];
  const char *label
      = labels_text (&callgrind->subject->labels, function->name);
  bool is_namesake
      = !callgrind->is_function_named[id]
        && id_map_intern (&callgrind->namesakes,
                          string_pool_intern (&callgrind->labels, label),
                          function->file, id)
               != id;
  write_reference (callgrind->out, key, id + 1, label,
                   &callgrind->is_function_named[id]);
  if (is_namesake)
    write_format (callgrind->out, " [0x%" PRIx64 "]", function->address);
  write_char (callgrind->out, '\n');
}

static void
enter_file (struct callgrind *callgrind, uint32_t function, uint32_t file)
{
  uint32_t own = callgrind->subject->model->functions.items[function].file;
  if (file != callgrind->file)
    write_file (callgrind, file == own ? "fe" : "fi", file);
  callgrind->file = file;
}

static void
write_line (struct callgrind *callgrind, const struct model_line *line)
{
  const struct model *model = callgrind->subject->model;
  const uint64_t *counts = counters_take (&callgrind->counters, line->self);
  /* callgrind_annotate lists a call only near a line that has a cost.  */
  bool is_needed = line->calls > 0;
  for (unsigned d = 0; d < model->dimension_count; d++)
    is_needed |= counts[d] > 0
                 || (model->dimensions[d].basis == BASIS_MEASURED
                     && line->total.of[d] > 0);
  if (!is_needed)
    return;
  enter_file (callgrind, line->function, line->file);
  write_unsigned (callgrind->out, line->line, 0);
  write_counts (callgrind, counts);
}

/* The format has no unknown count, and readers take a call that was never
   made for a line of cost.  */
static uint64_t
count_of (const struct model *model, const struct model_call *call)
{
  double samples = 0;
  for (unsigned d = 0; !call->is_counted && d < model->dimension_count; d++)
    samples += call->total.of[d] / model->dimensions[d].per_sample;
  return call->is_counted ? call->count
                          : (uint64_t)fmin (fmax (1, round (samples)), 0x1p63);
}

static void
write_call (struct callgrind *callgrind, uint32_t id)
{
  const struct model *model = callgrind->subject->model;
  const struct model_call *call = &model->calls.items[id];
  const struct model_frame *frame = &model->frames.items[call->frame];
  const struct model_function *callee = &model->functions.items[call->callee];
  struct writer *out = callgrind->out;
  enter_file (callgrind, frame->function, frame->file);
  if (callee->module != callgrind->module)
    write_module (callgrind, "cob", callee->module);
  if (callee->file != callgrind->file)
    write_file (callgrind, "cfi", callee->file);
  write_function (callgrind, "cfn", call->callee);
  write_text (out, "calls=");
  write_unsigned (out, count_of (model, call), 0);
  write_char (out, ' ');
  write_unsigned (out, callee->line, 0);
  write_char (out, '\n');
  write_unsigned (out, frame->line, 0);
  write_counts (callgrind,
                counters_round (&callgrind->counters,
                                amounts_at (callgrind->entries, id)));
}

static struct id_lists
calls_made_by_function (const struct model *model)
{
  uint32_t *callers = ids_new (model->calls.count);
  for (size_t i = 0; i < model->calls.count; i++)
    if (count_of (model, &model->calls.items[i]) > 0)
      callers[i] = model->frames.items[model->calls.items[i].frame].function;
  struct id_lists calls = id_lists_new (callers, NULL, model->calls.count,
                                        model->functions.count);
  free (callers);
  return calls;
}

static void
write_functions (struct callgrind *callgrind)
{
  const struct model *model = callgrind->subject->model;
  struct id_lists calls = calls_made_by_function (model);
  size_t line = 0;
  if (model->modules.count > 0)
    enter_module (callgrind, 0);
  for (uint32_t id = 0; id < model->functions.count; id++)
    {
      struct id_list made = id_lists_at (calls, id);
      callgrind->file = model->functions.items[id].file;
      write_char (callgrind->out, '\n');
      enter_module (callgrind, model->functions.items[id].module);
      write_file (callgrind, "fl", callgrind->file);
      write_function (callgrind, "fn", id);
      for (; line < model->lines.count
             && model->lines.items[line].function == id;
           line++)
        write_line (callgrind, &model->lines.items[line]);
      for (uint32_t i = 0; i < made.count; i++)
        write_call (callgrind, made.ids[i]);
      enter_file (callgrind, id, model->functions.items[id].file);
    }
  id_lists_free (calls);
}

static bool *
files_called_into (const struct model *model)
{
  bool *files = XCNEWVEC (bool, model->files.entries.count);
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[i];
      uint32_t file = model->functions.items[call->callee].file;
      if (file != NO_ID && file != model->frames.items[call->frame].file)
        files[file] = true;
    }
  return files;
}

/* The names of inlined functions are not needed.  */
static void
prepare_labels (const struct subject *subject, unsigned jobs)
{
  bool *wanted = XCNEWVEC (bool, subject->model->names.entries.count);
  for (size_t i = 0; i < subject->model->functions.count; i++)
    wanted[subject->model->functions.items[i].name] = true;
  labels_prepare (&subject->labels, wanted, jobs);
  free (wanted);
}

bool
callgrind_report_write (struct document *document)
{
  const struct model *model = document->subject.model;
  struct callgrind callgrind
      = { .out = document->out,
          .subject = &document->subject,
          .module = NO_ID,
          .is_module_named = XCNEWVEC (bool, model->modules.count),
          .is_file_named = XCNEWVEC (bool, model->files.entries.count + 1),
          .is_called_into = files_called_into (model),
          .is_function_named = XCNEWVEC (bool, model->functions.count) };
  callgrind.counters = counters_of (model, &callgrind.arena);
  callgrind.entries = totals_of_entries (model, &callgrind.arena);
  prepare_labels (&document->subject, document->settings->jobs);
  write_header (&callgrind);
  write_functions (&callgrind);
  write_text (document->out, "\ntotals:");
  write_counts (&callgrind,
                counters_round (&callgrind.counters, callgrind.counters.sum));
  arena_free (&callgrind.arena);
  free (callgrind.is_module_named);
  free (callgrind.is_file_named);
  free (callgrind.is_called_into);
  free (callgrind.is_function_named);
  string_pool_free (&callgrind.labels);
  id_map_free (&callgrind.namesakes);
  return true;
}
