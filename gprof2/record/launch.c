/* Fork, exec and wait.  The program inherits the streams, the process group,
   the mask and the ignored signals that gprof2 was given.  */

#include "gprof2/record/launch.h"

#include "lib/text.h"
#include "sampler/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* As a shell's for a command that is not found.  */
#define EXIT_NOT_RUN 127

void
launcher_open (struct launcher *launcher, bool ignores_file_limit)
{
  static const int held[]
      = { SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2 };
  const struct sigaction usual = { .sa_handler = SIG_DFL };
  *launcher = (struct launcher){ .ignores_file_limit = ignores_file_limit };
  sigemptyset (&launcher->held);
  for (size_t i = 0; i < ARRAY_SIZE (held); i++)
    sigaddset (&launcher->held, held[i]);
  pthread_sigmask (SIG_BLOCK, &launcher->held, &launcher->old_mask);
  sigaction (SIGCHLD, &usual, &launcher->old_child_action);
}

static void
restore_signals (const struct launcher *launcher)
{
  sigaction (SIGCHLD, &launcher->old_child_action, NULL);
  pthread_sigmask (SIG_SETMASK, &launcher->old_mask, NULL);
}

/* Add ITEM to the end of the list NAME, so that the user's own stay first.  */
static char *
entry_with (const char *name, const char *item)
{
  const char *list = getenv (name);
  return list && *list ? concat (name, "=", list, ":", item, NULL)
                       : concat (name, "=", item, NULL);
}

/* Ends in NULL, and owns its first OWN_COUNT entries.  */
struct environment
{
  VECTOR (char *) entries;
  size_t own_count;
};

static bool
is_replaced (const struct environment *environment, const char *entry)
{
  for (size_t i = 0; i < environment->own_count; i++)
    {
      const char *own = environment->entries.items[i];
      if (strncmp (own, entry, strcspn (own, "=") + 1) == 0)
        return true;
    }
  return false;
}

static struct environment
environment_new (const char *sampler, int channel_id)
{
  struct environment made = { 0 };
  bool is_sought = sampler_is_sought (sampler);
  VECTOR_APPEND (&made.entries,
                 text_format (CHANNEL_VARIABLE "=%d", channel_id));
  VECTOR_APPEND (
      &made.entries,
      entry_with ("LD_PRELOAD", is_sought ? lbasename (sampler) : sampler));
  if (is_sought)
    {
      char *folder
          = xstrndup (sampler, (size_t)(lbasename (sampler) - 1 - sampler));
      VECTOR_APPEND (&made.entries, entry_with ("LD_LIBRARY_PATH", folder));
      free (folder);
    }
  made.own_count = made.entries.count;
  for (char **entry = environ; *entry; entry++)
    if (!is_replaced (&made, *entry))
      VECTOR_APPEND (&made.entries, *entry);
  VECTOR_APPEND (&made.entries, NULL);
  return made;
}

static void
environment_free (struct environment *environment)
{
  for (size_t i = 0; i < environment->own_count; i++)
    free (environment->entries.items[i]);
  free ((void *)environment->entries.items);
}

/* In the child.  If the exec fails, its errno goes to the pipe REPORT.  */
static _Noreturn void
become (const struct launcher *launcher, const char *const *command,
        char **environment, int report)
{
  if (!launcher->ignores_file_limit)
    signal (SIGXFSZ, SIG_DFL);
  restore_signals (launcher);
  execvpe (command[0], (char *const *)command, environment);
  int failure = errno;
  _exit (write (report, &failure, sizeof failure) < 0 ? EXIT_FAILURE
                                                      : EXIT_NOT_RUN);
}

/* Zero, or an errno.  */
static int
spawn (struct launcher *launcher, const char *const *command,
       char **environment)
{
  int report[2];
  if (pipe2 (report, O_CLOEXEC) != 0)
    return errno;
  clock_gettime (CLOCK_MONOTONIC, &launcher->started);
  launcher->pid = fork ();
  if (launcher->pid == 0)
    become (launcher, command, environment, report[1]);
  int failure = launcher->pid < 0 ? errno : 0;
  close (report[1]);
  if (launcher->pid > 0 && read (report[0], &failure, sizeof failure) > 0)
    waitpid (launcher->pid, NULL, 0);
  close (report[0]);
  return failure;
}

bool
launcher_start (struct launcher *launcher, const char *const *command,
                const char *sampler, int channel_id, struct error *error)
{
  struct environment environment = environment_new (sampler, channel_id);
  int failure = spawn (launcher, command, environment.entries.items);
  environment_free (&environment);
  if (failure == ENOENT && !strchr (command[0], '/')
      && access (command[0], F_OK) == 0)
    return error_set (error, "%s: is not on the PATH; write ./%s", command[0],
                      command[0]);
  return failure == 0
         || error_set (error, "%s: cannot be run: %s", command[0],
                       strerror (failure));
}

/* A terminal signals its whole process group, and the program has then had
   its own.  */
static void
pass_on (struct launcher *launcher, const siginfo_t *info)
{
  int number = info->si_signo;
  struct sigaction action;
  bool is_from_terminal = info->si_code == SI_KERNEL && number != SIGHUP
                          && getpgid (launcher->pid) == getpgrp ();
  if (!is_from_terminal && info->si_pid != launcher->pid)
    kill (launcher->pid, number);
  sigaction (number, NULL, &action);
  if (number != SIGUSR1 && number != SIGUSR2 && action.sa_handler != SIG_IGN
      && !launcher->stop_signal)
    launcher->stop_signal = number;
}

static double
seconds_of (struct timeval time)
{
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

bool
launcher_wait (struct launcher *launcher, double seconds)
{
  const struct timespec limit = { .tv_nsec = (long)(seconds * 1e9) };
  struct timespec now;
  struct rusage usage;
  siginfo_t info;
  int number = sigtimedwait (&launcher->held, &info, &limit);
  if (number > 0 && number != SIGCHLD)
    pass_on (launcher, &info);
  if (wait4 (launcher->pid, &launcher->status, WNOHANG, &usage) <= 0)
    return false;
  clock_gettime (CLOCK_MONOTONIC, &now);
  launcher->cpu_seconds
      = seconds_of (usage.ru_utime) + seconds_of (usage.ru_stime);
  launcher->wall_seconds
      = (double)(now.tv_sec - launcher->started.tv_sec)
        + (double)(now.tv_nsec - launcher->started.tv_nsec) / 1e9;
  return true;
}

/* A signal that ended the program must not end gprof2 as well.  */
void
launcher_close (struct launcher *launcher)
{
  const struct timespec at_once = { 0 };
  while (sigtimedwait (&launcher->held, NULL, &at_once) > 0)
    continue;
  restore_signals (launcher);
}
