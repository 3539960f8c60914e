/* What the page holds for each entry of its menus: an event, in all threads or
   in some.  A slice is one dimension of the model that the page shows.  */

#ifndef GPROF2_REPORT_HTML_SLICES_H
#define GPROF2_REPORT_HTML_SLICES_H

#include "gprof2/analysis/summary.h"
#include "gprof2/report/html/page_tables.h"

/* Write the member "slices", with the rankings and the flame graphs of each,
   and the member "account".  TABLES are of SUMMARY's folding.  */
void slices_write (struct columns *columns, struct page_tables *tables,
                   const struct summary *summary);

#endif
