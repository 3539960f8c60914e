/* The paragraphs that -b leaves out.  */

#ifndef GPROF2_CLASSIC_PRINT_EXPLANATIONS_H
#define GPROF2_CLASSIC_PRINT_EXPLANATIONS_H

#include "lib/writer.h"

/* IS_RECORDED says that the report is of real samples, not of gmon.out.  */
void explain_flat (struct writer *out, bool is_recorded);

/* TRADITIONAL is for -T, where this comes before the table.  */
void explain_call_graph (struct writer *out, bool traditional,
                         bool is_recorded);

#endif
