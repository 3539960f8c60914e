/* Jobs whose time goes where gmon.out does not look.  Link with plugin.c.  */

#include "spend.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <threads.h>
#include <ucontext.h>
#include <unistd.h>

void enter_library (double milliseconds);

APART static void
helper (double milliseconds)
{
  spend (milliseconds);
}

APART static void
cheap_caller (void)
{
  for (int i = 0; i < 1000; i++)
    helper (0);
  sink++;
}

APART static void
costly_caller (void)
{
  helper (400);
  sink++;
}

static void
callers (void)
{
  cheap_caller ();
  costly_caller ();
}

APART static void
own_loop (void)
{
  spend (90);
}

APART static void
use_libm (void)
{
  FOR_MILLISECONDS (250)
  {
    for (int i = 1; i < 5000; i++)
      sink += (unsigned long)pow (i, 0.37);
  }
}

static void
libraries (void)
{
  own_loop ();
  use_libm ();
  enter_library (260);
}

APART static void
set_up (void)
{
  spend (100);
}

APART static void
handle (void)
{
  spend (150);
}

static void
workers (void)
{
  set_up ();
  for (int i = 0; i < 3; i++)
    if (fork () == 0)
      {
        handle ();
        (i == 0 ? _exit : exit) (0);
      }
  while (wait (NULL) > 0)
    continue;
}

static void
brief_workers (void)
{
  for (int i = 0; i < 20; i++)
    if (fork () == 0)
      {
        helper (0);
        _exit (0);
      }
  while (wait (NULL) > 0)
    continue;
}

static void *
handle_with_all_blocked (void *unused)
{
  sigset_t all;
  memset (&all, 0xff, sizeof all);
  pthread_sigmask (SIG_SETMASK, &all, NULL);
  pthread_setname_np (pthread_self (), "worker");
  handle ();
  return unused;
}

static int
handle_in_iso_thread (void *unused)
{
  return handle_with_all_blocked (unused) != NULL;
}

static void
blocked_threads (void)
{
  pthread_t threads[2];
  thrd_t iso_thread;
  sigset_t all;
  set_up ();
  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, NULL);
  for (int i = 0; i < 2; i++)
    pthread_create (&threads[i], NULL, handle_with_all_blocked, NULL);
  CHECK (thrd_create (&iso_thread, handle_in_iso_thread, NULL)
         == thrd_success);
  for (int i = 0; i < 2; i++)
    pthread_join (threads[i], NULL);
  thrd_join (iso_thread, NULL);
}

static void
release_cache (void *cache)
{
  handle ();
  sink += cache != NULL;
}

static void *
keep_cache (void *key)
{
  pthread_setspecific (*(pthread_key_t *)key, key);
  return NULL;
}

static void
thread_destructor (void)
{
  pthread_key_t key;
  pthread_t thread;
  pthread_key_create (&key, release_cache);
  pthread_create (&thread, NULL, keep_cache, &key);
  pthread_join (thread, NULL);
}

APART static void *
brief_task (void *unused)
{
  spend (0.5);
  return unused;
}

static void
brief_threads (void)
{
  set_up ();
  for (int i = 0; i < 1000; i++)
    {
      pthread_t thread;
      pthread_create (&thread, NULL, brief_task, NULL);
      pthread_join (thread, NULL);
    }
}

APART static void *
member_of_crowd (void *unused)
{
  spend (12);
  return unused;
}

static void
crowd (void)
{
  pthread_t threads[80];
  for (int i = 0; i < 80; i++)
    CHECK (pthread_create (&threads[i], NULL, member_of_crowd, NULL) == 0);
  for (int i = 0; i < 80; i++)
    pthread_join (threads[i], NULL);
}

static void
server (void)
{
  handle ();
  handle ();
  printf ("%d\n", (int)getpid ());
  fflush (stdout);
  pause ();
}

static void
crash (void)
{
  handle ();
  raise (SIGSEGV);
}

APART static void
ask_kernel (void)
{
  static char block[1 << 18];
  int source = open ("/dev/urandom", O_RDONLY);
  FOR_MILLISECONDS (300)
  {
    CHECK (read (source, block, sizeof block) == sizeof block);
  }
}

static void
kernel (void)
{
  set_up ();
  ask_kernel ();
}

/* The two are alike, so the second is loaded where the first was.  */
static void
plugins (void)
{
  for (int i = 0; i < 2; i++)
    {
      void *plugin = dlopen (i == 0 ? "./one.so" : "./two.so", RTLD_NOW);
      CHECK (plugin && (i == 0 || chdir ("/") == 0));
      ((void (*) (double))dlsym (plugin, "enter_library")) (100 + 100 * i);
      if (i == 0)
        dlclose (plugin);
    }
  raise (SIGKILL);
}

/* There are more of them than the channel has slots, and after a dlclose all
   are announced again.  The work goes on while gprof2 catches up.  */
