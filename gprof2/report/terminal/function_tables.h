/* Tables of folded functions.  */

#ifndef GPROF2_REPORT_TERMINAL_FUNCTION_TABLES_H
#define GPROF2_REPORT_TERMINAL_FUNCTION_TABLES_H

#include "gprof2/analysis/summary.h"
#include "gprof2/report/terminal/rankings.h"

/* The first COUNT of the functions IDS under HEADING, and one row for the
 * rest.  */
void write_by_self (struct ranking ranking, const id_vector *ids, size_t count,
                    const char *heading);

/* The first COUNT of SUMMARY's ranking by total.  */
void write_by_total (struct ranking ranking, const struct summary *summary,
                     size_t count);

#endif
