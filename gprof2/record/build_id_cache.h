/* Keep copies of programs where perf does, so that a saved recording outlives
   a rebuild.  */

#ifndef GPROF2_RECORD_BUILD_ID_CACHE_H
#define GPROF2_RECORD_BUILD_ID_CACHE_H

#include "gprof2/program/binding.h"

/* Copy each of the user's own objects that BINDING's recording has code of.
   One that cannot be kept gets a note.  */
void build_id_cache_fill (struct binding *binding, struct notes *notes);

#endif
