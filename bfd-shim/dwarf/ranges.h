/* Read the address ranges of an entry.  */

#ifndef BFD_SHIM_DWARF_RANGES_H
#define BFD_SHIM_DWARF_RANGES_H

#include "bfd-shim/dwarf/unit.h"

struct dwarf_range_status
{
  bool failed;
  bool has_indexed_entries;
};

/* Append the non-empty address ranges of ENTRY to BUILDER's.  */
struct dwarf_range_status dwarf_read_ranges (const struct dwarf_unit *unit,
                                             const struct entry *entry,
                                             struct builder *builder);

#endif
