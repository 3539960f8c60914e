/* gprof2: show where a program built with -pg spent its time.  */

#include "gprof2/cli/option_table.h"
#include "gprof2/cli/command.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

/* More than a line report needs; what is not touched costs nothing.  */
#define HEAP_PER_PROGRAM_BYTE 10

static void
tune_heap (const struct options *options)
{
  struct stat status;
  if (stat (options->image_path, &status) == 0)
    heap_expect (HEAP_PER_PROGRAM_BYTE * (size_t)status.st_size);
}

static bool
perform (struct command *command)
{
  const struct options *options = command->options;
  if (options->action == ACTION_REPORT)
    {
      tune_heap (options);
      command->progress = progress_new (options->traces);
      command->modules = (struct modules){ .jobs = options->jobs,
                                           .notes = &command->notes };
      bool ok = options->report == REPORT_CLASSIC
                    ? classic_reports_write (command)
                    : model_reports_write (command);
      modules_free (&command->modules);
      progress_free (command->progress);
      return ok;
    }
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
  signal (SIGXFSZ, SIG_IGN);

  bool ok = options_parse (&options, argc, argv, &command.error)
            && perform (&command);
  for (size_t i = 0; i < command.notes.lines.count && !options.no_notes; i++)
    fprintf (stderr, PACKAGE ": note: %s\n", command.notes.lines.items[i]);
  if (!ok)
    fprintf (stderr, PACKAGE ": %s\n", command.error.message);

  notes_free (&command.notes);
  error_free (&command.error);
  options_free (&options);
  return ok ? command.status : EXIT_FAILURE;
}
