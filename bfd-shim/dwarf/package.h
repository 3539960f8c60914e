/* A DWARF package (.dwp): many .dwo files joined, with an index.  Private to
   bfd-shim.  */

#ifndef BFD_SHIM_DWARF_PACKAGE_H
#define BFD_SHIM_DWARF_PACKAGE_H

#include "bfd-shim/dwarf/sections.h"

/* Narrow SECTIONS, which are a package's, to the parts that belong to the
   unit with ID.  INDEX is its .debug_cu_index, of version 2 or 5.  Return
   false if the unit is not there.  */
bool dwarf_package_select (struct dwarf_sections *sections, struct bytes index,
                           uint64_t id);

#endif
