/* Find a unit in the index of a DWARF package.  */

#include "bfd-shim/dwarf/package.h"

#include "bfd-shim/dwarf/constants.h"
#include "lib/cursor.h"

/* No tool fills its table by more than two thirds, so real chains are short.
 */
#define MOST_PROBES 1024

struct index
{
  bool is_standard; /* DWARF 5's, and not GNU's version 2.  */
  uint32_t column_count, slot_count;
  struct cursor ids, rows, columns, offsets, sizes;
};

static bool
read_index (struct index *index, struct cursor in)
{
  struct cursor version = in;
  index->is_standard = cursor_u16 (&version) == 5;
  bool is_known = cursor_u32 (&in) == 2 || index->is_standard;
  index->column_count = cursor_u32 (&in);
  uint64_t cells = (uint64_t)index->column_count * cursor_u32 (&in);
  index->slot_count = cursor_u32 (&in);
  index->ids = cursor_take (&in, 8 * (uint64_t)index->slot_count);
  index->rows = cursor_take (&in, 4 * (uint64_t)index->slot_count);
  index->columns = cursor_take (&in, 4 * (uint64_t)index->column_count);
  index->offsets = cursor_take (&in, 4 * cells);
  index->sizes = cursor_take (&in, 4 * cells);
  return is_known && !in.failed && index->column_count <= DW_SECT_rnglists;
}

static uint64_t
cell_at (struct cursor table, uint64_t position, unsigned size)
{
  cursor_skip (&table, position * size);
  return cursor_uint (&table, size);
}

/* Rows count from one; zero is none.  */
static uint64_t
find_row (const struct index *index, uint64_t id)
{
  uint64_t mask = index->slot_count - 1U, step = (id >> 32 & mask) | 1;
  for (uint64_t i = 0; i < MOST_PROBES; i++)
    {
      uint64_t slot = (id + i * step) & mask;
      uint64_t row = cell_at (index->rows, slot, 4);
      if (row == 0 || cell_at (index->ids, slot, 8) == id)
        return row;
    }
  return 0;
}

/* Cut SECTION, which has NUMBER, down to the part of the unit in ROW.  Without
   a column it has none: the whole would give it another unit's names.  */
static void
narrow (struct bytes *section, const struct index *index, uint64_t row,
        uint64_t number)
{
  struct cursor part = { 0 };
  for (uint32_t i = 0; i < index->column_count; i++)
    if (cell_at (index->columns, i, 4) == number)
      {
        uint64_t cell = (row - 1) * index->column_count + i;
        part = cursor_at (*section, cell_at (index->offsets, cell, 4), false);
        part = cursor_take (&part, cell_at (index->sizes, cell, 4));
      }
  *section = (struct bytes){ part.next, cursor_left (&part) };
}

bool
dwarf_package_select (struct dwarf_sections *sections, struct bytes index,
                      uint64_t id)
{
  struct index table;
  uint64_t row
      = read_index (&table, cursor_at (index, 0, sections->big_endian))
            ? find_row (&table, id)
            : 0;
  if (row == 0)
    return false;
  narrow (&sections->info, &table, row, DW_SECT_info);
  narrow (&sections->abbrev, &table, row, DW_SECT_abbrev);
  narrow (&sections->str_offsets, &table, row, DW_SECT_str_offsets);
  if (table.is_standard)
    narrow (&sections->rnglists, &table, row, DW_SECT_rnglists);
  return true;
}
