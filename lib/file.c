/* Whole files as bytes, and text files as lines.  */

#include "lib/file.h"

#include <errno.h>
#include <fcntl.h>
#include <safe-ctype.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_BYTES ((size_t)64 << 10)

static bool
fail (struct error *error, const char *name, int cause)
{
  error_set (error, "%s: %s", name, strerror (cause));
  if (cause == ENOENT)
    error->code = ERROR_NO_SUCH_FILE;
  return false;
}

/* Return zero, or the cause of failure.  */
static int
read_stream (struct file *file, int descriptor, struct bytes taken)
{
  VECTOR (uint8_t) buffer = { 0 };
  VECTOR_RESERVE (&buffer, READ_BYTES);
  VECTOR_EXTEND (&buffer, taken.data, taken.size);
  for (;;)
    {
      uint8_t piece[READ_BYTES];
      ssize_t got = read (descriptor, piece, sizeof piece);
      if (got == 0)
        break;
      if (got < 0 && errno == EINTR)
        continue;
      if (got < 0 || buffer.count + (size_t)got > FILE_MOST_STREAMED_BYTES)
        {
          int cause = got < 0 ? errno : EFBIG;
          free (buffer.items);
          return cause;
        }
      VECTOR_EXTEND (&buffer, piece, (size_t)got);
    }
  file->bytes = (struct bytes){ buffer.items, buffer.count };
  return 0;
}

bool
file_open_descriptor (struct file *file, int descriptor, struct bytes taken,
                      const char *name, struct error *error)
{
  struct stat status;
  *file = (struct file){ 0 };
  if (fstat (descriptor, &status) != 0)
    return fail (error, name, errno);
  if (S_ISDIR (status.st_mode))
    return fail (error, name, EISDIR);
  file->is_regular = S_ISREG (status.st_mode);
  file->modified = status.st_mtime;
  if (file->is_regular && status.st_size > 0
      && lseek (descriptor, 0, SEEK_CUR) == (off_t)taken.size)
    {
      void *map = mmap (NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE,
                        descriptor, 0);
      if (map != MAP_FAILED)
        {
          file->bytes = (struct bytes){ map, (size_t)status.st_size };
          file->is_mapped = true;
          return true;
        }
      if (errno == ENOMEM)
        return fail (error, name, errno);
    }
  int cause = read_stream (file, descriptor, taken);
  if (cause == EFBIG)
    return error_set (error,
                      "%s: is longer than the limit of %zu GiB for a pipe or "
                      "a device; save it to a file, and name that",
                      name, FILE_MOST_STREAMED_BYTES >> 30);
  return cause == 0 || fail (error, name, cause);
}

bool
file_open (struct file *file, const char *path, struct error *error)
{
  *file = (struct file){ 0 };
  int descriptor = open (path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return fail (error, path, errno);
  bool opened = file_open_descriptor (file, descriptor, (struct bytes){ 0 },
                                      path, error);
  close (descriptor);
  return opened;
}

bool
file_try_open (struct file *file, const char *path)
{
  struct error ignored = { 0 };
  struct stat status;
  *file = (struct file){ 0 };
  bool opened = stat (path, &status) == 0 && S_ISREG (status.st_mode)
                && file_open (file, path, &ignored);
  error_free (&ignored);
  return opened;
}

bool
file_open_text (struct file *file, const char *path, struct bytes *text,
                struct error *error)
{
  if (!file_open (file, path, error))
    return false;
  *text = text_without_mark (file->bytes);
  if (is_text (*text))
    return true;
  file_close (file);
  return error_set (error, "%s: " NOT_TEXT, path);
}

void
file_close (struct file *file)
{
  if (file->is_mapped)
    munmap ((void *)file->bytes.data, file->bytes.size);
  else
    free ((void *)file->bytes.data);
  *file = (struct file){ 0 };
}

static void
drop (struct bytes *text, size_t count)
{
  text->data += count;
  text->size -= count;
}

struct bytes
text_without_mark (struct bytes text)
{
  if (bytes_start_with (text, "\xef\xbb\xbf"))
    drop (&text, 3);
  return text;
}

bool
text_next_line (struct bytes *text, struct bytes *line)
{
  if (text->size == 0)
    return false;
  const uint8_t *newline = memchr (text->data, '\n', text->size);
  *line = (struct bytes){ text->data, newline ? (size_t)(newline - text->data)
                                              : text->size };
  drop (text, line->size + (newline != NULL));
  if (line->size > 0 && line->data[line->size - 1] == '\r')
    line->size--;
  return true;
}

bool
text_next_any_line (struct bytes *text, struct bytes *line)
{
  if (text->size == 0)
    return false;
  *line = (struct bytes){ text->data, 0 };
  while (line->size < text->size && text->data[line->size] != '\r'
         && text->data[line->size] != '\n')
    line->size++;
  drop (text, line->size);
  if (text->size > 0)
    drop (text, bytes_start_with (*text, "\r\n") ? 2 : 1);
  return true;
}

bool
text_next_word (struct bytes *line, struct bytes *word)
{
  while (line->size > 0 && ISSPACE (line->data[0]))
    drop (line, 1);
  if (line->size == 0)
    return false;
  *word = (struct bytes){ line->data, 0 };
  for (; line->size > 0 && !ISSPACE (line->data[0]); word->size++)
    drop (line, 1);
  return true;
}
