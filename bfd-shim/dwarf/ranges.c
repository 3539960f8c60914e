/* Read the address ranges of an entry.  */

#include "bfd-shim/dwarf/ranges.h"

/* Far above any real function.  Entries can share a list, so this is what
   bounds the work for each entry.  */
#define MOST_RANGES (1 << 20)

struct list_reader
{
  const struct dwarf_unit *unit;
  struct builder *builder;
  struct cursor in;
  uint64_t base;
  bool has_indexed_entries;
};

static inline void
add_range (struct builder *builder, uint64_t low, uint64_t high)
{
  if (low < high)
    VECTOR_APPEND (&builder->ranges, (struct address_range){ low, high });
}

static inline uint64_t
read_address (struct list_reader *list)
{
  return cursor_uint (&list->in, list->unit->encoding.address_bytes);
}

static inline uint64_t
read_address_index (struct list_reader *list)
{
  list->has_indexed_entries = true;
  return dwarf_indexed_address (list->unit, cursor_uleb (&list->in));
}

/* Read one pair of .debug_ranges.  Return false at the end.  */
static bool
read_pair (struct list_reader *list)
{
  uint64_t low = read_address (list);
  uint64_t high = read_address (list);
  if (low == largest_in (list->unit->encoding.address_bytes))
    list->base = high;
  else
    add_range (list->builder, list->base + low, list->base + high);
  return low != 0 || high != 0;
}

/* Read one entry of .debug_rnglists.  Return false at the end.  */
static bool
read_entry (struct list_reader *list)
{
  uint64_t low, high;
  switch (cursor_u8 (&list->in))
    {
    case DW_RLE_end_of_list:
      return false;
    case DW_RLE_base_addressx:
      list->base = read_address_index (list);
      return true;
    case DW_RLE_base_address:
      list->base = read_address (list);
      return true;
    case DW_RLE_startx_endx:
      low = read_address_index (list);
      high = read_address_index (list);
      break;
    case DW_RLE_startx_length:
      low = read_address_index (list);
      high = low + cursor_uleb (&list->in);
      break;
    case DW_RLE_offset_pair:
      low = list->base + cursor_uleb (&list->in);
      high = list->base + cursor_uleb (&list->in);
      break;
    case DW_RLE_start_end:
      low = read_address (list);
      high = read_address (list);
      break;
    case DW_RLE_start_length:
      low = read_address (list);
      high = low + cursor_uleb (&list->in);
      break;
    default:
      cursor_fail (&list->in);
      return false;
    }
  add_range (list->builder, low, high);
  return true;
}

static struct cursor
find_list (const struct dwarf_unit *unit, struct dwarf_value value)
{
  bool big_endian = unit->file->sections.big_endian;
  if (value.form != DW_FORM_rnglistx)
    return cursor_at (unit->ranges,
                      value.number
                          + (unit->is_split && unit->encoding.version < 5
                                 ? unit->range_base
                                 : 0),
                      big_endian);
  unsigned size = unit->encoding.offset_bytes;
  struct cursor index = cursor_at (
      unit->ranges, unit->range_base + value.number * size, big_endian);
  uint64_t offset = cursor_uint (&index, size);
  return index.failed
             ? index
             : cursor_at (unit->ranges, unit->range_base + offset, big_endian);
}

struct dwarf_range_status
dwarf_read_ranges (const struct dwarf_unit *unit, const struct entry *entry,
                   struct builder *builder)
{
  struct dwarf_range_status status = { 0 };
  if (entry_has (entry, ROLE_RANGES))
    {
      struct list_reader list
          = { unit, builder, find_list (unit, entry->values[ROLE_RANGES]),
              unit->base_address, false };
      size_t count = 0;
      while (unit->encoding.version >= 5 ? read_entry (&list)
                                         : read_pair (&list))
        if (++count == MOST_RANGES)
          cursor_fail (&list.in);
      if (!dwarf_spend (unit->file, count * sizeof (struct address_range)))
        cursor_fail (&list.in);
      status = (struct dwarf_range_status){ list.in.failed,
                                            list.has_indexed_entries };
    }
  if (entry_has (entry, ROLE_HIGH_PC))
    {
      unsigned form = entry->values[ROLE_HIGH_PC].form;
      uint64_t low = dwarf_entry_address (unit, entry, ROLE_LOW_PC);
      uint64_t high = dwarf_entry_address (unit, entry, ROLE_HIGH_PC);
      add_range (builder, low,
                 form == DW_FORM_addr || dwarf_is_address_index (form)
                     ? high
                     : low + high);
    }
  return status;
}
