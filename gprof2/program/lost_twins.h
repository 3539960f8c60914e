/* The twins whose symbols a linker dropped as it folded them.  gold drops
   those of static functions, and mold all of them under --gc-sections.  */

#ifndef GPROF2_PROGRAM_LOST_TWINS_H
#define GPROF2_PROGRAM_LOST_TWINS_H

#include "bfd-shim/debug_info.h"
#include "gprof2/program/functions.h"

/* Add as aliases the names that DEBUG has for further functions at the sorted
   STARTS, and add those that have any to the sorted DOUBTS.  */
void lost_twins_restore (struct functions *functions,
                         const struct image *image,
                         const struct debug_info *debug,
                         const address_vector *starts, address_vector *doubts);

#endif
