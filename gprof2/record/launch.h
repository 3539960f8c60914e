/* Start a program with the sampler in it, and stand in for it until it ends.
 */

#ifndef GPROF2_RECORD_LAUNCH_H
#define GPROF2_RECORD_LAUNCH_H

#include "lib/diagnostics.h"

#include <signal.h>
#include <time.h>

/* Holds the signals that are meant for the program, over any number of runs.
 */
struct launcher
{
  sigset_t held, old_mask;
  struct sigaction old_child_action;
  bool ignores_file_limit;
  int stop_signal; /* The first that asked for an end, or zero.  */

  /* Of the latest run.  */
  pid_t pid;
  struct timespec started;
  int status; /* As wait gives it.  */
  double cpu_seconds, wall_seconds;
};

/* IGNORES_FILE_LIMIT says whether gprof2 was started with SIGXFSZ ignored.  No
   other thread may take signals until launcher_close.  */
void launcher_open (struct launcher *launcher, bool ignores_file_limit);

/* Run COMMAND, a list that ends in NULL, with the library SAMPLER preloaded
   and writing to CHANNEL_ID.  */
bool launcher_start (struct launcher *launcher, const char *const *command,
                     const char *sampler, int channel_id, struct error *error);

/* Wait for at most SECONDS, less than one, and return whether it has ended. */
bool launcher_wait (struct launcher *launcher, double seconds);

void launcher_close (struct launcher *launcher);

#endif
