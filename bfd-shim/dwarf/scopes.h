/* Walk a unit's entries, and collect its functions and inlined copies.  */

#ifndef BFD_SHIM_DWARF_SCOPES_H
#define BFD_SHIM_DWARF_SCOPES_H

#include "bfd-shim/dwarf/lines.h"
#include "bfd-shim/dwarf/names.h"

/* A scope whose children are being read.  */
struct open_scope
{
  size_t depth;
  uint32_t scope;
};

/* One thread's state.  Set BUILDER once; the rest starts zeroed.  */
struct scope_walker
{
  struct builder *builder;
  const struct scope_focus *focus; /* NULL for every scope.  */
  struct name_finder names;
  VECTOR (struct open_scope) open;
  VECTOR (uint64_t) own_addresses; /* Of the focus, in the current unit.  */
};

/* Add UNIT's scopes, names and ranges to the builder, and touch nothing else
   of it, so that the unit's lines can be added meanwhile.  Return NULL, or
   what is wrong.  */
const char *scope_walker_run (struct scope_walker *walker,
                              const struct dwarf_unit *unit,
                              uint64_t lines_offset);

/* Then turn the numbers that LINES has for the files of calls into ids.  */
void scope_walker_settle_files (struct scope_walker *walker,
                                struct line_table *lines);

void scope_walker_free (struct scope_walker *walker);

#endif
