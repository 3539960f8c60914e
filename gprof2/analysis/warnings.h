/* Reasons to distrust a profile.  */

#ifndef GPROF2_ANALYSIS_WARNINGS_H
#define GPROF2_ANALYSIS_WARNINGS_H

#include "gprof2/model/model.h"

/* Add a sentence or two to WARNINGS for each reason that applies to MODEL:
   too few samples, and the caveats of its recording.  */
void warnings_collect (const struct model *model, struct notes *warnings);

#endif
