/* How every report says where its totals come from, and what they miss.  */

#ifndef GPROF2_REPORT_CAPTIONS_H
#define GPROF2_REPORT_CAPTIONS_H

#include "gprof2/analysis/summary.h"

/* "measured", "estimated" or "none".  */
const char *caption_of_basis (enum basis basis);

/* A sentence for each basis that MODEL has, in ARENA.  */
const char *caption_of_totals (const struct model *model, struct arena *arena);

/* A sentence in ARENA if the program mostly waited; otherwise NULL.  */
const char *caption_of_waiting (const struct summary *summary,
                                struct arena *arena);

#endif
