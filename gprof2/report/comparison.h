/* The diff that a document's options ask for.  */

#ifndef GPROF2_REPORT_COMPARISON_H
#define GPROF2_REPORT_COMPARISON_H

#include "gprof2/analysis/diff.h"
#include "gprof2/report/document.h"

/* Compare DOCUMENT's sides, and apply --fail-above.  On failure, set its error
   and return NULL.  */
struct diff *document_compare (struct document *document);

#endif
