/* Wire up --report: build the model of each side, and hand it to a writer.  */

#include "gprof2/cli/gmon_inputs.h"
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
  struct gmon_inputs inputs;
  struct model *model;
};

static bool
side_open (struct side *side, struct gmon_files files, struct subject *subject,
           struct command *command)
{
  const enum debug_detail detail = DEBUG_LINES;
  if (!gmon_inputs_open (&side->inputs, files, command)
      || !gmon_inputs_match (&side->inputs, &detail, command))
    return false;
  note_no_lines (gmon_inputs_checks (&side->inputs, command),
                 side->inputs.is_mismatched);
  progress_enter (command->progress, "charging samples and calls");
  subject->model = side->model
      = model_new (&side->inputs.program->code, &side->inputs.profile,
                   &command->notes, &command->error);
  if (side->model)
    labels_open (&subject->labels, side->inputs.program->image,
                 &side->model->names, command->options->demangling);
  return side->model != NULL;
}

static void
side_close (struct side *side, struct subject *subject)
{
  labels_close (&subject->labels);
  model_free (side->model);
  gmon_inputs_close (&side->inputs);
}

/* What options say of the program holds for the base only if it is the same.
 */
static struct gmon_files
base_files_of (const struct options *options)
{
  struct gmon_files files
      = options->base_image_path
            ? (struct gmon_files){ .program.image = options->base_image_path }
            : gmon_files_of (options);
  files.profiles = &options->base_profile_paths;
  return files;
}

static struct report_settings
settings_of (const struct options *options)
{
  return (struct report_settings){
    .by_line = options->page.by_line,
    .full_paths = options->page.full_paths,
    .all_lines = options->page.all_lines,
    .shows_assembly = options->shows_assembly,
    .writes_file = options->output != NULL,
    .width = options->has_width ? options->page.width : -1,
    .table_length = options->has_table_length ? options->page.top_lines : -1,
    .fail_above = options->fail_above,
    .cpu_time = options->cpu_time,
    .color = options->color,
    .jobs = options->jobs,
    .symspecs = &options->symspecs,
    .sources = &options->sources
  };
}

bool
model_reports_write (struct command *command)
{
  const struct options *options = command->options;
  const struct report_settings settings = settings_of (options);
  struct writer out;
  struct side side = { 0 }, base = { 0 };
  struct document document = { .out = &out,
                               .settings = &settings,
                               .notes = &command->notes,
                               .error = &command->error };
  bool ok
      = side_open (&side, gmon_files_of (options), &document.subject, command)
        && (options->base_profile_paths.count == 0
            || side_open (&base, base_files_of (options), &document.base,
                          command))
        && command_open_output (command, &out)
        && command_close_output (command, &out,
                                 writers[options->report](&document));
  if (document.found_slowdown)
    command->status = EXIT_SLOWDOWN;
  side_close (&base, &document.base);
  side_close (&side, &document.subject);
  return ok;
}
