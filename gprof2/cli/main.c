/* gprof2: show where a program spent its time.  */

#include "gprof2/cli/classic_reports.h"
#include "gprof2/cli/model_reports.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

/* More than a line report needs; what is not touched costs nothing.  */
#define HEAP_PER_PROGRAM_BYTE 10

static void
tune_heap (const char *program, unsigned jobs)
{
  struct stat status;
  if (program && stat (program, &status) == 0)
    heap_expect (HEAP_PER_PROGRAM_BYTE * (size_t)status.st_size, jobs);
}

static bool
check_inputs (struct command *command)
{
  const struct side_files *subject = &command->subject, *base = &command->base;
  return side_files_check (subject, &command->error)
         && side_files_check (base, &command->error)
         && options_check_inputs (
             command->options,
             subject->gmon_files.count + base->gmon_files.count > 0,
             side_files_have_recording (subject)
                 || side_files_have_recording (base),
             &command->error);
}

static bool
write_report (struct command *command)
{
  if (command->options->report != REPORT_CLASSIC)
    return model_reports_write (command);
  return side_files_have_recording (&command->subject)
             ? model_reports_write_classic (command)
             : classic_reports_write (command);
}

static bool
report (struct command *command)
{
  const struct options *options = command->options;
  command->progress = progress_new (options->traces);
  progress_enter (command->progress, "reading profiles");
  command->subject = side_files_of_subject (options);
  command->base = side_files_of_base (options, &command->subject);
  command->modules
      = (struct modules){ .jobs = options->jobs, .notes = &command->notes };
  tune_heap (command->subject.program.image, options->jobs);
  bool ok = check_inputs (command) && write_report (command);
  modules_free (&command->modules);
  if (command->outcome.status != 0)
    command->status = command->outcome.status;
  record_outcome_free (&command->outcome);
  progress_free (command->progress);
  side_files_close (&command->base);
  side_files_close (&command->subject);
  return ok;
}

static bool
perform (struct command *command)
{
  const struct options *options = command->options;
  if (options->action == ACTION_REPORT)
    return report (command);
  struct writer out;
  writer_open_stdout (&out);
  if (options->action == ACTION_HELP)
    write_help (&out);
  else
    write_version (&out);
  return writer_close (&out, &command->error);
}

int
main (int argc, char **argv)
{
  struct options options;
  struct command command = { .options = &options };
  xmalloc_set_program_name (PACKAGE);
  /* A file size limit then fails the write, which leaves the old file.  */
  command.ignores_file_limit = signal (SIGXFSZ, SIG_IGN) == SIG_IGN;

  bool ok = options_parse (&options, argc, argv, &command.error)
            && perform (&command);
  for (size_t i = 0; i < command.notes.lines.count && !options.no_notes; i++)
    fprintf (stderr, PACKAGE ": note: %s\n", command.notes.lines.items[i]);
  ok = command_deliver_output (&command) && ok;
  if (!ok)
    fprintf (stderr, PACKAGE ": %s\n", command.error.message);

  notes_free (&command.notes);
  error_free (&command.error);
  options_free (&options);
  return ok ? command.status : EXIT_FAILURE;
}
