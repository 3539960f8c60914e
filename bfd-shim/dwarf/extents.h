/* The addresses that the units own, by .debug_aranges.  Private to
   bfd-shim.  */

#ifndef BFD_SHIM_DWARF_EXTENTS_H
#define BFD_SHIM_DWARF_EXTENTS_H

#include "bfd-shim/debug_data.h"
#include "bfd-shim/dwarf/sections.h"

/* Fill the extents of DEBUG.  They only refine the lines, so if any set is
   damaged there are none.  */
void dwarf_read_extents (struct dwarf_sections sections,
                         struct debug_info *debug);

#endif
