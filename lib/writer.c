/* Buffered and atomic output.  */

#include "lib/writer.h"

#include "lib/draft.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUFFER_BYTES ((size_t)64 << 10)
#define MOST_HELD_IN_MEMORY ((size_t)4 << 20)
#define MOST_LINKS 40

static void
start (struct writer *out, int descriptor, const char *name)
{
  *out = (struct writer){ .descriptor = descriptor,
                          .name = name,
                          .overflow = -1 };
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

/* Where PATH's symbolic links end, whether or not a file is there.  */
static char *
follow_links (const char *path)
{
  char *end = xstrdup (path), target[PATH_MAX];
  ssize_t length;
  for (int i = 0;
       i < MOST_LINKS && (length = readlink (end, target, sizeof target)) > 0;
       i++)
    {
      char *next = text_format (
          "%.*s%.*s", target[0] == '/' ? 0 : (int)(lbasename (end) - end), end,
          (int)length, target);
      free (end);
      end = next;
    }
  return end;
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
  int cause = exists || errno == ENOENT ? 0 : errno;
  start (out, -1, path);
  if (exists && (!S_ISREG (old.st_mode) || names_descriptor (path)))
    {
      out->descriptor = open (path, O_WRONLY | O_APPEND | O_CLOEXEC);
      cause = out->descriptor < 0 ? errno : 0;
    }
  else if (exists && access (path, W_OK) != 0)
    cause = errno;
  else if (cause == 0)
    {
      out->destination = follow_links (path);
      cause = draft_open (&out->descriptor, out->destination);
      if (cause == 0 && exists)
        fchmod (out->descriptor, old.st_mode & 0777);
    }
  out->owns_descriptor = cause == 0;
  if (cause == 0)
    return true;
  writer_abandon (out);
  return error_set (error, "%s: cannot write: %s", path, strerror (cause));
}

void
writer_hold (struct writer *out)
{
  struct stat own, errors;
  if (fstat (out->descriptor, &own) != 0)
    return;
  out->is_held
      = S_ISFIFO (own.st_mode) || S_ISSOCK (own.st_mode)
        || writer_is_terminal (out)
        || (S_ISREG (own.st_mode) && fstat (STDERR_FILENO, &errors) == 0
            && own.st_dev == errors.st_dev && own.st_ino == errors.st_ino);
}

static void
flush (struct writer *out)
{
  struct bytes rest = writer_contents (out);
  if (!out->failure)
    out->failure = descriptor_write (out->descriptor, &rest);
  out->buffer.count = 0;
}

/* What the folder for temporary files does not take stays in memory.  */
static void
overflow (struct writer *out)
{
  struct bytes rest = writer_contents (out);
  out->cannot_overflow
      = (out->overflow < 0
         && draft_open (&out->overflow, choose_tmpdir ()) != 0)
        || descriptor_write (out->overflow, &rest) != 0;
  memmove (out->buffer.items, rest.data, rest.size);
  out->buffer.count = rest.size;
}

void
writer_make_room (struct writer *out, size_t size)
{
  if (out->descriptor >= 0 && !out->is_held)
    flush (out);
  else if (out->is_held && !out->cannot_overflow
           && out->buffer.count + size > MOST_HELD_IN_MEMORY)
    overflow (out);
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
  if (out->overflow >= 0 && !out->failure)
    out->failure = draft_copy (out->overflow, out->descriptor);
  if (out->descriptor >= 0)
    flush (out);
  if (out->destination && !out->failure)
    out->failure = draft_publish (out->descriptor, out->destination);
  if (out->owns_descriptor)
    check (out, close (out->descriptor));
  out->owns_descriptor = false;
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
  if (out->is_held && out->overflow >= 0)
    close (out->overflow);
  free (out->destination);
  free (out->buffer.items);
  *out = (struct writer){ .descriptor = -1,
                          .overflow = -1,
                          .failure = out->failure,
                          .name = out->name };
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
