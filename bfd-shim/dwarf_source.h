/* A program's DWARF, from whichever files hold it, decoded as far as it is
   asked for.  Private to bfd-shim.  */

#ifndef BFD_SHIM_DWARF_SOURCE_H
#define BFD_SHIM_DWARF_SOURCE_H

#include "bfd-shim/debug_info.h"
#include "bfd-shim/object.h"

/* Fill DEBUG, which is empty, from the DWARF of OBJECT.  That is the program
   at PATH, or its debug file.  The result borrows these and NOTES.
   BESIDE is as for debug_info_read.  */
struct dwarf_source *dwarf_source_new (const char *path, struct object *object,
                                       enum debug_detail detail, unsigned jobs,
                                       struct notes *notes,
                                       struct errand beside,
                                       struct debug_info *debug);

bool dwarf_source_is_busy (const struct dwarf_source *source);

/* As debug_info_read_rows.  */
struct sequence_rows
dwarf_source_read_rows (struct dwarf_source *source, uint64_t offset,
                        const struct line_sequence *outline);

/* Fill DEBUG, which is empty, with the scopes of FOCUS.  */
void dwarf_source_read_scopes (struct dwarf_source *source,
                               const struct scope_focus *focus,
                               struct debug_info *debug);

void dwarf_source_free (struct dwarf_source *source);

#endif
