/* The paragraphs that -b leaves out.  */

#ifndef GPROF2_CLASSIC_PRINT_EXPLANATIONS_H
#define GPROF2_CLASSIC_PRINT_EXPLANATIONS_H

#include "lib/writer.h"

void explain_flat (struct writer *out);

/* TRADITIONAL is for -T, where this comes before the table.  */
void explain_call_graph (struct writer *out, bool traditional);

#endif
