/* Check the outputs, run the program, and keep what it gave.  */

#include "gprof2/cli/run.h"

#include "gprof2/cli/overwrites.h"
#include "gprof2/program/unwind.h"
#include "gprof2/record/build_id_cache.h"
#include "gprof2/record/save.h"

#include <sys/stat.h>

/* A long run must not be lost to a file that cannot be written.  A pipe is not
   tried, since its reader would take that for the end.  */
static bool
check_output (const char *option, const char *path, struct command *command)
{
  struct stat status;
  struct writer trial;
  if (!path || (stat (path, &status) == 0 && S_ISFIFO (status.st_mode)))
    return true;
  if (!overwrites_check_inputs (option, path, command->options,
                                &command->subject, &command->base,
                                &command->error)
      || !writer_open_file (&trial, path, &command->error))
    return false;
  writer_abandon (&trial);
  return true;
}

static bool
check_outputs (struct command *command)
{
  const char *report = command->options->output,
             *saved = command->options->save_path;
  if (report && saved && overwrites_each_other (report, saved))
    return error_set (&command->error, "%s: is given to both -o and --save",
                      saved);
  return check_output ("-o", report, command)
         && check_output ("--save", saved, command);
}

static bool
save (const struct recording *recording, struct binding *binding,
      struct command *command)
{
  struct writer out;
  progress_enter (command->progress, "saving the recording");
  if (!writer_open_file (&out, command->options->save_path, &command->error))
    return false;
  save_recording (&out, recording);
  if (!writer_close (&out, &command->error))
    return false;
  build_id_cache_fill (binding, &command->notes);
  return true;
}

static struct side_files
files_of_counts (const struct command *command)
{
  const struct record_outcome *outcome = &command->outcome;
  struct side_files files = { .program.image = outcome->counted_program,
                              .program.debug = command->options->debug_path,
                              .is_run = true };
  for (size_t i = 0; i < outcome->count_paths.count; i++)
    VECTOR_APPEND (
        &files.gmon_files,
        (struct profile_input){ .path = outcome->count_paths.items[i],
                                .name = "gmon.out",
                                .descriptor = -1 });
  return files;
}

bool
run_record (struct recording *recording, struct binding *binding,
            struct side_files *counts, struct command *command)
{
  const struct options *options = command->options;
  if (!check_outputs (command))
    return false;
  progress_hide (command->progress);
  progress_enter (command->progress, "running the program");
  struct unwinder *unwinder = unwinder_new (binding);
  const struct record_plan plan
      = { .command = options->command.items,
          .runs = options->repeats,
          .ignores_file_limit = command->ignores_file_limit,
          .unwinding = unwinder_hook (unwinder) };
  bool ok = record_program (recording, &plan, &command->outcome,
                            &command->notes, &command->error);
  unwinder_free (unwinder);
  *counts = files_of_counts (command);
  return ok && (!options->save_path || save (recording, binding, command));
}
