/* Read the root entry of every unit, and nothing else.  */

#include "bfd-shim/dwarf/roots.h"

struct dwarf_root *
dwarf_read_roots (const struct dwarf_file *file)
{
  size_t count = file->unit_offsets.count;
  struct dwarf_root *roots = XCNEWVEC (struct dwarf_root, count);
  struct dwarf_unit unit = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      roots[i].fault
          = dwarf_unit_open_root (&unit, file, file->unit_offsets.items[i]);
      if (roots[i].fault || dwarf_unit_is_shared (&unit))
        continue;
      roots[i].has_code = entry_has (&unit.root, ROLE_LINES);
      roots[i].is_skeleton = entry_has (&unit.root, ROLE_DWO_NAME);
      roots[i].lines_offset = entry_number (&unit.root, ROLE_LINES);
    }
  dwarf_unit_close (&unit);
  return roots;
}
