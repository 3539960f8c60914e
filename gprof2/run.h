/* One run of the program: what it was asked, and what it has to say.  */

#ifndef GPROF2_RUN_H
#define GPROF2_RUN_H

#include "gprof2/cli/options.h"
#include "gprof2/cli/progress.h"

#define EXIT_SLOWDOWN 3

struct run
{
  const struct options *options;
  struct progress *progress;
  struct notes notes;
  struct error error;
  int status; /* To exit with, if nothing fails.  */
};

/* Open the file of -o, or standard output.  */
bool run_open_output (struct run *run, struct writer *out);

/* Close OUT, and return whether all went well.  Unless OK, a file is left as
   it was.  */
bool run_close_output (struct run *run, struct writer *out, bool ok);

/* Write the classic reports.  */
bool run_classic (struct run *run);

/* Write the report that --report names.  */
bool run_report (struct run *run);

#endif
