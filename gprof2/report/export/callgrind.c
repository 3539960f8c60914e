/* --report=callgrind: costs by line, and calls, for KCachegrind.  */

#include "lib/id_lists.h"
#include "gprof2/report/document.h"
#include "gprof2/report/export/counters.h"
#include "gprof2/report/export/escapes.h"

#include <safe-ctype.h>

struct callgrind
{
  struct writer *out;
  const struct subject *subject;
  struct counters counters;
  bool *is_file_named;     /* By file plus one; the first is no file.  */
  bool *is_function_named; /* After that, its number is enough.  */
  struct string_pool labels;
  struct id_map namesakes; /* The first function of each label and file.  */
  uint32_t file;           /* That the next cost is in.  */
};

/* An event's name is a word, and differs from the others.  */
static void
write_event (const struct callgrind *callgrind, unsigned id)
{
  const struct model_dimension *dimension
      = &callgrind->subject->model->dimensions[id];
  const char *name = dimension->dimension.name;
  write_text (callgrind->out, callgrind->counters.is_micro[id] ? "micro"
                              : ISALPHA (*name)                ? ""
                                                               : "event");
  for (; *name; name++)
    if (ISALNUM (*name))
      write_char (callgrind->out, *name);
  if (id > 0)
    write_unsigned (callgrind->out, id + 1, 0);
}

static void
write_counts (const struct callgrind *callgrind, struct counts counts)
{
  for (unsigned i = 0; i < callgrind->counters.count; i++)
    {
      write_char (callgrind->out, ' ');
      write_unsigned (callgrind->out, counts.of[i], 0);
    }
  write_char (callgrind->out, '\n');
}

static void
write_header (const struct callgrind *callgrind, const char *program)
{
  struct writer *out = callgrind->out;
  const struct model *model = callgrind->subject->model;
  write_text (out, "# callgrind format\nversion: 1\n"
                   "creator: " PACKAGE_STRING "\ncmd: ");
  write_escaped (out, program, ESCAPE_LINE);
  write_text (out, "\npositions: line\n");
  for (unsigned id = 0; id < model->dimension_count; id++)
    {
      write_text (out, "event: ");
      write_event (callgrind, id);
      write_text (out, callgrind->counters.is_micro[id] ? " : micro" : " : ");
      write_escaped (out, model->dimensions[id].dimension.name, ESCAPE_LINE);
      write_char (out, '\n');
    }
  write_text (out, "events:");
  for (unsigned id = 0; id < model->dimension_count; id++)
    {
      write_char (out, ' ');
      write_event (callgrind, id);
    }
  write_text (out, "\n\nob=(1) ");
  write_escaped (out, program, ESCAPE_LINE);
  write_char (out, '\n');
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

static void
write_file (struct callgrind *callgrind, const char *key, uint32_t file)
{
  uint32_t slot = file == NO_ID ? 0 : file + 1;
  write_reference (
      callgrind->out, key, slot + 1,
      slot ? string_pool_text (&callgrind->subject->model->files, file) : "",
      &callgrind->is_file_named[slot]);
  write_char (callgrind->out, '\n');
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
  struct counts counts = counters_take (&callgrind->counters, line->self);
  /* callgrind_annotate lists a call only near a line that has a cost.  */
  if (line->calls == 0
      && memcmp (&counts, &(struct counts){ 0 }, sizeof counts) == 0)
    return;
  enter_file (callgrind, line->function, line->file);
  write_unsigned (callgrind->out, line->line, 0);
  write_counts (callgrind, counts);
}

static void
write_call (struct callgrind *callgrind, const struct model_call *call)
{
  const struct model *model = callgrind->subject->model;
  const struct model_frame *frame = &model->frames.items[call->frame];
  const struct model_function *callee = &model->functions.items[call->callee];
  struct writer *out = callgrind->out;
  enter_file (callgrind, frame->function, frame->file);
  write_file (callgrind, "cfi", callee->file);
  write_function (callgrind, "cfn", call->callee);
  write_text (out, "calls=");
  write_unsigned (out, call->count, 0);
  write_char (out, ' ');
  write_unsigned (out, callee->line, 0);
  write_char (out, '\n');
  write_unsigned (out, frame->line, 0);
  write_counts (callgrind, counters_round (&callgrind->counters, call->total));
}

/* Readers take a call that was never made for a line of cost.  */
static struct id_lists
calls_made_by_function (const struct model *model)
{
  uint32_t *callers = ids_new (model->calls.count);
  for (size_t i = 0; i < model->calls.count; i++)
    if (model->calls.items[i].count > 0)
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
  for (uint32_t id = 0; id < model->functions.count; id++)
    {
      struct id_list made = id_lists_at (calls, id);
      callgrind->file = model->functions.items[id].file;
      write_char (callgrind->out, '\n');
      write_file (callgrind, "fl", callgrind->file);
      write_function (callgrind, "fn", id);
      for (; line < model->lines.count
             && model->lines.items[line].function == id;
           line++)
        write_line (callgrind, &model->lines.items[line]);
      for (uint32_t i = 0; i < made.count; i++)
        write_call (callgrind, &model->calls.items[made.ids[i]]);
      enter_file (callgrind, id, model->functions.items[id].file);
    }
  free (calls.starts);
  free (calls.ids);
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
          .counters = counters_of (model),
          .is_file_named = XCNEWVEC (bool, model->files.entries.count + 1),
          .is_function_named = XCNEWVEC (bool, model->functions.count) };
  prepare_labels (&document->subject, document->settings->jobs);
  write_header (&callgrind, document->subject.model->code->image->path);
  write_functions (&callgrind);
  write_text (document->out, "\ntotals:");
  write_counts (&callgrind,
                counters_round (&callgrind.counters, callgrind.counters.sum));
  free (callgrind.is_file_named);
  free (callgrind.is_function_named);
  string_pool_free (&callgrind.labels);
  id_map_free (&callgrind.namesakes);
  return true;
}
