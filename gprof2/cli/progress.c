/* Show progress, from a thread that sleeps until there is cause.  */

#include "gprof2/cli/progress.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

struct progress
{
  bool traces, has_thread;
  struct timespec entered;
  pthread_t thread;
  pthread_mutex_t lock; /* Guards what follows.  */
  pthread_cond_t hiding;
  const char *stage;
  bool is_hidden;
};

static void *
show (void *argument)
{
  struct progress *progress = argument;
  struct timespec deadline;
  unsigned seconds = 0;
  clock_gettime (CLOCK_REALTIME, &deadline);
  deadline.tv_sec++;
  pthread_mutex_lock (&progress->lock);
  while (!progress->is_hidden)
    if (pthread_cond_timedwait (&progress->hiding, &progress->lock, &deadline)
        == ETIMEDOUT)
      {
        fprintf (stderr, CLEAR_LINE PACKAGE ": %s... %u s", progress->stage,
                 ++seconds);
        deadline.tv_sec++;
      }
  pthread_mutex_unlock (&progress->lock);
  if (seconds > 0)
    fputs (CLEAR_LINE, stderr);
  return NULL;
}

struct progress *
progress_new (bool traces)
{
  struct progress *progress = XNEW (struct progress);
  *progress = (struct progress){ .traces = traces, .stage = "starting" };
  pthread_mutex_init (&progress->lock, NULL);
  pthread_cond_init (&progress->hiding, NULL);
  clock_gettime (CLOCK_MONOTONIC, &progress->entered);
  if (traces || !isatty (STDERR_FILENO))
    return progress;

  /* Signals must reach the main thread, which knows when to defer them.  */
  sigset_t all, old;
  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, &old);
  progress->has_thread
      = pthread_create (&progress->thread, NULL, show, progress) == 0;
  pthread_sigmask (SIG_SETMASK, &old, NULL);
  return progress;
}

void
progress_enter (struct progress *progress, const char *stage)
{
  if (progress->traces)
    {
      struct timespec before = progress->entered, *now = &progress->entered;
      clock_gettime (CLOCK_MONOTONIC, now);
      fprintf (stderr, PACKAGE ": %8.1f ms %s\n",
               (double)(now->tv_sec - before.tv_sec) * 1e3
                   + (double)(now->tv_nsec - before.tv_nsec) / 1e6,
               progress->stage);
    }
  pthread_mutex_lock (&progress->lock);
  progress->stage = stage;
  pthread_mutex_unlock (&progress->lock);
}

void
progress_hide (struct progress *progress)
{
  if (!progress->has_thread)
    return;
  pthread_mutex_lock (&progress->lock);
  progress->is_hidden = true;
  pthread_cond_signal (&progress->hiding);
  pthread_mutex_unlock (&progress->lock);
  pthread_join (progress->thread, NULL);
  progress->has_thread = false;
}

void
progress_free (struct progress *progress)
{
  progress_enter (progress, "finishing");
  progress_hide (progress);
  pthread_cond_destroy (&progress->hiding);
  pthread_mutex_destroy (&progress->lock);
  free (progress);
}