static void
many_plugins (void)
{
  void *plugin = NULL;
  for (int i = 0; i < 1500; i++)
    {
      char name[32];
      snprintf (name, sizeof name, "./%d.so", i);
      plugin = dlopen (name, RTLD_NOW);
      CHECK (plugin);
    }
  dlclose (dlopen (NULL, RTLD_NOW));
  kill (getppid (), SIGSTOP);
  spend (30);
  kill (getppid (), SIGCONT);
  for (int i = 0; i < 10; i++)
    {
      usleep (50000);
      spend (10);
    }
  ((void (*) (double))dlsym (plugin, "enter_library")) (200);
}

APART static void
descend (int depth)
{
  volatile char frame[1000];
  frame[0] = 0;
  if (depth > 0)
    descend (depth - 1);
  else
    handle ();
  sink += frame[0];
}

APART static void
deep (void)
{
  descend (200);
  sink++;
}

static void
too_deep (void)
{
  descend (2000);
}

static void
coroutine (void)
{
  static char stack[4096];
  ucontext_t outer, inner;
  getcontext (&inner);
  inner.uc_stack = (stack_t){ .ss_sp = stack, .ss_size = sizeof stack };
  inner.uc_link = &outer;
  makecontext (&inner, costly_caller, 0);
  swapcontext (&outer, &inner);
}

/* libc starts this thread past pthread_create.  */
static void
handle_notice (union sigval done)
{
  handle ();
  sem_post (done.sival_ptr);
}

static void
unseen_thread (void)
{
  static sem_t done;
  struct sigevent event = { .sigev_notify = SIGEV_THREAD,
                            .sigev_notify_function = handle_notice,
                            .sigev_value.sival_ptr = &done };
  const struct itimerspec at_once = { .it_value.tv_nsec = 1 };
  timer_t timer;
  sem_init (&done, 0, 0);
  CHECK (timer_create (CLOCK_MONOTONIC, &event, &timer) == 0);
  timer_settime (timer, 0, &at_once, NULL);
  sem_wait (&done);
}

static void
handle_signal (int number)
{
  handle ();
  sink += number;
}

static void *
raise_on_stack (void *stack)
{
  const struct sigaction action
      = { .sa_handler = handle_signal, .sa_flags = SA_ONSTACK };
  CHECK (sigaltstack (stack, NULL) == 0);
  sigaction (SIGUSR1, &action, NULL);
  raise (SIGUSR1);
  return NULL;
}

/* The first thread's stack lies above every other's.  */
static void
handler_above (void)
{
  char memory[1 << 16];
  stack_t stack = { .ss_sp = memory, .ss_size = sizeof memory };
  pthread_t thread;
  pthread_create (&thread, NULL, raise_on_stack, &stack);
  pthread_join (thread, NULL);
}

APART static void
ignore_signal (int number, siginfo_t *info, void *context)
{
  (void)number;
  (void)info;
  (void)context;
}

/* As when a thread is signalled while it waits for a processor.  Only the bare
   system call can hold a tick back.  */
APART static void
take_signal_with_tick (void)
{
  const struct sigaction action
      = { .sa_sigaction = ignore_signal, .sa_flags = SA_SIGINFO };
  unsigned long all = ~0UL, usual;
  sigaction (SIGUSR1, &action, NULL);
  syscall (SYS_rt_sigprocmask, SIG_SETMASK, &all, &usual, sizeof all);
  spend (150);
  raise (SIGUSR1);
  syscall (SYS_rt_sigprocmask, SIG_SETMASK, &usual, NULL, sizeof all);
}

static void
sleeper (void)
{
  usleep (500000);
}

/* COPY in the environment is how long it copies.  */
APART static void
copy_blocks (void)
{
  static char from[1 << 20], to[1 << 20];
  const char *length = getenv ("COPY");
  FOR_MILLISECONDS (length ? atof (length) : 0)
  {
    memcpy (to, from, sizeof to - (sink++ & 1));
    sink += to[sink % sizeof to];
  }
}

static void
copier (void)
{
  set_up ();
  copy_blocks ();
}

int
main (int count, char **arguments)
{
  static const struct scene scenes[]
      = { { "callers", callers },
          { "libraries", libraries },
          { "workers", workers },
          { "brief-workers", brief_workers },
          { "blocked-threads", blocked_threads },
          { "brief-threads", brief_threads },
          { "thread-destructor", thread_destructor },
          { "crowd", crowd },
          { "many-plugins", many_plugins },
          { "server", server },
          { "crash", crash },
          { "kernel", kernel },
          { "plugins", plugins },
          { "deep", deep },
          { "too-deep", too_deep },
          { "coroutine", coroutine },
          { "unseen-thread", unseen_thread },
          { "handler-above", handler_above },
          { "signal-with-tick", take_signal_with_tick },
          { "sleeper", sleeper },
          { "copier", copier },
          { "handle", handle },
          { NULL, NULL } };
  int status = play_scene (scenes, count > 1 ? arguments[1] : "");
  sink++;
  return status;
}
