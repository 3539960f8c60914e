/* Wire up --report: build the model of each side, and hand it to a writer.  */

#include "gprof2/placement/checks.h"
#include "gprof2/report/document.h"

static report_writer *const writers[REPORT_COUNT] = {
  [REPORT_SUMMARY] = summary_report_write,
  [REPORT_SOURCE] = source_report_write,
  [REPORT_DIFF] = diff_report_write,
  [REPORT_JSON] = json_report_write,
  [REPORT_CALLGRIND] = callgrind_report_write,
  [REPORT_PPROF] = pprof_report_write,
  [REPORT_DOT] = dot_report_write,
  [REPORT_HTML] = html_report_write,
};

/* A program with its profiles.  Starts zeroed.  */
struct side
{
  struct inputs inputs;
  struct model *model;
};

static bool
side_open (struct side *side, struct input_files files,
           struct subject *subject, struct command *command)
{
  const enum debug_detail detail = DEBUG_LINES;
  if (!inputs_open (&side->inputs, files, command)
      || !inputs_match (&side->inputs, &detail, command))
    return false;
  note_no_lines (&side->inputs, &command->notes);
  progress_enter (command->progress, "charging samples and calls");
  subject->model = side->model
      = model_new (&side->inputs.code, &side->inputs.profile, &command->notes,
                   &command->error);
  if (side->model)
    labels_open (&subject->labels, side->inputs.image, &side->model->names,
                 command->options->demangling);
  return side->model != NULL;
}

static void
side_close (struct side *side, struct subject *subject)
{
  labels_close (&subject->labels);
  model_free (side->model);
  inputs_close (&side->inputs);
}

/* What options say of the program holds for the base only if it is the same.
 */
static struct input_files
base_files_of (const struct options *options, const struct inputs *subject)
{
  struct input_files files
      = options->base_image_path
            ? (struct input_files){ .image_path = options->base_image_path }
            : input_files_of (options);
  files.profile_paths = &options->base_profile_paths;
  files.lender = options->base_image_path ? NULL : subject;

  return files;
}

bool
model_reports_write (struct command *command)
{
  const struct options *options = command->options;
  struct writer out;
  struct side side = { 0 }, base = { 0 };
  struct document document = { .out = &out,
                               .options = options,
                               .notes = &command->notes,
                               .error = &command->error };
  bool ok
      = side_open (&side, input_files_of (options), &document.subject, command)
        && (options->base_profile_paths.count == 0
            || side_open (&base, base_files_of (options, &side.inputs),
                          &document.base, command))
        && command_open_output (command, &out)
        && command_close_output (command, &out,
                                 writers[options->report](&document));
  if (document.found_slowdown)
    command->status = EXIT_SLOWDOWN;
  side_close (&base, &document.base);
  side_close (&side, &document.subject);
  return ok;
}
