/* Things that a program may do, and that must work as they do without the
   sampler.  Each scene also spends 100 ms in work.  */

#include "spend.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *self;

APART static void
work (void)
{
  spend (100);
}

static void
keep_errno (void)
{
  CHECK (errno == 0);
  errno = EDOM;
  work ();
  CHECK (errno == EDOM);
}

static volatile sig_atomic_t signals_seen;

static void
count_signal (int number)
{
  signals_seen += number == SIGPROF ? 1 : 1000;
}

static void
own_signals (void)
{
  const struct itimerval every_10_ms = { { 0, 10000 }, { 0, 10000 } };
  sigset_t pending;
  for (int number = 1; number <= SIGRTMAX; number++)
    signal (number, count_signal);
  spend (30);
  CHECK (signals_seen == 0);
  setitimer (ITIMER_PROF, &every_10_ms, NULL);
  work ();
  while (signals_seen == 0)
    spend (1);
  CHECK (signals_seen < 1000);
  CHECK (sigpending (&pending) == 0 && sigisemptyset (&pending));
}

static void
show_inheritance (void)
{
  sigset_t mask;
  stack_t stack;
  sigprocmask (SIG_BLOCK, NULL, &mask);
  for (int number = 1; number <= SIGRTMAX; number++)
    {
      struct sigaction action = { .sa_handler = SIG_DFL };
      sigaction (number, NULL, &action);
      printf ("signal %d: %d %d %d\n", number, sigismember (&mask, number),
              action.sa_handler == SIG_DFL, action.sa_handler == SIG_IGN);
    }
  for (int descriptor = 0; descriptor < 100; descriptor++)
    if (fcntl (descriptor, F_GETFD) >= 0)
      printf ("descriptor %d\n", descriptor);
  sigaltstack (NULL, &stack);
  printf ("stack %d %zu\n", stack.ss_flags, stack.ss_size);
  work ();
}

static void
close_everything (void)
{
  const struct rlimit none = { 0, 0 };
  for (int descriptor = 0; descriptor < 1024; descriptor++)
    close (descriptor);
  setrlimit (RLIMIT_NOFILE, &none);
  work ();
}

/* It leaves no room for a signal's frame.  */
static void *
work_at_stack_end (void *low)
{
  char here;
  volatile char filler[&here - (char *)low - 512];
  filler[0] = 0;
  work ();
  return filler[0] ? low : NULL;
}

