/* Pack columns, low byte first, and encode them as text.  */

#include "gprof2/report/html/columns.h"

#include "gprof2/report/export/gzip.h"

/* A browser inflates only after the page has loaded, which would give a blank
   to whatever prints or pictures it at once.  So small blocks stay plain.  */
#define LEAST_COMPRESSED_BYTES ((size_t)1 << 20)

void
columns_open_table (struct columns *columns, const char *key, const void *rows,
                    size_t count, size_t size)
{
  columns->rows = rows;
  columns->row_count = count;
  columns->row_size = size;
  json_open (&columns->json, key, '{');
  json_count (&columns->json, "length", count);
  json_open (&columns->json, "columns", '{');
}

void
columns_close_table (struct columns *columns)
{
  json_close (&columns->json, '}');
  json_close (&columns->json, '}');
}

static void
pack_double (struct writer *block, double value)
{
  uint64_t bits;
  memcpy (&bits, &value, sizeof bits);
  write_little_endian (block, bits, sizeof bits);
}

static void
pack_cell (struct columns *columns, enum column_kind kind, const void *cell,
           unsigned dimension)
{
  struct writer *block = &columns->block;
  switch (kind)
    {
    case COLUMN_FLAGS:
      write_char (block, *(const bool *)cell);
      break;
    case COLUMN_IDS:
      write_little_endian (block, *(const uint32_t *)cell, sizeof (uint32_t));
      break;
    case COLUMN_NUMBERS:
      pack_double (block, *(const double *)cell);
      break;
    case COLUMN_COUNTS:
      pack_double (block, (double)*(const uint64_t *)cell);
      break;
    case COLUMN_COSTS:
      pack_double (block, ((const struct amount *)cell)->of[dimension]);
      break;
    }
}

void
columns_add (struct columns *columns, const char *key, enum column_kind kind,
             size_t offset)
{
  static const char *const names[] = { [COLUMN_FLAGS] = "flags",
                                       [COLUMN_IDS] = "ids",
                                       [COLUMN_NUMBERS] = "numbers",
                                       [COLUMN_COUNTS] = "numbers",
                                       [COLUMN_COSTS] = "costs" };
  struct writer *block = &columns->block;
  unsigned width
      = kind == COLUMN_COSTS ? columns->json.model->dimension_count : 1;
  write_spaces (block, -block->buffer.count % sizeof (double));
  json_open (&columns->json, key, '[');
  json_text (&columns->json, NULL, names[kind]);
  json_count (&columns->json, NULL, block->buffer.count);
  json_close (&columns->json, ']');
  for (unsigned d = 0; d < width; d++)
    for (size_t i = 0; i < columns->row_count; i++)
      pack_cell (columns, kind, columns->rows + i * columns->row_size + offset,
                 d);
}

static void
write_base64 (struct writer *out, struct bytes data)
{
  static const char digits[]
      = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t at = 0; at < data.size; at += 3)
    {
      size_t size = min_u64 (3, data.size - at);
      uint32_t bits = 0;
      for (size_t i = 0; i < 3; i++)
        bits = bits << 8 | (i < size ? data.data[at + i] : 0);
      char *text = writer_claim (out, 4);
      for (size_t i = 0; i < 4; i++)
        text[i] = (char)(i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
}

void
columns_write_block (const struct columns *columns, struct writer *out)
{
  struct bytes plain = writer_contents (&columns->block);
  if (plain.size < LEAST_COMPRESSED_BYTES)
    {
      write_base64 (out, plain);
      return;
    }
  struct writer packed;
  writer_open_memory (&packed);
  write_gzipped (&packed, plain);
  write_text (out, "gzip,");
  write_base64 (out, writer_contents (&packed));
  writer_abandon (&packed);
}
