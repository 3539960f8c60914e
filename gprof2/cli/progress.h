/* Tell standard error what a long run is doing.  */

#ifndef GPROF2_CLI_PROGRESS_H
#define GPROF2_CLI_PROGRESS_H

#include "lib/base.h"

/* If standard error is a terminal, the stage is shown there from the first
   second on.  With TRACES, each stage's time is printed instead.  */
struct progress *progress_new (bool traces);

/* STAGE must outlive PROGRESS.  */
void progress_enter (struct progress *progress, const char *stage);

/* Show nothing from now on, since another program writes to the terminal.  */
void progress_hide (struct progress *progress);

void progress_free (struct progress *progress);

#endif
