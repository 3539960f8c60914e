/* Which lines the symspecs choose for the source report.  */

#ifndef GPROF2_REPORT_TERMINAL_CHOICE_H
#define GPROF2_REPORT_TERMINAL_CHOICE_H

#include "gprof2/analysis/listing.h"
#include "gprof2/report/document.h"

struct choice
{
  bool *lines, *functions; /* By id in the folding.  */
  bool is_explicit;        /* A symspec names what to show.  */
};

/* Apply DOCUMENT's symspecs, with a note for each that matches nothing.  */
void choice_make (struct choice *choice, const struct document *document,
                  const struct folding *folding,
                  const struct line_details *details);

void choice_free (struct choice *choice);

#endif
