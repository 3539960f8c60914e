/* Collect one debug unit, whatever format it is decoded from.  Private to
   bfd-shim.  */

#ifndef BFD_SHIM_BUILDER_H
#define BFD_SHIM_BUILDER_H

#include "bfd-shim/debug_data.h"

/* Starts zeroed, and keeps its capacity from one unit to the next.  */
struct builder
{
  VECTOR (struct line_row) rows;
  VECTOR (struct line_sequence) sequences;
  VECTOR (struct source_path) files;
  VECTOR (struct scope) scopes;
  VECTOR (struct scope_name) names;
  VECTOR (struct address_range) ranges;
  size_t sequence_start; /* The first row of the open sequence.  */
  bool is_unsorted;      /* The open sequence has gone backwards.  */
};

/* Debug data can name one table or string again and again, so a small file
   could cost any time and memory.  This is how many bytes may be read or
   built on behalf of SIZE bytes; far more than any real program needs.  */
static inline int64_t
builder_allowance (size_t size)
{
  return ((int64_t)128 << 20) + 64 * (int64_t)size;
}

/* Of the rows at one address, the last stands.  */
static inline void
builder_add_row (struct builder *builder, uint64_t address, uint32_t file,
                 uint32_t line)
{
  if (builder->rows.count > builder->sequence_start)
    {
      uint64_t previous = VECTOR_LAST (&builder->rows).address;
      builder->rows.count -= previous == address;
      builder->is_unsorted |= previous > address;
    }
  VECTOR_APPEND (&builder->rows, (struct line_row){ address, file, line });
}

/* Close the open sequence at HIGH.  Return false if it covers nothing, and
   so is dropped.  */
bool builder_end_sequence (struct builder *builder, uint64_t high);

/* Add PATH, which must outlive the unit, and return its id.  */
uint32_t builder_add_file (struct builder *builder, const char *path);

/* Add a function that covers LOW to HIGH.  NAME must outlive the unit.  */
void builder_add_function (struct builder *builder, const char *name,
                           uint64_t low, uint64_t high);

/* Move what was collected into ARENA, as the tables of UNIT.  */
void builder_finish (struct builder *builder, struct arena *arena,
                     struct debug_unit *unit);

/* Forget what was collected.  */
void builder_reset (struct builder *builder);

void builder_free (struct builder *builder);

#endif
