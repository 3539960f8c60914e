/* The checked reader that all binary input goes through.  A read past the
   end fails the cursor and yields zero, as does every read after it, so a
   caller reads a whole record and then checks once.  */

#ifndef LIB_CURSOR_H
#define LIB_CURSOR_H

#include "lib/base.h"

struct cursor
{
  const uint8_t *next, *end;
  bool big_endian;
  bool failed;
};

static inline void
cursor_fail (struct cursor *in)
{
  in->next = in->end;
  in->failed = true;
}

static inline size_t
cursor_left (const struct cursor *in)
{
  return (size_t)(in->end - in->next);
}

static inline bool
cursor_at_end (const struct cursor *in)
{
  return in->next == in->end;
}

static inline void
cursor_skip (struct cursor *in, uint64_t size)
{
  if (size > cursor_left (in))
    cursor_fail (in);
  else
    in->next += size;
}

/* A cursor OFFSET bytes into BYTES, which may be absent.  */
static inline struct cursor
cursor_at (struct bytes bytes, uint64_t offset, bool big_endian)
{
  const uint8_t *start = bytes.data ? bytes.data : (const uint8_t *)"";
  struct cursor in = { start, start + bytes.size, big_endian, false };
  cursor_skip (&in, offset);
  return in;
}

/* Split off the next SIZE bytes.  If they are missing, both cursors fail.  */
static inline struct cursor
cursor_take (struct cursor *in, uint64_t size)
{
  struct cursor part = *in;
  cursor_skip (in, size);
  part.end = in->next;
  if (in->failed)
    cursor_fail (&part);
  return part;
}

static inline uint8_t
cursor_u8 (struct cursor *in)
{
  if (cursor_at_end (in))
    {
      in->failed = true;
      return 0;
    }
  return *in->next++;
}

/* Whether cursor_peek may be used at any offset up to SIZE.  */
static inline bool
cursor_has_words (const struct cursor *in, size_t size)
{
  return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && !in->big_endian
         && cursor_left (in) >= size + sizeof (uint64_t);
}

/* The unsigned integer of SIZE bytes, from none to eight, that lies OFFSET
   ahead.  One wide load serves every size.  */
static inline uint64_t
cursor_peek (const struct cursor *in, size_t offset, unsigned size)
{
  static const uint64_t masks[]
      = { 0,          0xff,         0xffff,         0xffffff,
          0xffffffff, 0xffffffffff, 0xffffffffffff, 0xffffffffffffff,
          UINT64_MAX };
  uint64_t word;
  memcpy (&word, in->next + offset, sizeof word);
  return word & masks[size];
}

/* An unsigned integer of SIZE bytes, at most eight.  */
static inline uint64_t
cursor_uint (struct cursor *in, unsigned size)
{
  uint64_t value = 0;
  if (cursor_has_words (in, 0))
    {
      value = cursor_peek (in, 0, size);
      in->next += size;
      return value;
    }
  if (size > cursor_left (in))
    {
      cursor_fail (in);
      return 0;
    }
  const uint8_t *bytes = in->next;
  in->next += size;
  for (unsigned i = 0; i < size; i++)
    value = value << 8 | bytes[in->big_endian ? i : size - 1 - i];
  return value;
}

static inline uint16_t
cursor_u16 (struct cursor *in)
{
  return (uint16_t)cursor_uint (in, 2);
}

static inline uint32_t
cursor_u32 (struct cursor *in)
{
  return (uint32_t)cursor_uint (in, 4);
}

/* Pass any whole 64-bit words of zeros, and return how many bytes that is.  */
static inline size_t
cursor_skip_zero_words (struct cursor *in)
{
  const uint8_t *start = in->next;
  const uint64_t zero = 0;
  while (cursor_left (in) >= sizeof zero
         && memcmp (in->next, &zero, sizeof zero) == 0)
    in->next += sizeof zero;
  return (size_t)(in->next - start);
}

/* Bits past the 64th are dropped.  */
static inline uint64_t
cursor_leb128 (struct cursor *in, bool is_signed)
{
  uint8_t byte = cursor_u8 (in);
  uint64_t value = byte & 0x7f;
  unsigned shift = 7;
  while (byte & 0x80)
    {
      byte = cursor_u8 (in);
      if (shift < 64)
        {
          value |= (uint64_t)(byte & 0x7f) << shift;
          shift += 7;
        }
    }
  if (is_signed && (byte & 0x40) && shift < 64)
    value |= UINT64_MAX << shift;
  return value;
}

static inline uint64_t
cursor_uleb (struct cursor *in)
{
  return cursor_leb128 (in, false);
}

/* In two's complement, so that adding it wraps harmlessly.  */
static inline uint64_t
cursor_sleb (struct cursor *in)
{
  return cursor_leb128 (in, true);
}

/* A terminated string, in place; "" on failure.  */
static inline const char *
cursor_string (struct cursor *in)
{
  const uint8_t *start = in->next;
  const uint8_t *terminator = memchr (start, 0, cursor_left (in));
  if (!terminator)
    {
      cursor_fail (in);
      return "";
    }
  in->next = terminator + 1;
  return (const char *)start;
}

/* TABLE without any bytes after its last terminator.  */
static inline struct bytes
string_table_trim (struct bytes table)
{
  while (table.size > 0 && table.data[table.size - 1] != 0)
    table.size--;
  return table;
}

/* The string at OFFSET in a trimmed TABLE, or NULL if that is outside.  */
static inline const char *
string_table_at (struct bytes table, uint64_t offset)
{
  return offset < table.size ? (const char *)table.data + offset : NULL;
}

#endif
