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

/* One thread's state.  Starts zeroed.  */
struct scope_walker
{
  const struct scope_focus *focus; /* NULL for every scope.  */
  struct name_finder names;
  VECTOR (struct open_scope) open;
  VECTOR (uint64_t)
  own_addresses; /* Those of the focus in the current unit. */
};

/* Add UNIT's scopes to the builder of LINES, which numbers their files.
   Return NULL, or what is wrong.  */
const char *scope_walker_run (struct scope_walker *walker,
                              const struct dwarf_unit *unit,
                              struct line_table *lines);

void scope_walker_free (struct scope_walker *walker);

#endif
