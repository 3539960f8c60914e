/* Nameless files.  Where the system has none, a file loses its name as soon
   as it is made, and is copied to get another.  Signals wait for as long as a
   temporary name exists, and nothing is allocated meanwhile.  */

#include "lib/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define COPIED_BYTES ((size_t)64 << 10)
#define MOST_TEMPORARY_NAMES 100

struct temporary
{
  char path[PATH_MAX];
  sigset_t old_signals;
};

/* Make PATH, which must be new, by way of the descriptor at DESCRIPTOR.
   Return a negative number and set errno on failure.  */
typedef int maker_fn (const char *path, int *descriptor);

static int
cause_of (int result)
{
  return result < 0 ? errno : 0;
}

static int
create_file (const char *path, int *descriptor)
{
  *descriptor = open (path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return *descriptor;
}

static int
link_file (const char *path, int *descriptor)
{
  char source[sizeof "/proc/self/fd/-2147483648"];
  snprintf (source, sizeof source, "/proc/self/fd/%d", *descriptor);
  return linkat (AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

static bool
name_sibling (char path[static PATH_MAX], const char *neighbor,
              const char *name)
{
  return snprintf (path, PATH_MAX, "%.*s%s",
                   (int)(lbasename (neighbor) - neighbor), neighbor, name)
         < PATH_MAX;
}

static void
defer_signals (struct temporary *temporary)
{
  sigset_t all;
  sigfillset (&all);
  pthread_sigmask (SIG_BLOCK, &all, &temporary->old_signals);
}

static void
resume_signals (const struct temporary *temporary)
{
  pthread_sigmask (SIG_SETMASK, &temporary->old_signals, NULL);
}

/* Whether resume_signals will end the process.  */
static bool
is_interrupted (const struct temporary *temporary)
{
  static const int fatal[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM };
  sigset_t pending;
  struct sigaction action;
  sigpending (&pending);
  for (size_t i = 0; i < ARRAY_SIZE (fatal); i++)
    if (sigismember (&pending, fatal[i])
        && !sigismember (&temporary->old_signals, fatal[i])
        && sigaction (fatal[i], NULL, &action) == 0
        && action.sa_handler == SIG_DFL)
      return true;
  return false;
}

static int
make_temporary (struct temporary *temporary, const char *neighbor,
                maker_fn *make, int *descriptor)
{
  int cause = EEXIST;
  for (int attempt = 0; cause == EEXIST && attempt < MOST_TEMPORARY_NAMES;
       attempt++)
    {
      char name[NAME_MAX];
      snprintf (name, sizeof name, "." PACKAGE "-%ld-%d", (long)getpid (),
                attempt);
      cause = name_sibling (temporary->path, neighbor, name)
                  ? cause_of (make (temporary->path, descriptor))
                  : ENAMETOOLONG;
    }
  return cause;
}

int
draft_open (int *draft, const char *neighbor)
{
  struct temporary temporary;
  *draft = -1;
#ifdef O_TMPFILE
  if (name_sibling (temporary.path, neighbor, "."))
    *draft = open (temporary.path, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  if (*draft >= 0)
    return 0;
#endif
  defer_signals (&temporary);
  int cause = make_temporary (&temporary, neighbor, create_file, draft);
  if (cause == 0)
    unlink (temporary.path);
  resume_signals (&temporary);
  return cause;
}

int
descriptor_write (int descriptor, struct bytes *rest)
{
  while (rest->size > 0)
    {
      ssize_t wrote = write (descriptor, rest->data, rest->size);
      if (wrote >= 0)
        *rest
            = (struct bytes){ rest->data + wrote, rest->size - (size_t)wrote };
      else if (errno != EINTR)
        return errno;
    }
  return 0;
}

/* If DESCRIPTOR is that of a TEMPORARY file, give up at an interrupt.  */
static int
copy (int draft, int descriptor, const struct temporary *temporary)
{
  uint8_t buffer[COPIED_BYTES];
  for (off_t offset = 0; !temporary || !is_interrupted (temporary);)
    {
      ssize_t got = pread (draft, buffer, sizeof buffer, offset);
      if (got <= 0)
        return cause_of ((int)got);
      int cause = descriptor_write (descriptor,
                                    &(struct bytes){ buffer, (size_t)got });
      if (cause != 0)
        return cause;
      offset += got;
    }
  return EINTR;
}

int
draft_copy (int draft, int descriptor)
{
  return copy (draft, descriptor, NULL);
}

/* Give the TEMPORARY file, open as DESCRIPTOR, what DRAFT has, and close it.
 */
static int
fill_temporary (int draft, int descriptor, const struct temporary *temporary)
{
  struct stat status;
  if (fstat (draft, &status) == 0)
    fchmod (descriptor, status.st_mode & 0777);
  int cause = copy (draft, descriptor, temporary);
  if (cause == 0)
    cause = cause_of (fsync (descriptor));
  int closing = cause_of (close (descriptor));
  return cause != 0 ? cause : closing;
}

int
draft_publish (int draft, const char *destination)
{
  struct temporary temporary;
  int duplicate = -1;
  if (fsync (draft) != 0)
    return errno;
  defer_signals (&temporary);
  int cause = make_temporary (&temporary, destination, link_file, &draft);
  if (cause != 0)
    cause = make_temporary (&temporary, destination, create_file, &duplicate);
  bool exists = cause == 0;
  if (duplicate >= 0)
    cause = fill_temporary (draft, duplicate, &temporary);
  if (cause == 0)
    cause = is_interrupted (&temporary)
                ? EINTR
                : cause_of (rename (temporary.path, destination));
  if (exists && cause != 0)
    unlink (temporary.path);
  resume_signals (&temporary);
  return cause;
}
