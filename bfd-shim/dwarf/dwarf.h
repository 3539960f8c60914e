/* Decode DWARF 2 to 5 from plain bytes.  Nothing here calls BFD, so it can
   run on any thread.  Private to bfd-shim.  */

#ifndef BFD_SHIM_DWARF_DWARF_H
#define BFD_SHIM_DWARF_DWARF_H

#include "bfd-shim/debug_data.h"
#include "bfd-shim/dwarf/sections.h"

/* Find the .dwo file NAME, compiled in DIRECTORY, which may be NULL.  Its
   sections must outlive the result.  Called from one thread only.  */
typedef bool dwarf_split_fn (void *context, const char *directory,
                             const char *name,
                             struct dwarf_sections *sections);

struct dwarf_request
{
  struct dwarf_sections sections;
  struct dwarf_sections supplement; /* The dwz file's.  */
  bool wants_scopes;
  const struct scope_focus *focus; /* Unless NULL: only these, and no lines. */
  dwarf_split_fn *open_split;      /* NULL to leave .dwo files closed.  */
  void *split_context;
  unsigned jobs;
};

struct dwarf_damage
{
  size_t unit_count;
  uint64_t first_offset; /* In .debug_info.  */
  const char *first_cause;
};

/* Fill DEBUG, which is empty, with the units of REQUEST, and say which were
 * damaged.  */
struct dwarf_damage dwarf_decode (const struct dwarf_request *request,
                                  struct debug_info *debug);

#endif
