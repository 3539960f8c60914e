/* Costs, shares and counts as the terminal reports show them.  */

#ifndef GPROF2_REPORT_TERMINAL_FIGURES_H
#define GPROF2_REPORT_TERMINAL_FIGURES_H

#include "gprof2/analysis/summary.h"
#include "gprof2/report/terminal/table.h"

/* As many as one sample needs.  */
int figure_decimals (const struct model_dimension *dimension);

/* With those decimals.  */
const char *figure_cost (struct screen *screen,
                         const struct model_dimension *dimension, double cost);

/* The same for a function's total; empty if it is zero or has no basis.  */
const char *figure_total (struct screen *screen,
                          const struct model_dimension *dimension,
                          double total);

/* PART of WHOLE, in percent.  */
const char *figure_share (struct screen *screen, double part, double whole);

/* Empty for zero.  */
const char *figure_count (struct screen *screen, uint64_t count);

/* Such as "1 call" and "2 calls".  */
const char *figure_counted (struct screen *screen, uint64_t count,
                            const char *noun);

/* Such as "prog: 1.50 seconds in 150 samples".  */
const char *figure_totals (struct screen *screen, const struct model *model);

const char *dimension_name (struct screen *screen,
                            const struct model_dimension *dimension);

/* The title over the columns of dimension ID; NULL if it is the only one.  */
const char *dimension_group (struct screen *screen, const struct model *model,
                             unsigned id);

enum style heat_style (const struct model *model, struct amount cost);

/* Add the columns self, +/- and % under GROUP, and later their cells, which
   are blank for a cost of zero.  */
void add_sampled_columns (struct table *table, const char *group);
void add_sampled_cells (struct table *table,
                        const struct model_dimension *dimension, double cost);

#endif
