/* Lines from .debug_line alone.  One quick pass finds what each sequence
   covers, and its rows are decoded only if they are asked for.  Private to
   bfd-shim.  */

#ifndef BFD_SHIM_DWARF_LINE_INDEX_H
#define BFD_SHIM_DWARF_LINE_INDEX_H

#include "bfd-shim/debug_data.h"
#include "bfd-shim/dwarf/sections.h"
#include "lib/parallel.h"

/* Give all the sections of a file, and those of its supplement.  */
typedef void dwarf_fetch_fn (void *context, struct dwarf_sections *sections,
                             struct dwarf_sections *supplement);

struct line_index_request
{
  struct dwarf_sections sections; /* Those of DWARF_NEEDS_LINES.  */
  /* Called at most once, when a table older than DWARF 5 needs the directory
     that only its unit names.  */
  dwarf_fetch_fn *fetch_units;
  void *context;
  unsigned jobs;
  struct errand beside; /* Unless zeroed, the calling thread does it once.  */
};

/* Fill DEBUG, which is empty, with an outline for each line table.  If any
   cannot be outlined, leave DEBUG without units and return NULL: after damage,
   only the units can tell where the other tables start.  */
struct line_index *line_index_new (const struct line_index_request *request,
                                   struct debug_info *debug);

/* Decode the sequence OUTLINE of the table at OFFSET.  ROWS last as long as
   INDEX.  Return NULL, or what is wrong; then there are no rows.  */
const char *line_index_decode (struct line_index *index, uint64_t offset,
                               const struct line_sequence *outline,
                               struct sequence_rows *rows);

void line_index_free (struct line_index *index);

#endif
