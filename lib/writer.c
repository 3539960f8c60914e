/* Buffered and atomic output.  */

#include "lib/writer.h"

#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUFFER_BYTES ((size_t)64 << 10)
#define MOST_TEMPORARY_NAMES 100

static void
start (struct writer *out, int descriptor, const char *name)
{
  *out = (struct writer){ .descriptor = descriptor, .name = name };
  VECTOR_RESERVE (&out->buffer, BUFFER_BYTES);
}

void
writer_open_memory (struct writer *out)
{
  start (out, -1, "memory");
}

void
writer_open_stdout (struct writer *out)
{
  start (out, STDOUT_FILENO, "standard output");
}

/* An interrupt waits until the temporary file is renamed or removed.  */
static void
defer_interrupts (struct writer *out)
{
  sigset_t deferred;
  sigemptyset (&deferred);
  sigaddset (&deferred, SIGHUP);
  sigaddset (&deferred, SIGINT);
  sigaddset (&deferred, SIGTERM);
  pthread_sigmask (SIG_BLOCK, &deferred, &out->old_signals);
}

static void
forget_temporary (struct writer *out)
{
  free (out->temporary);
  free (out->destination);
  out->temporary = out->destination = NULL;
  pthread_sigmask (SIG_SETMASK, &out->old_signals, NULL);
}

/* Create a file beside what PATH resolves to, so that a symbolic link
   survives the rename.  Return zero, or the cause of failure.  */
static int
create_temporary (struct writer *out, const char *path)
{
  int cause = EEXIST;
  defer_interrupts (out);
  out->destination = lrealpath (path);
  for (int attempt = 0; cause == EEXIST && attempt < MOST_TEMPORARY_NAMES;
       attempt++)
    {
      free (out->temporary);
      out->temporary = text_format ("%s.%ld-%d.tmp", out->destination,
                                    (long)getpid (), attempt);
      out->descriptor = open (out->temporary,
                              O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      cause = out->descriptor < 0 ? errno : 0;
    }
  if (cause != 0)
    forget_temporary (out);
  return cause;
}

/* The file behind such a name is the shell's, and may hold earlier output.  */
static bool
names_descriptor (const char *path)
{
  return starts_with (path, "/dev/std") || starts_with (path, "/dev/fd/")
         || starts_with (path, "/proc/self/fd/");
}

bool
writer_open_file (struct writer *out, const char *path, struct error *error)
{
  struct stat old;
  bool exists = stat (path, &old) == 0;
  int cause;
  start (out, -1, path);
  if (exists && (!S_ISREG (old.st_mode) || names_descriptor (path)))
    {
      out->descriptor = open (path, O_WRONLY | O_APPEND | O_CLOEXEC);
      cause = out->descriptor < 0 ? errno : 0;
    }
  else if (exists && access (path, W_OK) != 0)
    cause = errno;
  else if ((cause = create_temporary (out, path)) == 0 && exists)
    fchmod (out->descriptor, old.st_mode & 0777);
  out->owns_descriptor = cause == 0;
  if (cause == 0)
    return true;
  writer_abandon (out);
  return error_set (error, "%s: cannot write: %s", path, strerror (cause));
}

static void
flush (struct writer *out)
{
  for (size_t done = 0; done < out->buffer.count && !out->failure;)
    {
      ssize_t wrote = write (out->descriptor, out->buffer.items + done,
                             out->buffer.count - done);
      if (wrote >= 0)
        done += (size_t)wrote;
      else if (errno != EINTR)
        out->failure = errno;
    }
  out->buffer.count = 0;
}

void
writer_make_room (struct writer *out, size_t size)
{
  if (out->descriptor >= 0)
    flush (out);
  VECTOR_RESERVE (&out->buffer, size);
}

static void
check (struct writer *out, int result)
{
  if (result != 0 && !out->failure)
    out->failure = errno;
}

bool
writer_close (struct writer *out, struct error *error)
{
  if (out->descriptor >= 0)
    flush (out);
  if (out->temporary)
    check (out, fsync (out->descriptor));
  if (out->owns_descriptor)
    check (out, close (out->descriptor));
  out->owns_descriptor = false;
  if (out->temporary && !out->failure)
    check (out, rename (out->temporary, out->destination));
  if (out->temporary && !out->failure)
    forget_temporary (out);
  writer_abandon (out);
  return !out->failure
         || error_set (error, "%s: cannot write: %s", out->name,
                       strerror (out->failure));
}

void
writer_abandon (struct writer *out)
{
  if (out->owns_descriptor)
    close (out->descriptor);
  out->owns_descriptor = false;
  if (out->temporary)
    {
      unlink (out->temporary);
      forget_temporary (out);
    }
  free (out->buffer.items);
  out->buffer = (char_vector){ 0 };
}

bool
writer_is_terminal (const struct writer *out)
{
  return out->descriptor >= 0 && isatty (out->descriptor);
}

void
write_format (struct writer *out, const char *format, ...)
{
  for (;;)
    {
      size_t room = out->buffer.capacity - out->buffer.count;
      va_list arguments;
      va_start (arguments, format);
      int length = vsnprintf (out->buffer.items + out->buffer.count, room,
                              format, arguments);
      va_end (arguments);
      if (length < 0)
        {
          check (out, length);
          return;
        }
      if ((size_t)length < room)
        {
          out->buffer.count += (size_t)length;
          return;
        }
      writer_make_room (out, (size_t)length + 1);
    }
}
