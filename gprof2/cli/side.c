/* Turn each kind of input into the recording, and that into the model.  */

#include "gprof2/cli/side.h"

#include "gprof2/cli/gate_checks.h"
#include "gprof2/cli/gmon_inputs.h"
#include "gprof2/cli/run.h"
#include "gprof2/model/model_build.h"
#include "gprof2/placement/gmon_naming.h"
#include "gprof2/placement/gmon_recording.h"
#include "gprof2/profile/filter.h"
#include "gprof2/profile/perf/perf.h"
#include "gprof2/program/unwind.h"

/* Beside a recording, a gmon.out gives its counts alone.  */
static bool
read_gmon_files (struct side *side, const struct side_files *files,
                 struct command *command)
{
  const enum debug_detail detail = command->options->report == REPORT_CLASSIC
                                       ? DEBUG_LINES
                                       : DEBUG_LINES_BEFORE_SCOPES;
  struct gmon_inputs inputs = { 0 };
  bool ok = gmon_inputs_open (&inputs, files, command)
            && gmon_inputs_match (&inputs, &detail, command)
            && gate_check_profiles (&inputs, command);
  if (ok)
    {
      gmon_inputs_prepare_placement (&inputs, command);
      side->binding.program = inputs.program;
      side->is_mismatched = inputs.is_mismatched;
      note_no_lines (gmon_inputs_checks (&inputs, command),
                     inputs.is_mismatched);
      notes_add_all (&side->recording.caveats, &inputs.warnings);
      progress_enter (command->progress, "placing samples and calls");
      gmon_name_functions (inputs.program, &command->modules, &inputs.profile,
                           false);
      if (side_files_have_recording (files))
        gmon_join_calls (&side->recording, inputs.program, &inputs.profile);
      else
        gmon_record (&side->recording, inputs.program, &inputs.profile,
                     inputs.runs, &command->notes);
    }
  gmon_inputs_close (&inputs);
  return ok;
}

static bool
read_recordings (struct side *side, const input_vector *inputs,
                 struct command *command)
{
  struct unwinder *unwinder = unwinder_new (&side->binding);
  bool ok = true;
  progress_enter (command->progress, "reading samples");
  for (size_t i = 0; ok && i < inputs->count; i++)
    ok = perf_read (&side->recording, &inputs->items[i],
                    unwinder_hook (unwinder), &command->notes,
                    &command->error);
  unwinder_free (unwinder);
  return ok;
}

/* The samples stand without the counts.  With them, the files that the
   unwinder has bound are bound again, to the program that was counted.  */
static void
join_counts (struct side *side, const struct side_files *counts,
             struct command *command)
{
  if (read_gmon_files (side, counts, command))
    {
      struct binding fresh = { .modules = &command->modules,
                               .recording = &side->recording,
                               .program = side->binding.program };
      binding_free (&side->binding);
      side->binding = fresh;
      /* The files are the run's own, and go with it.  */
      side->recording.joined_paths.count = 0;
      return;
    }
  notes_add (&command->notes, "%s; the report has no call counts",
             command->error.message);
  error_free (&command->error);
}

static bool
read_run (struct side *side, struct command *command)
{
  struct side_files counts = { 0 };
  bool ok = run_record (&side->recording, &side->binding, &counts, command);
  if (ok && counts.gmon_files.count > 0)
    join_counts (side, &counts, command);
  side_files_close (&counts);
  return ok && gate_check_run (&side->recording, command);
}

static void
note_other_events (const struct recording *recording, struct notes *notes)
{
  notes_add (notes,
             "%s: this report shows one event, %s; --event chooses another, "
             "such as %s",
             VECTOR_LAST (&recording->runs).path,
             recording->events.items[0].name, recording->events.items[1].name);
}

static void
warn_of_missing_stacks (struct recording *recording)
{
  for (size_t i = 0; i < recording->events.count; i++)
    if (recording->events.items[i].lacks_some_stacks)
      notes_add (&recording->run_caveats,
                 "Only some of the recordings of %s have stacks, so the "
                 "totals of callers are too low.  Leave out the others.",
                 recording->events.items[i].name);
}

static bool
choose_samples (struct side *side, bool one_event, struct command *command)
{
  const struct options *options = command->options;
  struct recording *recording = &side->recording;
  bool has_threads = recording->coverage == COVERS_PROCESSES;
  if ((has_threads
       && !filter_threads (recording, &options->threads, &command->error))
      || !filter_events (recording, &options->events, &command->error))
    return false;
  if (one_event && recording->events.count > 1)
    {
      note_other_events (recording, &command->notes);
      filter_first_event (recording);
    }
  if (has_threads && recording->samples.count == 0)
    notes_add (&command->notes, "%s: has no samples%s, so every cost is zero",
               VECTOR_LAST (&recording->runs).path,
               options->threads.count + options->events.count > 0
                   ? " of what was chosen"
                   : "");
  if (has_threads && options->threads.count > 0 && recording->calls.count > 0)
    notes_add (&command->notes, "%s: its call counts are those of all threads",
               recording->joined_paths.count > 0
                   ? recording->joined_paths.items[0]
                   : recording->runs.items[0].path);
  if (recording->joined_paths.count > 0
      && recording->joined_paths.count < recording->runs.count)
    notes_add (&command->notes,
               "%s: the times are of %zu runs; unless the call counts are "
               "too, each call looks too costly",
               recording->joined_paths.items[0], recording->runs.count);
  warn_of_missing_stacks (recording);
  filter_finish (recording);
  return true;
}

bool
side_read (struct side *side, const struct side_files *files, bool one_event,
           struct command *command)
{
  side->binding = (struct binding){ .modules = &command->modules,
                                    .recording = &side->recording };
  if (files->gmon_files.count > 0 && !read_gmon_files (side, files, command))
    return false;
  if (files->program.image && !side->binding.program)
    {
      side->binding.program = modules_open_program (
          &command->modules, files->program, &command->error);
      if (!side->binding.program)
        return false;
    }
  if ((files->recordings.count > 0
       && !read_recordings (side, &files->recordings, command))
      || (files->is_run && !read_run (side, command))
      || !choose_samples (side, one_event, command))
    return false;
  notes_add_all (&side->recording.caveats, &side->recording.run_caveats);
  command_note_warnings (command, &side->recording.run_caveats);
  progress_enter (command->progress, "finding objects");
  side->places = binding_touch_all (&side->binding);
  return gate_check_coverage (&side->recording, command)
         && gate_check_objects (&side->binding, command);
}

bool
side_build (struct side *side, struct command *command)
{
  progress_enter (command->progress, "charging samples and calls");
  side->model = model_new (&side->recording, side->places,
                           side->binding.program, &command->error);
  return side->model != NULL;
}

void
side_close (struct side *side)
{
  model_free (side->model);
  free (side->places);
  binding_free (&side->binding);
  recording_free (&side->recording);
}
