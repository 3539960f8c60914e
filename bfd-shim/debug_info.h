/* Read a program's debug data, in whatever format and file it is.  */

#ifndef BFD_SHIM_DEBUG_INFO_H
#define BFD_SHIM_DEBUG_INFO_H

#include "bfd-shim/debug_data.h"
#include "bfd-shim/image.h"

enum debug_detail
{
  DEBUG_LINES,
  DEBUG_SCOPES /* As well as the lines.  */
};

/* Decode IMAGE's debug data on JOBS threads.  Damage is reported in NOTES.
   The result borrows IMAGE.  */
struct debug_info *debug_info_read (const struct image *image,
                                    enum debug_detail detail, unsigned jobs,
                                    struct notes *notes);

/* Decode the units of FOCUS again, for the scopes that hold its addresses,
   and in .dwo files too.  A profile touches few of them, so this costs far
   less than DEBUG_SCOPES.  The result has no lines, and borrows LINES.  */
struct debug_info *debug_info_read_scopes (const struct image *image,
                                           const struct debug_info *lines,
                                           const struct scope_focus *focus,
                                           struct notes *notes);

void debug_info_free (struct debug_info *debug);

#endif
