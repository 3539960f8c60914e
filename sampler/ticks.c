/* Take a sample at each tick of a thread's CPU timer.

   The signal is the one that glibc keeps for cancelling threads.  Through libc
   a program can neither block it, catch it nor wait for it, so all of its own
   signals, handlers and masks stay exactly as it sets them.  */

#include "sampler/ticks.h"

#include "sampler/next.h"
#include "sampler/objects.h"
#include "sampler/outbox.h"
#include "sampler/peek.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <ucontext.h>

#define TICK_SIGNAL 32

/* The kernel looks at a CPU timer once a tick, which is at least this.  */
#define INTERVAL_NANOSECONDS 1000000

/* A stack pointer further below the top is on a coroutine's stack or a signal
   handler's, whose end is unknown.  */
#define DEEPEST_STACK_BYTES ((uintptr_t)64 << 20)
#define UNKNOWN_STACK_BYTES ((size_t)60 << 10)

/* A leaf may keep saved registers this far below the stack pointer.  */
#define RED_ZONE_BYTES 128

typedef void handler_fn (int number, siginfo_t *info, void *context);

/* What rt_sigaction takes.  libc's sigaction refuses TICK_SIGNAL.  */
struct kernel_action
{
  handler_fn *handler;
  unsigned long flags;
  void (*restorer) (void);
  uint64_t mask;
};

static handler_fn *_Atomic libc_handler;

static PER_THREAD struct
{
  uintptr_t stack_top;
  int timer;
  bool has_timer;
} thread;

/* Fill REGISTERS, set *SP, and return the program counter.  */
static uint64_t
read_registers (const mcontext_t *machine, uint64_t *registers, uintptr_t *sp)
{
#if defined __x86_64__
  static const uint8_t by_dwarf[]
      = { REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI,
          REG_RBP, REG_RSP, REG_R8,  REG_R9,  REG_R10, REG_R11,
          REG_R12, REG_R13, REG_R14, REG_R15 };
  for (size_t i = 0; i < sizeof by_dwarf; i++)
    registers[i] = (uint64_t)machine->gregs[by_dwarf[i]];
  *sp = (uintptr_t)machine->gregs[REG_RSP];
  return (uint64_t)machine->gregs[REG_RIP];
#elif defined __aarch64__
  for (size_t i = 0; i < 31; i++)
    registers[i] = machine->regs[i];
  registers[31] = machine->sp;
  *sp = machine->sp;
  return machine->pc;
#endif
}

static void
swap_action (int number, const struct kernel_action *action,
             struct kernel_action *old)
{
  syscall (SYS_rt_sigaction, number, action, old, sizeof action->mask);
}

/* If MACHINE is at the first instruction of a signal's handler, return what
   that signal interrupted; otherwise NULL.  */
static const mcontext_t *
beneath_handler (const mcontext_t *machine)
{
#if defined __x86_64__
  uintptr_t pc = (uintptr_t)machine->gregs[REG_RIP],
            number = (uintptr_t)machine->gregs[REG_RDI],
            context = (uintptr_t)machine->gregs[REG_RDX],
            expected = (uintptr_t)machine->gregs[REG_RSP] + sizeof (void *);
#elif defined __aarch64__
  uintptr_t pc = machine->pc, number = machine->regs[0],
            context = machine->regs[2],
            expected = machine->sp + sizeof (siginfo_t);
#endif
  struct kernel_action action = { 0 };
  if (context != expected)
    return NULL;
  swap_action ((int)number, NULL, &action);
  return (uintptr_t)action.handler == pc
             ? &((const ucontext_t *)context)->uc_mcontext
             : NULL;
}

/* Signals that are due together are stacked, with the tick on top.  Its time
   was not spent in handlers that have yet to begin.  */
static const mcontext_t *
running_code (const mcontext_t *machine)
{
  for (const mcontext_t *older; (older = beneath_handler (machine));)
    machine = older;
  return machine;
}

