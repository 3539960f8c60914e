/* Write any bytes as UTF-8 text of some format.  A byte that is not part of
   valid UTF-8 stands for the Latin-1 character of that value.  */

#ifndef GPROF2_REPORT_EXPORT_ESCAPES_H
#define GPROF2_REPORT_EXPORT_ESCAPES_H

#include "lib/writer.h"

enum escaping
{
  ESCAPE_LINE,  /* Control characters become \xNN.  */
  ESCAPE_DOT,   /* The same, within a quoted Graphviz label.  */
  ESCAPE_JSON,  /* Within a JSON string.  */
  ESCAPE_SCRIPT /* The same, within an HTML script element.  */
};

void write_escaped_bytes (struct writer *out, struct bytes text,
                          enum escaping escaping);

static inline void
write_escaped (struct writer *out, const char *text, enum escaping escaping)
{
  write_escaped_bytes (
      out, (struct bytes){ (const uint8_t *)text, strlen (text) }, escaping);
}

#endif