static void
small_stack (void)
{
  size_t page = (size_t)getpagesize (), size = (size_t)PTHREAD_STACK_MIN;
  char *memory = mmap (NULL, page + size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  pthread_attr_t attributes;
  pthread_t thread;
  spend (0); /* The loader binds clock_gettime, which takes much stack.  */
  mprotect (memory, page, PROT_NONE);
  pthread_attr_init (&attributes);
  pthread_attr_setstack (&attributes, memory + page, size);
  CHECK (
      pthread_create (&thread, &attributes, work_at_stack_end, memory + page)
      == 0);
  pthread_join (thread, NULL);
}

static char roomy_stack[1 << 17];

static void
check_stack (int number)
{
  char here = (char)number;
  CHECK (&here > roomy_stack && &here < roomy_stack + sizeof roomy_stack);
  spend (20);
}

static void
own_signal_stacks (void)
{
  const struct sigaction action
      = { .sa_handler = check_stack, .sa_flags = SA_ONSTACK };
  stack_t roomy = { .ss_sp = roomy_stack, .ss_size = sizeof roomy_stack };
  stack_t cramped = { .ss_sp = roomy_stack, .ss_size = 2048 }, old;
  CHECK (sigaltstack (&roomy, &old) == 0 && old.ss_flags == SS_DISABLE);
  sigaction (SIGUSR1, &action, NULL);
  raise (SIGUSR1);
  if (sigaltstack (&cramped, NULL) != 0)
    cramped = roomy;
  work ();
  CHECK (sigaltstack (NULL, &old) == 0 && old.ss_sp == roomy_stack
         && old.ss_size == cramped.ss_size);
}

static void
note_cleanup (void *flag)
{
  *(int *)flag = 1;
}

static void *
wait_for_cancellation (void *flag)
{
  pthread_cleanup_push (note_cleanup, flag);
  for (;;)
    pause ();
  pthread_cleanup_pop (0);
}

static void
cancel_threads (void)
{
  for (int i = 0; i < 3; i++)
    {
      pthread_t thread;
      int is_clean = 0;
      void *result;
      pthread_create (&thread, NULL, wait_for_cancellation, &is_clean);
      usleep (10000);
      pthread_cancel (thread);
      pthread_join (thread, &result);
      CHECK (result == PTHREAD_CANCELED && is_clean);
    }
  work ();
}

static void
wait_between_work (void)
{
  FOR_MILLISECONDS (50)
  {
    const struct timespec instant = { 0, 1000 };
    CHECK (ppoll (NULL, 0, &instant, NULL) == 0);
  }
  work ();
}

static void
work_in_new_environment (void)
{
  CHECK (!getenv ("PATH") && getenv ("KEPT"));
  work ();
}

/* Each of the ways works for 100 ms.  */
static void
exec_every_way (void)
{
  char *arguments[] = { "manners", "new-environment", NULL };
  char *environment[] = { "KEPT=1", "LD_PRELOAD=libm.so.6", NULL };
  for (int way = 0; way < 6; way++)
    {
      pid_t child;
      int status;
      if (way == 0)
        posix_spawn (&child, self, NULL, NULL, arguments, environment);
      else if (fork () == 0)
        {
          environ = environment;
          if (way == 1)
            execve (self, arguments, environment);
          else if (way == 2)
            execvp (self, arguments);
          else if (way == 3)
            execl (self, arguments[0], arguments[1], NULL);
          else if (way == 4)
            execle (self, arguments[0], arguments[1], NULL, environment);
          else
            fexecve (open (self, O_RDONLY), arguments, environment);
          _exit (1);
        }
      CHECK (wait (&status) > 0 && status == 0);
    }
}

/* Each of the ways works for 100 ms.  */
static void
start_children (void)
{
  int status;
  CHECK (setenv ("SELF", self, 1) == 0);
  CHECK (system ("\"$SELF\" errno") == 0);
  CHECK (pclose (popen ("\"$SELF\" errno", "r")) == 0);
  if (vfork () == 0) /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
    {
      execl (self, "manners", "errno", NULL);
      _exit (1);
    }
  CHECK (wait (&status) > 0 && status == 0);
  work ();
}

/* Nobody waits for the daemon, but its pipe tells when it has ended.  */
static void
start_daemon (void)
{
  int ends[2];
  char byte;
  CHECK (pipe (ends) == 0);
  if (fork () == 0)
    {
      CHECK (daemon (0, 0) == 0);
      work ();
      _exit (0);
    }
  close (ends[1]);
  CHECK (read (ends[0], &byte, 1) == 0);
}

static void
wait_for_interrupts (void)
{
  sigset_t interrupt;
  const struct timespec a_while = { 0, 300000000 };
  sigemptyset (&interrupt);
  sigaddset (&interrupt, SIGINT);
  sigprocmask (SIG_BLOCK, &interrupt, NULL);
  work ();
  puts ("ready");
  fflush (stdout);
  CHECK (sigwaitinfo (&interrupt, NULL) == SIGINT);
  CHECK (sigtimedwait (&interrupt, NULL, &a_while) < 0);
}

/* Far more messages are sent than the channel holds.  */
static void
stop_the_collector (void)
{
  pid_t collector = getppid ();
  kill (collector, SIGSTOP);
  for (int i = 0; i < 2000; i++)
    execl ("/nowhere", "", NULL);
  spend (200);
  kill (collector, SIGCONT);
  usleep (500000);
  work ();
}

static void
kill_the_collector (void)
{
  int status;
  kill (getppid (), SIGKILL);
  work ();
  if (fork () == 0)
    _exit (execl (self, "manners", "errno", NULL));
  CHECK (wait (&status) > 0 && status == 0);
  puts ("finished");
}

int
main (int count, char **arguments)
{
  static const struct scene scenes[]
      = { { "errno", keep_errno },
          { "signals", own_signals },
          { "inheritance", show_inheritance },
          { "close", close_everything },
          { "small-stack", small_stack },
          { "signal-stacks", own_signal_stacks },
          { "cancel", cancel_threads },
          { "wait", wait_between_work },
          { "new-environment", work_in_new_environment },
          { "exec", exec_every_way },
          { "children", start_children },
          { "daemon", start_daemon },
          { "interrupt", wait_for_interrupts },
          { "stop", stop_the_collector },
          { "kill", kill_the_collector },
          { NULL, NULL } };
  self = arguments[0];
  return play_scene (scenes, count > 1 ? arguments[1] : "");
}
