/* Spread independent tasks over threads.  */

#include "lib/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

/* glibc reserves up to 136 MB for a thread's stack and heap.  */
#define ADDRESS_SPACE_PER_JOB ((uint64_t)512 << 20)

struct batch
{
  parallel_task_fn *task;
  void *context;
  size_t count;
  atomic_size_t next;
};

struct worker
{
  struct batch *batch;
  unsigned number;
  pthread_t thread;
};

static void *
work (void *argument)
{
  const struct worker *worker = argument;
  struct batch *batch = worker->batch;
  for (size_t task;
       (task = atomic_fetch_add (&batch->next, 1)) < batch->count;)
    batch->task (batch->context, worker->number, task);
  return NULL;
}

void
parallel_run (unsigned jobs, size_t count, parallel_task_fn *task,
              void *context)
{
  struct batch batch = { task, context, count, 0 };
  struct worker workers[PARALLEL_MOST_JOBS];
  unsigned started = 1;
  /* If the system refuses a thread, the others take its share.  */
  for (; started < min_u64 (min_u64 (jobs, count), PARALLEL_MOST_JOBS);
       started++)
    {
      workers[started] = (struct worker){ .batch = &batch, .number = started };
      if (pthread_create (&workers[started].thread, NULL, work,
                          &workers[started])
          != 0)
        break;
    }
  workers[0] = (struct worker){ .batch = &batch };
  work (&workers[0]);
  for (unsigned i = 1; i < started; i++)
    pthread_join (workers[i].thread, NULL);
}

static void
run_errand (void *context, unsigned worker, size_t task)
{
  const struct errand *errands = context;
  errands[task].run (errands[task].context);
  (void)worker;
}

void
parallel_both (unsigned jobs, struct errand first, struct errand second)
{
  struct errand errands[] = { first, second };
  parallel_run (jobs, ARRAY_SIZE (errands), run_errand, errands);
}

unsigned
parallel_processors (void)
{
  long count;
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity (0, sizeof allowed, &allowed) == 0)
    count = CPU_COUNT (&allowed);
  else
#endif
    count = sysconf (_SC_NPROCESSORS_ONLN);
  struct rlimit space;
  if (getrlimit (RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY
      && space.rlim_cur / ADDRESS_SPACE_PER_JOB < (uint64_t)count)
    count = (long)(space.rlim_cur / ADDRESS_SPACE_PER_JOB);
  return count < 1 ? 1
                   : (unsigned)min_u64 ((uint64_t)count, PARALLEL_MOST_JOBS);
}
