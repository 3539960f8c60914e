/* Spread independent tasks over threads.  */

#include "lib/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>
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

struct assembly
{
  struct assembly_line line;
  pthread_mutex_t lock; /* Guards what follows.  */
  pthread_cond_t vacancy;
  bool *is_made; /* By slot.  */
  bool is_delivering;
  size_t delivered;
};

struct background
{
  struct errand errand;
  pthread_t thread;
  bool has_thread;
  pthread_mutex_t lock; /* Guards what follows.  */
  pthread_cond_t ending;
  bool is_done;
};

/* Linux often queues a new thread behind its creator, for milliseconds, while
   another processor idles.  Barring this one for a moment moves it there.  */
static void
move_off_this_processor (pthread_t thread)
{
#ifdef CPU_COUNT
  cpu_set_t allowed;
  int current = sched_getcpu ();
  if (current < 0 || sched_getaffinity (0, sizeof allowed, &allowed) != 0)
    return;
  cpu_set_t others = allowed;
  CPU_CLR ((size_t)current, &others);
  if (pthread_setaffinity_np (thread, sizeof others, &others) == 0)
    pthread_setaffinity_np (thread, sizeof allowed, &allowed);
#else
  (void)thread;
#endif
}

static bool
start_thread (pthread_t *thread, void *(*run) (void *), void *argument)
{
  if (pthread_create (thread, NULL, run, argument) != 0)
    return false;
  move_off_this_processor (*thread);
  return true;
}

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
      if (!start_thread (&workers[started].thread, work, &workers[started]))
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
  parallel_run (jobs, second.run ? 2 : 1, run_errand, errands);
}

/* The lock is held on entry and on return, but not during a delivery.  */
static void
deliver_made_parts (struct assembly *assembly)
{
  const struct assembly_line *line = &assembly->line;
  assembly->is_delivering = true;
  for (size_t slot;
       assembly->is_made[slot = assembly->delivered % line->slots];)
    {
      pthread_mutex_unlock (&assembly->lock);
      line->deliver (line->context, slot);
      pthread_mutex_lock (&assembly->lock);
      assembly->is_made[slot] = false;
      assembly->delivered++;
      pthread_cond_broadcast (&assembly->vacancy);
    }
  assembly->is_delivering = false;
}

/* Tasks start in order, so the oldest one never waits for a slot.  */
static void
make_part (void *context, unsigned worker, size_t part)
{
  struct assembly *assembly = context;
  const struct assembly_line *line = &assembly->line;
  pthread_mutex_lock (&assembly->lock);
  while (part >= assembly->delivered + line->slots)
    pthread_cond_wait (&assembly->vacancy, &assembly->lock);
  pthread_mutex_unlock (&assembly->lock);

  line->make (line->context, part % line->slots, part);

  pthread_mutex_lock (&assembly->lock);
  assembly->is_made[part % line->slots] = true;
  if (!assembly->is_delivering)
    deliver_made_parts (assembly);
  pthread_mutex_unlock (&assembly->lock);
  (void)worker;
}

void
parallel_in_order (unsigned jobs, struct assembly_line line)
{
  struct assembly assembly
      = { .line = line, .is_made = XCNEWVEC (bool, line.slots) };
  pthread_mutex_init (&assembly.lock, NULL);
  pthread_cond_init (&assembly.vacancy, NULL);
  parallel_run (jobs, line.parts, make_part, &assembly);
  pthread_cond_destroy (&assembly.vacancy);
  pthread_mutex_destroy (&assembly.lock);
  free (assembly.is_made);
}

static void *
run_in_background (void *argument)
{
  struct background *background = argument;
  background->errand.run (background->errand.context);
  pthread_mutex_lock (&background->lock);
  background->is_done = true;
  pthread_cond_signal (&background->ending);
  pthread_mutex_unlock (&background->lock);
  return NULL;
}

struct background *
background_start (struct errand errand)
{
  struct background *background = XCNEW (struct background);
  background->errand = errand;
  pthread_mutex_init (&background->lock, NULL);
  pthread_cond_init (&background->ending, NULL);
  background->has_thread
      = start_thread (&background->thread, run_in_background, background);
  if (!background->has_thread)
    run_in_background (background);
  return background;
}

bool
background_is_done (struct background *background, unsigned milliseconds)
{
  struct timespec deadline;
  clock_gettime (CLOCK_REALTIME, &deadline);
  int64_t nanoseconds = deadline.tv_nsec + (int64_t)milliseconds * 1000000;
  deadline.tv_sec += nanoseconds / 1000000000;
  deadline.tv_nsec = nanoseconds % 1000000000;
  pthread_mutex_lock (&background->lock);
  if (!background->is_done)
    pthread_cond_timedwait (&background->ending, &background->lock, &deadline);
  bool is_done = background->is_done;
  pthread_mutex_unlock (&background->lock);
  return is_done;
}

void
background_finish (struct background *background)
{
  if (!background)
    return;
  if (background->has_thread)
    pthread_join (background->thread, NULL);
  pthread_cond_destroy (&background->ending);
  pthread_mutex_destroy (&background->lock);
  free (background);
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
