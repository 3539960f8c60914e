/* Which lines the symspecs choose for the source report.  */

#ifndef GPROF2_REPORT_TERMINAL_CHOSEN_LINES_H
#define GPROF2_REPORT_TERMINAL_CHOSEN_LINES_H

#include "gprof2/analysis/line_details.h"
#include "gprof2/report/document.h"

struct chosen_lines
{
  bool *lines, *functions; /* By id in the folding.  */
  bool is_explicit;        /* A symspec names what to show.  */
};

/* Apply DOCUMENT's symspecs, with a note for each that matches nothing.  */
void chosen_lines_make (struct chosen_lines *choice,
                        const struct document *document,
                        const struct folding *folding,
                        const struct line_details *details);

void chosen_lines_free (struct chosen_lines *choice);

#endif
