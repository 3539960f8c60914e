/* The page's tables of numbers.  The JSON says where each column lies in one
   block of binary data, which data.js uses as it is.  So a large profile
   opens quickly, and figures keep every bit and round as the terminal's.  */

#ifndef GPROF2_REPORT_HTML_COLUMNS_H
#define GPROF2_REPORT_HTML_COLUMNS_H

#include "gprof2/report/export/json_writer.h"

/* What a row holds, and what the page gets.  */
enum column_kind
{
  COLUMN_FLAGS,   /* A bool; a byte.  */
  COLUMN_IDS,     /* A uint32_t; a signed one, so that NO_ID is -1.  */
  COLUMN_NUMBERS, /* A double; the same.  */
  COLUMN_COUNTS,  /* A uint64_t; a double.  */
  COLUMN_COSTS    /* An amount; a column of doubles for each dimension.  */
};

struct columns
{
  struct json json;
  struct writer block; /* In memory.  */
  const char *rows;    /* Of the open table.  */
  size_t row_count, row_size;
};

/* Start the table KEY, of COUNT ROWS of SIZE bytes each.  */
void columns_open_table (struct columns *columns, const char *key,
                         const void *rows, size_t count, size_t size);

#define COLUMNS_OPEN_TABLE(columns, key, v)                                   \
  columns_open_table (columns, key, (v)->items, (v)->count, sizeof *(v)->items)

/* Add what each row holds at OFFSET.  */
void columns_add (struct columns *columns, const char *key,
                  enum column_kind kind, size_t offset);

/* clang-format off */
#define COLUMN_KIND_OF(value)                                                 \
  _Generic (value, bool: COLUMN_FLAGS, uint32_t: COLUMN_IDS,                  \
            double: COLUMN_NUMBERS, uint64_t: COLUMN_COUNTS,                   \
            struct amount: COLUMN_COSTS)
/* clang-format on */

/* Add MEMBER of the rows, which are of TYPE, under its own name.  */
#define COLUMNS_ADD(columns, type, member)                                    \
  columns_add (columns, #member, COLUMN_KIND_OF (((type *)0)->member),        \
               offsetof (type, member))

void columns_close_table (struct columns *columns);

/* Write the block in base 64, compressed if it is large.  */
void columns_write_block (const struct columns *columns, struct writer *out);

#endif
