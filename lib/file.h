/* Whole files as bytes, and text files as lines.  */

#ifndef LIB_FILE_H
#define LIB_FILE_H

#include "lib/diagnostics.h"

/* Input that cannot be mapped, such as a pipe, is refused past this.  */
#define FILE_MOST_STREAMED_BYTES ((size_t)1 << 30)

struct file
{
  struct bytes bytes;
  bool is_mapped;
  bool is_regular;
  int64_t modified; /* In seconds since the epoch.  */
};

/* Map or read all of PATH.  If it does not exist, that is the error's code. */
bool file_open (struct file *file, const char *path, struct error *error);

/* Open PATH if it is a regular file, and say nothing of a failure.  For paths
   that come from an input: a pipe or a device could block.  */
bool file_try_open (struct file *file, const char *path);

/* Like file_open, for the open DESCRIPTOR, which messages call NAME: the bytes
   that were TAKEN from it, and then what is left.  */
bool file_open_descriptor (struct file *file, int descriptor,
                           struct bytes taken, const char *name,
                           struct error *error);

/* Like file_open, but drop a byte-order mark from *TEXT, and refuse a file
   with NUL bytes.  */
bool file_open_text (struct file *file, const char *path, struct bytes *text,
                     struct error *error);

void file_close (struct file *file);

#define NOT_TEXT                                                              \
  "holds NUL bytes, so it is binary or UTF-16; save it as UTF-8 text"

static inline bool
is_text (struct bytes bytes)
{
  return bytes.size == 0 || !memchr (bytes.data, 0, bytes.size);
}

/* TEXT without a leading UTF-8 byte-order mark.  */
struct bytes text_without_mark (struct bytes text);

/* Move the first line of *TEXT to *LINE, without its LF or CRLF.  Return
   false when none is left.  */
bool text_next_line (struct bytes *text, struct bytes *line);

/* The same, where a CR alone ends a line too.  */
bool text_next_any_line (struct bytes *text, struct bytes *line);

/* Move the first blank-separated word of *LINE to *WORD, likewise.  */
bool text_next_word (struct bytes *line, struct bytes *word);

#endif
