/* Collect one debug unit, whatever format it is decoded from.  Private to
   bfd-shim.  */

#ifndef BFD_SHIM_BUILDER_H
#define BFD_SHIM_BUILDER_H

#include "bfd-shim/debug_data.h"

typedef VECTOR (struct source_path) source_paths;

/* Starts zeroed, and keeps its capacity from one unit to the next.  */
struct builder
{
  VECTOR (struct line_row) rows;
  VECTOR (struct line_sequence) sequences;
  source_paths files;
  VECTOR (struct scope) scopes;
  VECTOR (struct scope_name) names;
  VECTOR (struct address_range) ranges;
  size_t sequence_start; /* The first row of the open sequence.  */
  bool is_unsorted;      /* The open sequence may have gone backwards.  */
};

/* Debug data can name one table or string again and again, so a small file
   could cost any time and memory.  This is how many bytes may be read or
   built on behalf of SIZE bytes; far more than any real program needs.  */
static inline int64_t
builder_allowance (size_t size)
{
  return ((int64_t)128 << 20) + 64 * (int64_t)size;
}

/* Adds rows to the open sequence; of those at one address, the last stands.
   Its fields can stay in registers.  Nothing else may add rows until
   row_writer_finish.  */
struct row_writer
{
  struct line_row *next;
  uint64_t address; /* Of the last row; if none, one that no row will have.  */
};

/* Get ready for at most COUNT rows, which go forwards from LOW to HIGH.  */
static inline struct row_writer
row_writer_start (struct builder *builder, size_t count, uint64_t low,
                  uint64_t high)
{
  VECTOR_RESERVE (&builder->rows, count + 1);
  bool has_row = builder->rows.count > builder->sequence_start;
  uint64_t last = has_row ? VECTOR_LAST (&builder->rows).address : low - 1;
  builder->is_unsorted |= (has_row && low < last) || high < low;
  return (struct row_writer){ builder->rows.items + builder->rows.count,
                              last };
}

static inline void
row_writer_add (struct row_writer *writer, struct line_row row)
{
  writer->next -= row.address == writer->address;
  *writer->next++ = row;
  writer->address = row.address;
}

static inline void
row_writer_finish (struct row_writer writer, struct builder *builder)
{
  builder->rows.count = (size_t)(writer.next - builder->rows.items);
}

static inline void
builder_add_row (struct builder *builder, uint64_t address, uint32_t file,
                 uint32_t line)
{
  struct row_writer writer = row_writer_start (builder, 1, address, address);
  row_writer_add (&writer, (struct line_row){ address, file, line });
  row_writer_finish (writer, builder);
}

/* Close the open sequence at HIGH.  Return false if it covers nothing, and
   so is dropped.  */
bool builder_end_sequence (struct builder *builder, uint64_t high);

/* Add PATH, which must outlive the unit, and return its id.  */
uint32_t builder_add_file (struct builder *builder, const char *path);

/* The same for the path that the COUNT PARTS make, some of which may be NULL.
   That is JOINED, unless a part is empty or from Windows.  */
uint32_t builder_add_joined_file (struct builder *builder, const char *joined,
                                  const char *const *parts, size_t count,
                                  struct arena *arena);

/* Add a function that covers LOW to HIGH.  NAME must outlive the unit.  */
void builder_add_function (struct builder *builder, const char *name,
                           uint64_t low, uint64_t high);

/* Move what was collected into ARENA, as the tables of UNIT.  */
void builder_finish (struct builder *builder, struct arena *arena,
                     struct debug_unit *unit);

/* The same without a copy, for tables so large that no later unit would fill
   their room again.  */
void builder_hand_over (struct builder *builder, struct arena *arena,
                        struct debug_unit *unit);

/* Forget what was collected.  */
void builder_reset (struct builder *builder);

void builder_free (struct builder *builder);

#endif
