/* Read a program's debug data, in whatever format and file it is.  */

#ifndef BFD_SHIM_DEBUG_INFO_H
#define BFD_SHIM_DEBUG_INFO_H

#include "bfd-shim/debug_data.h"
#include "bfd-shim/image.h"
#include "lib/parallel.h"

enum debug_detail
{
  DEBUG_LINES, /* DWARF is only outlined, for a line map to decode later.  */
  DEBUG_LINES_BEFORE_SCOPES, /* The same, and get ready to read scopes.  */
  DEBUG_SCOPES /* Every line and scope that BFD would find, at once.  */
};

/* Decode IMAGE's debug data on JOBS threads.  Damage is reported in NOTES.
   The result borrows IMAGE and NOTES.

   This thread also does BESIDE, unless it is zeroed, and before any symbol is
   needed: it may read those of a bare image.  */
struct debug_info *debug_info_read (const struct image *image,
                                    enum debug_detail detail, unsigned jobs,
                                    struct notes *notes, struct errand beside);

/* Whether DEBUG, which may be NULL, keeps one of its jobs at work until its
   scopes are read.  */
bool debug_info_is_busy (const struct debug_info *debug);

/* Decode the sequence with INDEX of the outline UNIT.  The rows last as long
   as DEBUG, and there are none if it is damaged.  One thread at a time may
   read more of DEBUG.  */
struct sequence_rows debug_info_read_rows (const struct debug_info *debug,
                                           uint32_t unit, uint32_t index);

/* Decode the units of FOCUS, for the scopes that hold its addresses, and in
   .dwo files too.  A profile touches few of them, so this costs far less than
   DEBUG_SCOPES.  The result has no lines, and borrows LINES.  */
struct debug_info *debug_info_read_scopes (const struct debug_info *lines,
                                           const struct scope_focus *focus);

void debug_info_free (struct debug_info *debug);

#endif
