/* What each line of a folding leads to, and whose text it is.  */

#ifndef GPROF2_ANALYSIS_LINE_DETAILS_H
#define GPROF2_ANALYSIS_LINE_DETAILS_H

#include "gprof2/model/folding.h"

/* Where a line's total went: a function that it called or inlined.  */
struct destination
{
  uint64_t line; /* In the folding.  */
  uint32_t name;
  bool is_inlined;
  uint64_t calls; /* Zero if it is inlined, or was not counted.  */
  struct amount total;
};

struct line_details
{
  /* By line, and then the costliest first.  */
  VECTOR (struct destination) destinations;
  uint32_t *names; /* By line: the function in whose text it stands.  */
  struct arena arena;
};

void line_details_build (struct line_details *details,
                         const struct folding *folding);

void line_details_free (struct line_details *details);

#endif
