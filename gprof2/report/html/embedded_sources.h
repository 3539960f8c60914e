/* The sources that go into the HTML report.  */

#ifndef GPROF2_REPORT_HTML_EMBEDDED_SOURCES_H
#define GPROF2_REPORT_HTML_EMBEDDED_SOURCES_H

#include "gprof2/report/html/page_tables.h"

/* Write the member "files": each file of TABLES, with the text of its
   functions and that around its lines.  This tells each function whose source
   is found where its text starts and ends.  */
void embedded_sources_write (struct json *json, struct page_tables *tables,
                             const struct source_search *search);

#endif
