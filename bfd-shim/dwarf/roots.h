/* Which line table each unit names, at the least cost.  */

#ifndef BFD_SHIM_DWARF_ROOTS_H
#define BFD_SHIM_DWARF_ROOTS_H

#include "bfd-shim/dwarf/unit.h"

struct dwarf_root
{
  const char *fault;     /* NULL, or what is wrong with the unit.  */
  bool has_code;         /* It is a compile unit with a line table...  */
  uint64_t lines_offset; /* ...which is here.  */
  bool is_skeleton;
};

/* The root of each unit of FILE.  The caller frees the array.  */
struct dwarf_root *dwarf_read_roots (const struct dwarf_file *file);

#endif
