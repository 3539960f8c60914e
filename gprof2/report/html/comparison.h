/* The older side of a comparison, on the page.  */

#ifndef GPROF2_REPORT_HTML_COMPARISON_H
#define GPROF2_REPORT_HTML_COMPARISON_H

#include "gprof2/analysis/diff.h"
#include "gprof2/report/html/page_tables.h"

/* Give the rows of TABLES their old costs, add rows for what only the older
   side has, and write the member "diff".  DIFF is by function, and its newer
   side has the ids of TABLES.  */
void comparison_write (struct columns *columns, struct page_tables *tables,
                       const struct document *document,
                       const struct diff *diff);

#endif
