/* The wire format of protocol buffers.  */

#include "gprof2/report/export/protobuf.h"

#define MOST_VARINT_BYTES 10

enum wire_type
{
  WIRE_VARINT = 0,
  WIRE_SIZED = 2
};

static size_t
encode (uint8_t *bytes, uint64_t value)
{
  size_t size = 0;
  for (; value >= 0x80; value >>= 7)
    bytes[size++] = (uint8_t)(value | 0x80);
  bytes[size++] = (uint8_t)value;
  return size;
}

void
protobuf_varint (struct writer *out, uint64_t value)
{
  uint8_t bytes[MOST_VARINT_BYTES];
  write_bytes (out, bytes, encode (bytes, value));
}

void
protobuf_number (struct writer *out, unsigned field, uint64_t value)
{
  if (value == 0)
    return;
  protobuf_varint (out, field << 3 | WIRE_VARINT);
  protobuf_varint (out, value);
}

size_t
protobuf_open (struct writer *out, unsigned field)
{
  protobuf_varint (out, field << 3 | WIRE_SIZED);
  return out->buffer.count;
}

void
protobuf_close (struct writer *out, size_t start)
{
  uint8_t prefix[MOST_VARINT_BYTES];
  size_t size = out->buffer.count - start, prefix_size = encode (prefix, size);
  writer_claim (out, prefix_size);
  char *contents = out->buffer.items + start;
  memmove (contents + prefix_size, contents, size);
  memcpy (contents, prefix, prefix_size);
}
