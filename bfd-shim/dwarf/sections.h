/* The bytes that the DWARF decoder reads.  */

#ifndef BFD_SHIM_DWARF_SECTIONS_H
#define BFD_SHIM_DWARF_SECTIONS_H

#include "lib/base.h"

/* The .debug_* sections of one file.  Absent ones are empty.  */
struct dwarf_sections
{
  struct bytes info, abbrev, line, str, line_str, str_offsets, addr, ranges,
      rnglists;
  bool big_endian;
};

#endif
