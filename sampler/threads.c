/* Stand in front of the functions that make threads.  */

#include "sampler/threads.h"

#include "sampler/next.h"
#include "sampler/objects.h"
#include "sampler/outbox.h"
#include "sampler/signal_stack.h"
#include "sampler/ticks.h"

#include <pthread.h>
#include <threads.h>

/* libc's frames above a start routine fit in this, and its record of the
   thread, which lies above those, is larger.  */
#define OUTER_FRAME_BYTES 1024

/* Waits in the new thread's signal stack.  */
struct errand
{
  any_function *routine;
  void *argument;
};

/* Its destructor runs however a thread ends.  */
static pthread_key_t end_key;

/* This key is older than the program's, so its destructor runs before theirs.
   To have those sampled, it sets itself again and waits for the next round. */
static void
end_thread (void *round)
{
  static const char last_round = 0;
  if (round != &last_round && pthread_setspecific (end_key, &last_round) == 0)
    return;
  ticks_stop ();
  ticks_send_rest ();
  signal_stack_drop ();
}

static void
sample_thread (void *signal_stack, uintptr_t stack_top)
{
  signal_stack_use (signal_stack);
  pthread_setspecific (end_key, &end_key);
  ticks_start (stack_top);
}

void
threads_start (uintptr_t stack_top)
{
  pthread_key_create (&end_key, end_thread);
  sample_thread (signal_stack_new (), stack_top);
}

static struct errand
begin_thread (void *signal_stack)
{
  struct errand errand = *(struct errand *)signal_stack;
  int saved_errno = errno;
  outbox_begin_thread (objects_kin ((uintptr_t)errand.routine));
  sample_thread (signal_stack,
                 (uintptr_t)__builtin_frame_address (0) + OUTER_FRAME_BYTES);
  errno = saved_errno;
  return errand;
}

static void *
run_posix_thread (void *signal_stack)
{
  struct errand errand = begin_thread (signal_stack);
  return ((void *(*)(void *))errand.routine) (errand.argument);
}

static int
run_iso_thread (void *signal_stack)
{
  struct errand errand = begin_thread (signal_stack);
  return ((thrd_start_t)errand.routine) (errand.argument);
}

/* NULL if the thread cannot be sampled.  */
static struct errand *
errand_new (any_function *routine, void *argument)
{
  struct errand *errand = outbox_channel () ? signal_stack_new () : NULL;
  if (errand)
    *errand = (struct errand){ routine, argument };
  return errand;
}

INTERPOSED int
pthread_create (pthread_t *restrict thread,
                const pthread_attr_t *restrict attributes,
                void *(*routine) (void *), void *restrict argument)
{
  struct errand *errand = errand_new ((any_function *)routine, argument);
  int result = NEXT (NEXT_PTHREAD_CREATE, pthread_create) (
      thread, attributes, errand ? run_posix_thread : routine,
      errand ? errand : argument);
  if (errand && result != 0)
    signal_stack_free (errand);
  return result;
}

INTERPOSED int
thrd_create (thrd_t *thread, thrd_start_t routine, void *argument)
{
  struct errand *errand = errand_new ((any_function *)routine, argument);
  int result = NEXT (NEXT_THRD_CREATE, thrd_create) (
      thread, errand ? run_iso_thread : routine, errand ? errand : argument);
  if (errand && result != thrd_success)
    signal_stack_free (errand);
  return result;
}
