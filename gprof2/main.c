/* gprof2: show where a program built with -pg spent its time.  */

#include "gprof2/cli/option_table.h"
#include "gprof2/run.h"

#include <signal.h>
#include <stdio.h>

static bool
perform (struct run *run)
{
  const struct options *options = run->options;
  if (options->action == ACTION_REPORT)
    {
      run->progress = progress_new (options->traces);
      bool ok = options->report == REPORT_CLASSIC ? run_classic (run)
                                                  : run_report (run);
      progress_free (run->progress);
      return ok;
    }
  struct writer out;
  writer_open_stdout (&out);
  if (options->action == ACTION_HELP)
    write_help (&out);
  else
    write_version (&out);
  return writer_close (&out, &run->error);
}

int
main (int argc, char **argv)
{
  struct options options;
  struct run run = { .options = &options };
  xmalloc_set_program_name (PACKAGE);
  /* A file size limit then fails the write, which leaves the old file.  */
  signal (SIGXFSZ, SIG_IGN);

  bool ok = options_parse (&options, argc, argv, &run.error) && perform (&run);
  for (size_t i = 0; i < run.notes.lines.count && !options.no_notes; i++)
    fprintf (stderr, PACKAGE ": note: %s\n", run.notes.lines.items[i]);
  if (!ok)
    fprintf (stderr, PACKAGE ": %s\n", run.error.message);

  notes_free (&run.notes);
  error_free (&run.error);
  options_free (&options);
  return ok ? run.status : EXIT_FAILURE;
}
