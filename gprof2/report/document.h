/* What every --report is given, and the reports themselves.  */

#ifndef GPROF2_REPORT_DOCUMENT_H
#define GPROF2_REPORT_DOCUMENT_H

#include "gprof2/model/model.h"
#include "gprof2/report/settings.h"
#include "gprof2/text/labels.h"
#include "lib/writer.h"

/* A model, with its names as they are shown.  */
struct subject
{
  const struct model *model;
  struct labels labels;
};

struct document
{
  struct writer *out;
  const struct report_settings *settings;
  struct subject subject;
  struct subject base; /* Its model is NULL without --base-profile.  */
  struct notes *notes;
  struct error *error;
  bool found_slowdown; /* Set by a report to exit with status 3.  */
};

/* Write DOCUMENT's report.  On failure, set its error.  */
typedef bool report_writer (struct document *document);

bool summary_report_write (struct document *document);
bool source_report_write (struct document *document);
bool diff_report_write (struct document *document);
bool json_report_write (struct document *document);
bool callgrind_report_write (struct document *document);
bool pprof_report_write (struct document *document);
bool dot_report_write (struct document *document);
bool folded_report_write (struct document *document);
bool html_report_write (struct document *document);

#endif
