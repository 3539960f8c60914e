/* The summary's tables that add up to the whole.  */

#ifndef GPROF2_REPORT_TERMINAL_ACCOUNT_H
#define GPROF2_REPORT_TERMINAL_ACCOUNT_H

#include "gprof2/report/terminal/figures.h"

/* By kind of code under -pg, and otherwise by object.  */
void write_account (struct screen *screen, const struct summary *summary);

/* By thread, if there are several.  */
void write_threads (struct screen *screen, const struct summary *summary);

#endif
