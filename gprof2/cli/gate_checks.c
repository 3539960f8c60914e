/* Refuse to judge what does not fit its program.  */

#include "gprof2/cli/gate_checks.h"

#define NO_VERDICT ", so --fail-above gives no verdict"

/* Less than this can be the end of a short process.  */
#define LEAST_UNSAMPLED_SECONDS 0.1

static bool
is_gated (const struct command *command)
{
  return command->options->fail_above >= 0;
}

/* The files of a run give only counts, which are not judged.  */
bool
gate_check_profiles (const struct gmon_inputs *inputs, struct command *command)
{
  const input_vector *files = &inputs->files->gmon_files;
  if (!is_gated (command) || !inputs->is_mismatched || inputs->files->is_run)
    return true;
  return error_set (
      &command->error,
      "%s: does not fit %s" NO_VERDICT "; name the build that wrote it",
      files->count == 1 ? files->items[0].name : "one of the profiles",
      inputs->program->image->path);
}

bool
gate_check_run (const struct recording *recording, struct command *command)
{
  return !is_gated (command) || recording->samples.count > 0
         || error_set (&command->error, "%s: was not sampled" NO_VERDICT,
                       command->options->command.items[0]);
}

/* Chosen functions can be judged beside unsampled processes, but the whole
   cannot.  */
bool
gate_check_coverage (const struct recording *recording,
                     struct command *command)
{
  if (!is_gated (command) || command->options->chosen_totals.count > 0)
    return true;
  struct run_times times = recording_run_times (recording);
  return times.unsampled < LEAST_UNSAMPLED_SECONDS
         || times.unsampled <= times.measured / 2
         || error_set (&command->error,
                       "%s: %.2f of its %.2f CPU seconds are in no "
                       "sample" NO_VERDICT "; -pSPEC judges a sampled part",
                       recording->runs.items[0].path, times.unsampled,
                       times.measured);
}

/* The whole can be judged without one of the user's objects, but a function
   cannot.  */
static const char *
fault_of (const struct found_file *found, bool needs_names)
{
  if (found->module->kind != MODULE_OWN)
    return NULL;
  switch (found->finding)
    {
    case FINDING_OTHER_BUILD:
      return "does not fit";
    case FINDING_MISSING:
    case FINDING_DELETED:
      return needs_names ? "needs the missing" : NULL;
    case FINDING_UNREADABLE:
      return needs_names ? "needs the unreadable" : NULL;
    case FINDING_UNSURE:
      return needs_names ? "may not fit" : NULL;
    default:
      return NULL;
    }
}

bool
gate_check_objects (const struct binding *binding, struct command *command)
{
  const struct recording *recording = binding->recording;
  bool needs_names = command->options->chosen_totals.count > 0;
  for (size_t i = 0; is_gated (command) && i < recording->locations.count; i++)
    {
      uint32_t id = recording->locations.items[i].file;
      const struct mapped_file *file = &recording->files.items[id];
      const char *fault
          = fault_of (&binding->by_file.items[id].found, needs_names);
      if (fault)
        return error_set (
            &command->error,
            "%s: %s %s" NO_VERDICT
            "; keep the build that ran, or ~/.debug, with the recording",
            recording->runs.items[file->run].path, fault, file->path);
    }
  return true;
}
