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
cpu_milliseconds (void)
{
  struct timespec now;
  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Repeat the statement that follows for this much of the thread's time.  */
#define FOR_MILLISECONDS(length)                                              \
  for (double end = cpu_milliseconds () + (length); cpu_milliseconds () < end;)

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
