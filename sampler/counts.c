/* Have each process write its gmon.out into a folder of this run, so that no
   stale file is taken and no process overwrites another's.  The usual file is
   written as well.  */

#include "sampler/counts.h"

#include "sampler/environment.h"
#include "sampler/next.h"
#include "sampler/objects.h"
#include "sampler/outbox.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/gmon.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/time.h>

#define PREFIX_VARIABLE "GMON_OUT_PREFIX"
#define PATH_BYTES (CHANNEL_FOLDER_BYTES + 64)

/* The program's code, while its calls are being counted.  */
static unsigned long text_low, text_high;

static void
tell (enum message_kind kind)
{
  int saved_errno = errno;
  struct draft draft;
  if (outbox_claim (&draft, kind, 0, 0))
    outbox_send (&draft, 0);
  errno = saved_errno;
}

INTERPOSED void
__monstartup (unsigned long low, unsigned long high)
{
  tell (MESSAGE_COUNTING);
  text_low = low;
  text_high = high;
  NEXT (NEXT_MONSTARTUP, __monstartup) (low, high);
}

/* Stop counting, write FOLDER/SERIAL.PID, and store that name in PATH.  If
   that cannot be done, do nothing.  */
static bool
write_counts (char *path)
{
  const struct channel *channel = outbox_channel ();
  if (!channel || !text_high || !outbox_knows_thread ())
    return false;
  mkdir (channel->counts_folder, S_IRWXU);
  if (faccessat (AT_FDCWD, channel->counts_folder, W_OK, AT_EACCESS) != 0)
    return false;

  char entry[sizeof PREFIX_VARIABLE + PATH_BYTES], **usual = environ;
  snprintf (entry, sizeof entry, PREFIX_VARIABLE "=%s/%" PRIu64,
            channel->counts_folder, outbox_process ());
  snprintf (path, PATH_BYTES, "%s/%" PRIu64 ".%d", channel->counts_folder,
            outbox_process (), (int)getpid ());
  size_t count = environment_count (usual);
  char *changed[count + 2];
  changed[0] = entry;
  for (size_t i = 0; i < count; i++)
    changed[i + 1] = usual[i];
  changed[count + 1] = NULL;
  environ = changed;
  NEXT (NEXT_MCLEANUP, _mcleanup) ();
  environ = usual;
  return true;
}

static void
copy_to_usual_file (const char *path)
{
  const char *prefix = getenv (PREFIX_VARIABLE);
  char usual[PATH_MAX] = "gmon.out";
  if (prefix)
    snprintf (usual, sizeof usual, "%s.%d", prefix, (int)getpid ());
  int from = open (path, O_RDONLY | O_CLOEXEC);
  if (from < 0)
    return;
  int to = open (usual, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC,
                 DEFFILEMODE);
  if (to >= 0)
    {
      while (sendfile (to, from, NULL, INT_MAX) > 0)
        continue;
      close (to);
    }
  close (from);
}

INTERPOSED void
_mcleanup (void)
{
  char path[PATH_BYTES];
  if (!write_counts (path))
    NEXT (NEXT_MCLEANUP, _mcleanup) ();
  else
    {
      copy_to_usual_file (path);
      if (objects_announce ())
        tell (MESSAGE_COUNTS);
    }
  text_high = 0;
}

/* libc can only clear its counts by writing them.  A child inherits no
   profiling timer, and one that it had would kill what it execs.  */
void
counts_restart (void)
{
  const struct itimerval never = { 0 };
  char path[PATH_BYTES];
  if (!write_counts (path))
    return;
  unlink (path);
  tell (MESSAGE_COUNTING);
  NEXT (NEXT_MONSTARTUP, __monstartup) (text_low, text_high);
  setitimer (ITIMER_PROF, &never, NULL);
}
