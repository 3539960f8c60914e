/* Show progress from a timer's signal, which takes no thread.  */

#include "gprof2/cli/progress.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
#define MOST_STAGE_BYTES 40

/* SIGALRM may be how a caller limits our time.  */
#define TICK SIGRTMIN

struct progress
{
  bool traces, has_timer;
  struct timespec entered;
  timer_t timer;
  struct sigaction old_action;
  _Atomic (const char *) stage;
  atomic_uint seconds;
};

/* printf may not be called from a signal handler.  */
static char *
put_number (char *out, unsigned number)
{
  unsigned place = 1;
  while (number / place >= 10)
    place *= 10;
  for (; place > 0; place /= 10)
    *out++ = (char)('0' + number / place % 10);
  return out;
}

static void
show (int signal, siginfo_t *info, void *context)
{
  (void)signal;
  (void)context;
  if (info->si_code != SI_TIMER)
    return;
  struct progress *progress = info->si_value.sival_ptr;
  const char *stage = progress->stage;
  int old_errno = errno;
  char line[MOST_STAGE_BYTES + sizeof CLEAR_LINE PACKAGE ": ... 4294967295 s"];
  char *end = stpcpy (line, CLEAR_LINE PACKAGE ": ");
  end = stpncpy (end, stage, strnlen (stage, MOST_STAGE_BYTES));
  end = put_number (stpcpy (end, "... "), ++progress->seconds);
  end = stpcpy (end, " s");
  if (write (STDERR_FILENO, line, (size_t)(end - line)) < 0)
    errno = old_errno;
}

static void
start_timer (struct progress *progress)
{
  const struct sigaction action
      = { .sa_sigaction = show, .sa_flags = SA_SIGINFO | SA_RESTART };
  const struct itimerspec each_second = { { .tv_sec = 1 }, { .tv_sec = 1 } };
  struct sigevent event = { .sigev_notify = SIGEV_SIGNAL,
                            .sigev_signo = TICK,
                            .sigev_value.sival_ptr = progress };
  progress->has_timer
      = timer_create (CLOCK_MONOTONIC, &event, &progress->timer) == 0;
  if (!progress->has_timer)
    return;
  sigaction (TICK, &action, &progress->old_action);
  timer_settime (progress->timer, 0, &each_second, NULL);
}

struct progress *
progress_new (bool traces)
{
  struct progress *progress = XNEW (struct progress);
  *progress = (struct progress){ .traces = traces, .stage = "starting" };
  clock_gettime (CLOCK_MONOTONIC, &progress->entered);
  if (!traces && isatty (STDERR_FILENO))
    start_timer (progress);
  return progress;
}

void
progress_enter (struct progress *progress, const char *stage)
{
  const char *last = atomic_exchange (&progress->stage, stage);
  if (!progress->traces)
    return;
  struct timespec before = progress->entered, *now = &progress->entered;
  clock_gettime (CLOCK_MONOTONIC, now);
  fprintf (stderr, PACKAGE ": %8.1f ms %s\n",
           (double)(now->tv_sec - before.tv_sec) * 1e3
               + (double)(now->tv_nsec - before.tv_nsec) / 1e6,
           last);
}

void
progress_hide (struct progress *progress)
{
  if (!progress->has_timer)
    return;
  progress->has_timer = false;
  timer_delete (progress->timer);
  /* Ignoring a signal discards it if it is pending.  */
  sigaction (TICK, &(struct sigaction){ .sa_handler = SIG_IGN }, NULL);
  sigaction (TICK, &progress->old_action, NULL);
  if (progress->seconds > 0)
    fputs (CLEAR_LINE, stderr);
}

void
progress_free (struct progress *progress)
{
  progress_enter (progress, "finishing");
  progress_hide (progress);
  free (progress);
}
