/* Compress in the gzip format.  */

#ifndef GPROF2_REPORT_EXPORT_GZIP_H
#define GPROF2_REPORT_EXPORT_GZIP_H

#include "lib/writer.h"

/* Write DATA as one gzip member.  */
void write_gzipped (struct writer *out, struct bytes data);

#endif
