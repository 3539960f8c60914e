/* Spend a known CPU time, so that a test knows the truth on any machine.  */

#ifndef SPEND_H
#define SPEND_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* It keeps its own frame and its own name.  */
#define APART __attribute__ ((noipa))

#define CHECK(condition)                                                      \
  ((condition) ? (void)0                                                      \
               : (fprintf (stderr, "failed: %s\n", #condition), exit (99)))

static volatile unsigned long sink;

static inline double
milliseconds_of (clockid_t clock)
{
  struct timespec now;
  clock_gettime (clock, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

struct budget
{
  double end;       /* On the thread's clock.  */
  double next_look; /* On the wall: it cannot be used up before that.  */
};

/* A look at the thread's clock lets the scheduler switch between two ticks. On
   a busy machine, a thread that looked all the time would meet hardly any.  */
static inline int
has_time_left (struct budget *budget)
{
  double now = milliseconds_of (CLOCK_MONOTONIC);
  if (now < budget->next_look)
    return 1;
  double left = budget->end - milliseconds_of (CLOCK_THREAD_CPUTIME_ID);
  budget->next_look = now + left;
  return left > 0;
}

/* Repeat the statement that follows for this much of the thread's time.  */
#define FOR_MILLISECONDS(length)                                              \
  for (struct budget budget                                                   \
       = { milliseconds_of (CLOCK_THREAD_CPUTIME_ID) + (length), 0 };         \
       has_time_left (&budget);)

__attribute__ ((always_inline)) static inline void
spend (double milliseconds)
{
  FOR_MILLISECONDS (milliseconds)
  {
    for (int i = 0; i < 50000; i++)
      sink++;
  }
}

struct scene
{
  const char *name;
  void (*play) (void);
};

/* Play the scene that is called NAME.  */
static inline int
play_scene (const struct scene *scenes, const char *name)
{
  for (; scenes->name; scenes++)
    if (strcmp (scenes->name, name) == 0)
      {
        scenes->play ();
        return 0;
      }
  return 98;
}

#endif
