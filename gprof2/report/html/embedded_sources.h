/* The sources that go into the HTML report.  */

#ifndef GPROF2_REPORT_HTML_EMBEDDED_SOURCES_H
#define GPROF2_REPORT_HTML_EMBEDDED_SOURCES_H

#include "gprof2/model/folding.h"
#include "gprof2/report/export/json_writer.h"
#include "gprof2/text/sources.h"

/* Write the member "files": each of the model's files, with the text around
   its lines that have a cost, and that of its functions that have one.  */
void embedded_sources_write (struct json *json, const struct folding *folding,
                             const struct source_search *search);

#endif
