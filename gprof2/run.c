/* A run's output.  */

#include "gprof2/run.h"

bool
run_open_output (struct run *run, struct writer *out)
{
  if (!run->options->output)
    writer_open_stdout (out);
  else if (!writer_open_file (out, run->options->output, &run->error))
    return false;
  progress_enter (run->progress, "writing the report");
  if (writer_is_terminal (out))
    progress_hide (run->progress);
  return true;
}

bool
run_close_output (struct run *run, struct writer *out, bool ok)
{
  if (ok)
    ok = writer_close (out, &run->error);
  else
    writer_abandon (out);
  progress_enter (run->progress, "releasing memory");
  return ok;
}
