/* Wire up --report: build the model of each side, and hand it to a writer.  */

#include "gprof2/checks.h"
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
           struct subject *subject, struct run *run)
{
  const enum debug_detail detail = DEBUG_LINES;
  if (!inputs_open (&side->inputs, files, run)
      || !inputs_match (&side->inputs, &detail, run))
    return false;
  note_no_lines (&side->inputs, &run->notes);
  progress_enter (run->progress, "charging samples and calls");
  subject->model = side->model = model_new (
      &side->inputs.code, &side->inputs.profile, &run->notes, &run->error);
  if (side->model)
    labels_open (&subject->labels, side->inputs.image, &side->model->names,
                 run->options->demangling);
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
run_report (struct run *run)
{
  const struct options *options = run->options;
  struct writer out;
  struct side side = { 0 }, base = { 0 };
  struct document document = {
    .out = &out, .options = options, .notes = &run->notes, .error = &run->error
  };
  bool ok
      = side_open (&side, input_files_of (options), &document.subject, run)
        && (options->base_profile_paths.count == 0
            || side_open (&base, base_files_of (options, &side.inputs),
                          &document.base, run))
        && run_open_output (run, &out)
        && run_close_output (run, &out, writers[options->report](&document));
  if (document.found_slowdown)
    run->status = EXIT_SLOWDOWN;
  side_close (&base, &document.base);
  side_close (&side, &document.subject);
  return ok;
}
