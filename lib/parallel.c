/* Spread independent tasks over threads.  */

#include "lib/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* glibc reserves up to 136 MB for a thread's stack and heap.  */
#define ADDRESS_SPACE_PER_JOB ((uint64_t)512 << 20)

/* What each thread of a crew does.  The caller's is WORKER zero.  */
typedef void duty_fn (void *context, unsigned worker);

struct worker
{
  duty_fn *duty;
  void *context;
  unsigned number;
  pthread_t thread;
};

struct batch
{
  parallel_task_fn *task;
  void *context;
  size_t count;
  struct errand beside;
  atomic_size_t next;
};

struct assembly
{
  struct assembly_line line;
  pthread_mutex_t lock; /* Guards what follows.  */
  pthread_cond_t vacancy, readiness;
  bool *is_made; /* By slot.  */
  size_t started, delivered;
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

/* Signals from outside go to the first thread alone, so that it can put them
   off.  A profiler's ticks belong to whichever thread runs.  */
static bool
start_thread (pthread_t *thread, void *(*run) (void *), void *argument)
{
  sigset_t others, old;
  sigfillset (&others);
  sigdelset (&others, SIGPROF);
  sigdelset (&others, SIGSEGV);
  sigdelset (&others, SIGBUS);
  pthread_sigmask (SIG_BLOCK, &others, &old);
  bool is_started = pthread_create (thread, NULL, run, argument) == 0;
  pthread_sigmask (SIG_SETMASK, &old, NULL);
  if (is_started)
    move_off_this_processor (*thread);
  return is_started;
}

static void *
work (void *argument)
{
  const struct worker *worker = argument;
  worker->duty (worker->context, worker->number);
  return NULL;
}

/* The system may refuse a thread, so DUTY must share out its own work.  */
static void
run_crew (size_t size, duty_fn *duty, void *context)
{
  struct worker workers[PARALLEL_MOST_JOBS];
  unsigned started = 1;
  for (; started < min_u64 (size, PARALLEL_MOST_JOBS); started++)
    {
      workers[started] = (struct worker){ .duty = duty,
                                          .context = context,
                                          .number = started };
      if (!start_thread (&workers[started].thread, work, &workers[started]))
        break;
    }
  duty (context, 0);
  for (unsigned i = 1; i < started; i++)
    pthread_join (workers[i].thread, NULL);
}

static void
take_tasks (void *context, unsigned worker)
{
  struct batch *batch = context;
  if (worker == 0)
    errand_run (batch->beside);
  for (size_t task;
       (task = atomic_fetch_add (&batch->next, 1)) < batch->count;)
    batch->task (batch->context, worker, task);
}

static void
run_errand (void *context, unsigned worker, size_t task)
{
  const struct errand *errands = context;
  errand_run (errands[task]);
  (void)worker;
}

void
parallel_run_beside (unsigned jobs, size_t count, parallel_task_fn *task,
                     void *context, struct errand beside)
{
  run_crew (min_u64 (jobs, count + (beside.run != NULL)), take_tasks,
            &(struct batch){ task, context, count, beside, 0 });
}

void
parallel_run (unsigned jobs, size_t count, parallel_task_fn *task,
              void *context)
{
  parallel_run_beside (jobs, count, task, context, (struct errand){ 0 });
}

void
parallel_each (unsigned jobs, const struct errand *errands, size_t count)
{
  while (count > 0 && !errands[count - 1].run)
    count--;
  parallel_run (jobs, count, run_errand, (void *)errands);
}

/* These two say whether they found anything to do.  They hold the lock on
   entry and on return, but not while they do it.  */

static bool
make_next_part (struct assembly *assembly)
{
  const struct assembly_line *line = &assembly->line;
  size_t part = assembly->started;
  if (part == line->parts || part == assembly->delivered + line->slots)
    return false;
  assembly->started++;
  pthread_mutex_unlock (&assembly->lock);
  line->make (line->context, part % line->slots, part);
  pthread_mutex_lock (&assembly->lock);
  assembly->is_made[part % line->slots] = true;
  pthread_cond_signal (&assembly->readiness);
  return true;
}

static bool
deliver_next_part (struct assembly *assembly)
{
  const struct assembly_line *line = &assembly->line;
  size_t slot = assembly->delivered % line->slots;
  if (!assembly->is_made[slot])
    return false;
  pthread_mutex_unlock (&assembly->lock);
  line->deliver (line->context, slot);
  pthread_mutex_lock (&assembly->lock);
  assembly->is_made[slot] = false;
  assembly->delivered++;
  pthread_cond_broadcast (&assembly->vacancy);
  return true;
}

static void
assemble (void *context, unsigned worker)
{
  struct assembly *assembly = context;
  pthread_mutex_lock (&assembly->lock);
  if (worker == 0)
    {
      while (assembly->delivered < assembly->line.parts)
        if (!deliver_next_part (assembly) && !make_next_part (assembly))
          pthread_cond_wait (&assembly->readiness, &assembly->lock);
    }
  else
    while (assembly->started < assembly->line.parts)
      if (!make_next_part (assembly))
        pthread_cond_wait (&assembly->vacancy, &assembly->lock);
  pthread_mutex_unlock (&assembly->lock);
}

void
parallel_in_order (unsigned jobs, struct assembly_line line)
{
  struct assembly assembly
      = { .line = line, .is_made = XCNEWVEC (bool, line.slots) };
  pthread_mutex_init (&assembly.lock, NULL);
  pthread_cond_init (&assembly.vacancy, NULL);
  pthread_cond_init (&assembly.readiness, NULL);
  run_crew (min_u64 (jobs, line.parts), assemble, &assembly);
  pthread_cond_destroy (&assembly.readiness);
  pthread_cond_destroy (&assembly.vacancy);
  pthread_mutex_destroy (&assembly.lock);
  free (assembly.is_made);
}

static void *
run_in_background (void *argument)
{
  struct background *background = argument;
  errand_run (background->errand);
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
