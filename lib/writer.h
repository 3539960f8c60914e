/* Buffered output to a descriptor, to a file that is replaced atomically,
   or to memory.  Writes never fail; writer_close reports the first error.  */

#ifndef LIB_WRITER_H
#define LIB_WRITER_H

#include "lib/diagnostics.h"

struct writer
{
  char_vector buffer; /* For a memory writer, all that was written.  */
  int descriptor;     /* Negative for a memory writer.  */
  int failure;        /* The first errno, or zero.  */
  bool owns_descriptor;
  const char *name;  /* For messages.  */
  char *destination; /* If set, DESCRIPTOR is a draft that will replace it.  */
  bool is_held;      /* DESCRIPTOR gets nothing until writer_close.  */
  int overflow; /* If not negative, a draft with the start of what is held.  */
  bool cannot_overflow;
};

void writer_open_memory (struct writer *out);

void writer_open_stdout (struct writer *out);

/* PATH keeps its old contents until writer_close succeeds.  A device or a
   pipe is written directly.  */
bool writer_open_file (struct writer *out, const char *path,
                       struct error *error);

/* Keep all of OUT back until writer_close if someone reads it as it comes:
   through a pipe, on a terminal, or in one file with standard error.  */
void writer_hold (struct writer *out);

/* Flush and release OUT.  */
bool writer_close (struct writer *out, struct error *error);

/* Release OUT, and leave its file as it was.  */
void writer_abandon (struct writer *out);

bool writer_is_terminal (const struct writer *out);

/* What is in the buffer, until the next write.  */
static inline struct bytes
writer_contents (const struct writer *out)
{
  return (struct bytes){ (const uint8_t *)out->buffer.items,
                         out->buffer.count };
}

/* Flush or grow the buffer until SIZE more bytes fit.  */
void writer_make_room (struct writer *out, size_t size);

/* The next SIZE bytes of the output, for the caller to fill.  */
static inline char *
writer_claim (struct writer *out, size_t size)
{
  if (out->buffer.capacity - out->buffer.count < size)
    writer_make_room (out, size);
  out->buffer.count += size;
  return out->buffer.items + out->buffer.count - size;
}

static inline void
write_bytes (struct writer *out, const void *data, size_t size)
{
  if (size > 0)
    memcpy (writer_claim (out, size), data, size);
}

static inline void
write_text (struct writer *out, const char *text)
{
  write_bytes (out, text, strlen (text));
}

static inline void
write_char (struct writer *out, char c)
{
  *writer_claim (out, 1) = c;
}

static inline void
write_spaces (struct writer *out, size_t count)
{
  if (count > 0)
    memset (writer_claim (out, count), ' ', count);
}

/* The low SIZE bytes of VALUE, the lowest first.  */
static inline void
write_little_endian (struct writer *out, uint64_t value, size_t size)
{
  char *bytes = writer_claim (out, size);
  for (size_t i = 0; i < size; i++)
    bytes[i] = (char)(value >> 8 * i);
}

void write_format (struct writer *out, const char *format,
                   ...) ATTRIBUTE_PRINTF_2;

/* The rest print what printf would, several times faster, and return the
   number of bytes.  A negative WIDTH aligns to the left.  */

/* As "%*lu".  */
size_t write_unsigned (struct writer *out, uint64_t value, int width);

/* As "%lx".  */
size_t write_hex (struct writer *out, uint64_t value);

/* As "%*.*f", with one or two DECIMALS.  */
size_t write_fixed (struct writer *out, double value, int width, int decimals);

#endif