static bool
send_sample (const mcontext_t *machine)
{
  struct sample_body head = { 0 }, *body;
  uintptr_t sp;
  uint64_t pc = read_registers (machine, head.registers, &sp);
  head.stack_address = sp % PAGE_BYTES < RED_ZONE_BYTES ? sp & -PAGE_BYTES
                                                        : sp - RED_ZONE_BYTES;
  size_t size = thread.stack_top - head.stack_address;
  if (size > DEEPEST_STACK_BYTES)
    size = UNKNOWN_STACK_BYTES;

  struct draft draft;
  if (!objects_announce ()
      || !outbox_claim (&draft, MESSAGE_SAMPLE, sizeof head,
                        sizeof head + size))
    return false;
  if (size > draft.room - sizeof head)
    size = draft.room - sizeof head;
  body = draft.body;
  *body = head;
  draft.message->address = pc;
  outbox_charge (draft.message);
  outbox_send (&draft,
               sizeof head + peek (body->stack, head.stack_address, size));
  return true;
}

static void
on_signal (int number, siginfo_t *info, void *context)
{
  const ucontext_t *interrupted = context;
  if (info->si_code != SI_TIMER)
    {
      /* A cancellation, from which libc may not return.  */
      syscall (SYS_rt_sigprocmask, SIG_SETMASK, &interrupted->uc_sigmask, NULL,
               sizeof (uint64_t));
      if (libc_handler)
        libc_handler (number, info, context);
      return;
    }
  int saved_errno = errno;
  struct channel *channel = outbox_channel ();
  if (!channel)
    ticks_stop ();
  else if (!send_sample (running_code (&interrupted->uc_mcontext)))
    {
      outbox_charge (NULL);
      channel->lost_samples++;
    }
  errno = saved_errno;
}

/* Only libc knows the code that returns from a handler, so it is made to
   install ours for another signal, for a moment.  */
static struct kernel_action
action_from_libc (void)
{
  const struct sigaction wanted
      = { .sa_handler = SIG_DFL,
          .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK };
  struct kernel_action old, made;
  extern int __sigaction (int, const struct sigaction *, struct sigaction *);
  swap_action (SIGSTKFLT, NULL, &old);
  __sigaction (SIGSTKFLT, &wanted, NULL);
  swap_action (SIGSTKFLT, &old, &made);
  made.handler = on_signal;
  made.mask = UINT64_MAX;
  return made;
}

void
ticks_claim_signal (void)
{
  static struct kernel_action ours;
  struct kernel_action current;
  if (!ours.handler)
    ours = action_from_libc ();
  swap_action (TICK_SIGNAL, NULL, &current);
  if (current.handler == on_signal)
    return;
  if (current.flags & SA_SIGINFO)
    libc_handler = current.handler;
  swap_action (TICK_SIGNAL, &ours, NULL);
}

/* libc installs its handler at the first cancellation.  */
INTERPOSED int
pthread_cancel (pthread_t target)
{
  int result = NEXT (NEXT_PTHREAD_CANCEL, pthread_cancel) (target);
  if (outbox_channel ())
    ticks_claim_signal ();
  return result;
}

/* The first tick counts, however young the thread is.  */
void
ticks_restart (void)
{
  const uint64_t tick = (uint64_t)1 << (TICK_SIGNAL - 1);
  const struct itimerspec period
      = { .it_value.tv_nsec = 1, .it_interval.tv_nsec = INTERVAL_NANOSECONDS };
  struct sigevent event
      = { .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TICK_SIGNAL };
  struct channel *channel = outbox_channel ();
  event._sigev_un._tid = (pid_t)syscall (SYS_gettid);
  syscall (SYS_rt_sigprocmask, SIG_UNBLOCK, &tick, NULL, sizeof tick);
  thread.has_timer = syscall (SYS_timer_create, CLOCK_THREAD_CPUTIME_ID,
                              &event, &thread.timer)
                     == 0;
  if (thread.has_timer)
    syscall (SYS_timer_settime, thread.timer, 0, &period, NULL);
  else if (channel)
    channel->untimed_threads++;
}

void
ticks_start (uintptr_t stack_top)
{
  thread.stack_top = stack_top;
  ticks_restart ();
}

void
ticks_stop (void)
{
  bool had_timer = thread.has_timer;
  thread.has_timer = false;
  if (had_timer && outbox_knows_thread ())
    syscall (SYS_timer_delete, thread.timer);
}

void
ticks_send_rest (void)
{
  struct draft draft;
  if (!outbox_knows_thread () || !outbox_claim (&draft, MESSAGE_REST, 0, 0))
    return;
  outbox_charge (draft.message);
  outbox_send (&draft, 0);
}
