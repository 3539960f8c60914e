/* The tables of lines that open the summary and the source report.  */

#ifndef GPROF2_REPORT_TERMINAL_RANKINGS_H
#define GPROF2_REPORT_TERMINAL_RANKINGS_H

#include "gprof2/analysis/listing.h"
#include "gprof2/report/terminal/figures.h"

struct ranking
{
  struct screen *screen;
  const struct subject *subject;
  const struct folding *folding;
  const struct listing *listing;
};

/* The COUNT hottest lines, if there are any.  */
void write_hot_lines (struct ranking ranking, size_t count);

/* Whether any of those is a library's.  */
bool has_library_fragments (struct ranking ranking, size_t count);

/* The user's lines that spend most in library code, if that is much.  */
void write_library_lines (struct ranking ranking);

#endif
