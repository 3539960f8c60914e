/* The member `diff' of --report=json.  */

#ifndef GPROF2_REPORT_EXPORT_JSON_DIFF_H
#define GPROF2_REPORT_EXPORT_JSON_DIFF_H

#include "gprof2/report/comparison.h"
#include "gprof2/report/export/json_writer.h"

void json_diff_write (struct json *json, const struct document *document,
                      const struct diff *diff);

#endif
