/* A thread has one alternate stack.  Ours is in place unless the program sets
   a roomy one, and the program sees only what it set.  */

#include "sampler/signal_stack.h"

#include <signal.h>
#include <sys/auxv.h>
#include <sys/mman.h>

/* The program's handlers run here too, if they ask for SA_ONSTACK.  */
#define STACK_BYTES ((size_t)256 << 10)

#define HANDLER_BYTES 2048
#define USUAL_FRAME_BYTES 4096
#ifndef AT_MINSIGSTKSZ
#define AT_MINSIGSTKSZ 51
#endif

static PER_THREAD struct
{
  stack_t ours;   /* Its memory is NULL in a thread that is not sampled.  */
  stack_t theirs; /* What the program believes, while ours is in place.  */
} thread;

void *
signal_stack_new (void)
{
  void *memory
      = mmap (NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

void
signal_stack_free (void *memory)
{
  munmap (memory, STACK_BYTES);
}

static int
swap_stack (const stack_t *stack, stack_t *old)
{
  return (int)syscall (SYS_sigaltstack, stack, old);
}

/* A tick may interrupt a handler of the program's, so two frames must fit.  */
static bool
is_roomy (const stack_t *stack)
{
  size_t frame = getauxval (AT_MINSIGSTKSZ);
  return !(stack->ss_flags & SS_DISABLE)
         && stack->ss_size
                >= 2 * (frame ? frame : USUAL_FRAME_BYTES) + HANDLER_BYTES;
}

static void
replace_if_cramped (void)
{
  int saved_errno = errno;
  if (swap_stack (NULL, &thread.theirs) == 0 && !is_roomy (&thread.theirs))
    swap_stack (&thread.ours, NULL);
  errno = saved_errno;
}

void
signal_stack_use (void *memory)
{
  thread.ours = (stack_t){ .ss_sp = memory, .ss_size = STACK_BYTES };
  if (memory)
    replace_if_cramped ();
}

void
signal_stack_drop (void)
{
  const stack_t none = { .ss_flags = SS_DISABLE };
  void *memory = thread.ours.ss_sp;
  stack_t current;
  if (!memory || swap_stack (NULL, &current) != 0
      || (current.ss_sp == memory && swap_stack (&none, NULL) != 0))
    return;
  thread.ours.ss_sp = NULL;
  signal_stack_free (memory);
}

/* No tick may come while a cramped stack is in place.  */
INTERPOSED int
sigaltstack (const stack_t *restrict stack, stack_t *restrict old)
{
  if (!thread.ours.ss_sp)
    return swap_stack (stack, old);
  uint64_t all = UINT64_MAX, mask;
  syscall (SYS_rt_sigprocmask, SIG_SETMASK, &all, &mask, sizeof mask);
  int result = swap_stack (stack, old);
  if (result == 0 && old && old->ss_sp == thread.ours.ss_sp)
    {
      int is_in_use = old->ss_flags & SS_ONSTACK;
      *old = thread.theirs;
      if (!(old->ss_flags & SS_DISABLE))
        old->ss_flags |= is_in_use;
    }
  if (result == 0 && stack)
    replace_if_cramped ();
  syscall (SYS_rt_sigprocmask, SIG_SETMASK, &mask, NULL, sizeof mask);
  return result;
}
