/* Read .debug_aranges, and join its ranges.  */

#include "bfd-shim/dwarf/extents.h"

#include "bfd-shim/dwarf/forms.h"

#define ARANGES_VERSION 2

/* Return false if the set at SECTION is damaged.  What starts at zero is
   likely to be discarded code.  */
static bool
read_set (struct cursor *section, struct debug_info *debug)
{
  const uint8_t *start = section->next;
  uint8_t offset_bytes;
  struct cursor in = dwarf_take_unit (section, &offset_bytes);
  if (cursor_at_end (&in))
    return !in.failed;
  unsigned version = cursor_u16 (&in);
  cursor_skip (&in, offset_bytes); /* Its unit.  */
  unsigned size = cursor_u8 (&in), selector_size = cursor_u8 (&in);
  if (version != ARANGES_VERSION || (size != 4 && size != 8) || selector_size)
    return false;
  cursor_skip (&in, (size_t)(start - in.next) & (2 * size - 1));
  while (!cursor_at_end (&in))
    {
      uint64_t low = cursor_uint (&in, size);
      uint64_t high = low + cursor_uint (&in, size);
      if (low != 0 && low < high)
        VECTOR_APPEND (&debug->extents, (struct address_range){ low, high });
    }
  return !in.failed;
}

void
dwarf_read_extents (struct dwarf_sections sections, struct debug_info *debug)
{
  struct cursor in = cursor_at (sections.aranges, 0, sections.big_endian);
  while (!cursor_at_end (&in))
    if (!read_set (&in, debug))
      {
        debug->extents.count = 0;
        return;
      }
  SORT_KEYED (&debug->extents);
  struct address_range *extents = debug->extents.items;
  size_t count = 0;
  for (size_t i = 0; i < debug->extents.count; i++)
    if (count > 0 && extents[i].low <= extents[count - 1].high)
      extents[count - 1].high
          = max_u64 (extents[count - 1].high, extents[i].high);
    else
      extents[count++] = extents[i];
  debug->extents.count = count;
}
