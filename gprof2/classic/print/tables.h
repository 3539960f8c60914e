/* The flat profile, the call graph and its index, in the layout's order.  */

#ifndef GPROF2_CLASSIC_PRINT_TABLES_H
#define GPROF2_CLASSIC_PRINT_TABLES_H

#include "gprof2/classic/print/page.h"

/* FLAT is NULL to leave that out.  */
void report_tables (struct page *page, const flat_rows *flat, bool has_graph);

#endif
