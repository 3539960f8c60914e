/* Decode DWARF 2 to 5 from plain bytes.  Nothing here calls BFD, so it can
   run on any thread.  Private to bfd-shim.  */

#ifndef BFD_SHIM_DWARF_DWARF_H
#define BFD_SHIM_DWARF_DWARF_H

#include "bfd-shim/debug_data.h"
#include "bfd-shim/dwarf/sections.h"
#include "lib/parallel.h"

/* What a skeleton says of the unit that it stands for.  */
struct split_name
{
  const char *directory; /* Of the compilation, or NULL.  */
  const char *file;
  uint64_t id;
};

/* Find the sections that hold the unit NAME, and that outlive the result.
   Called from one thread only.  */
typedef bool dwarf_split_fn (void *context, struct split_name name,
                             struct dwarf_sections *sections);

/* Whether SECTIONS, of a .dwo file, hold the unit with ID.  */
bool dwarf_has_split_unit (struct dwarf_sections sections, uint64_t id);

struct dwarf_request
{
  struct dwarf_sections sections;
  struct dwarf_sections supplement; /* The dwz file's.  */
  bool wants_scopes;
  const struct scope_focus *focus; /* Unless NULL: only these, and no lines. */
  bool knows_bad_roots;            /* With a focus: they are no news.  */
  dwarf_split_fn *open_split;      /* NULL to leave .dwo files closed.  */
  void *split_context;
  unsigned jobs;
  struct errand beside; /* Unless zeroed, the calling thread does it once.  */
};

struct dwarf_damage
{
  size_t unit_count;
  uint64_t first_offset; /* In .debug_info.  */
  const char *first_cause;
};

/* Fill DEBUG, which is empty, with the units of REQUEST, and say which were
   damaged.  */
struct dwarf_damage dwarf_decode (const struct dwarf_request *request,
                                  struct debug_info *debug);

#endif
