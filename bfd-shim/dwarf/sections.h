/* The bytes that the DWARF decoder reads.  */

#ifndef BFD_SHIM_DWARF_SECTIONS_H
#define BFD_SHIM_DWARF_SECTIONS_H

#include "lib/base.h"

/* The .debug_* sections of one file.  Absent ones are empty.  */
struct dwarf_sections
{
  struct bytes info, abbrev, line, str, line_str, str_offsets, addr, ranges,
      rnglists, aranges;
  bool big_endian;
};

/* The groups of sections that are needed together.  */
enum dwarf_need
{
  DWARF_NEEDS_LINES = 1,   /* The line tables, and their strings.  */
  DWARF_NEEDS_EXTENTS = 2, /* .debug_aranges */
  DWARF_NEEDS_ENTRIES = 4, /* .debug_info, which is most of the bytes.  */
  DWARF_NEEDS_VALUES = 8,  /* What entries refer to.  */
  DWARF_NEEDS_UNITS
  = DWARF_NEEDS_LINES | DWARF_NEEDS_ENTRIES | DWARF_NEEDS_VALUES
};

#endif
