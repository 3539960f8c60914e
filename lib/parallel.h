/* Spread independent tasks over threads.  Those that start here take no signal
   from outside.  */

#ifndef LIB_PARALLEL_H
#define LIB_PARALLEL_H

#include "lib/base.h"

#define PARALLEL_MOST_JOBS 256

/* WORKER is below the number of jobs, and no two running tasks share it.  */
typedef void parallel_task_fn (void *context, unsigned worker, size_t task);

/* Run tasks 0 to COUNT - 1 on up to JOBS threads, this one included, and
   wait for them.  They start in order.  */
void parallel_run (unsigned jobs, size_t count, parallel_task_fn *task,
                   void *context);

/* One of several different things to do at once.  */
struct errand
{
  void (*run) (void *context);
  void *context;
};

/* Do ERRAND on this thread, unless it is zeroed.  */
static inline void
errand_run (struct errand errand)
{
  if (errand.run)
    errand.run (errand.context);
}

/* The same as parallel_run, but this thread does BESIDE first, unless that is
   zeroed.  */
void parallel_run_beside (unsigned jobs, size_t count, parallel_task_fn *task,
                          void *context, struct errand beside);

/* Run those of the COUNT ERRANDS that are not zeroed, together if JOBS allows,
   and wait for them.  None should start threads that JOBS has counted.  */
void parallel_each (unsigned jobs, const struct errand *errands, size_t count);

static inline void
parallel_both (unsigned jobs, struct errand first, struct errand second)
{
  parallel_each (jobs, (const struct errand[]){ first, second }, 2);
}

/* Parts that can be made on any thread, but must be delivered in order.  Part
   N owns slot N % SLOTS from before it is made until it has been delivered. */
struct assembly_line
{
  void (*make) (void *context, size_t slot, size_t part);
  void (*deliver) (void *context, size_t slot); /* On the caller's thread.  */
  void *context;
  size_t parts, slots;
};

/* Make and deliver every part of LINE, on up to JOBS threads.  */
void parallel_in_order (unsigned jobs, struct assembly_line line);

/* Start ERRAND on a thread of its own.  If the system refuses one, it is done
   before this returns.  */
struct background *background_start (struct errand errand);

/* Wait up to MILLISECONDS, and say whether the errand is done.  */
bool background_is_done (struct background *background, unsigned milliseconds);

/* Wait for the errand, and release BACKGROUND, which may be NULL.  */
void background_finish (struct background *background);

/* How many of JOBS are worth starting for WORK, if each needs at least
   LEAST_EACH of it to repay its thread.  */
static inline unsigned
parallel_jobs_for (unsigned jobs, size_t work, size_t least_each)
{
  return (unsigned)max_u64 (1, min_u64 (jobs, work / least_each));
}

/* The number of processors that this process may use, or fewer if its
   address space is limited.  */
unsigned parallel_processors (void);

#endif
