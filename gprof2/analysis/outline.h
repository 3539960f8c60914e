/* The lines of a function that have code, whether they ran or not.  */

#ifndef GPROF2_ANALYSIS_OUTLINE_H
#define GPROF2_ANALYSIS_OUTLINE_H

#include "gprof2/model/folding.h"

struct coded_line
{
  uint64_t number, bytes;
};

/* A function's lines in its own file, by number.  */
typedef VECTOR (struct coded_line) outline;

/* Of the folded function ID.  The caller frees its items.  */
outline outline_of (const struct folding *folding, uint32_t id);

#endif
