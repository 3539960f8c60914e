/* What changed between two profiles, perhaps of two builds.  Functions match
   by name and file, with clones folded; no address is compared.  */

#ifndef GPROF2_ANALYSIS_DIFF_H
#define GPROF2_ANALYSIS_DIFF_H

#include "gprof2/model/folding.h"

enum diff_side
{
  BEFORE,
  AFTER,
  DIFF_SIDES
};

struct diff_rules
{
  bool by_line;
  bool per_run; /* Costs and calls are means of the runs, and not sums.  */
};

struct change
{
  double cost[DIFF_SIDES];
  uint64_t calls[DIFF_SIDES];
  double squares[DIFF_SIDES]; /* Of each run's cost, added up; for PER_RUN.  */
  double growth;              /* AFTER less BEFORE; zero if they are equal.  */
  double noise;        /* What chance can add to GROWTH; see noise.h.  */
  bool is_significant; /* GROWTH, up or down, exceeds NOISE.  */
};

/* The total of what a symspec matches.  */
struct diff_choice
{
  const char *spec;
  struct change change;
};

/* A function, with its SELF cost and the calls that it took; or a line, with
   its CHARGED cost and the calls that it made.  */
struct diff_row
{
  /* Ids in each side's folding, or NO_ID.  A function that one side lacks is
     new or gone: it had neither cost nor calls there.  */
  uint32_t function[DIFF_SIDES];
  uint32_t line[DIFF_SIDES];
  struct change change;
};

struct diff
{
  struct diff_rules rules;
  struct folding *sides[DIFF_SIDES];
  unsigned dimension[DIFF_SIDES]; /* The one compared, in each model.  */
  struct change total;
  bool is_clocked[DIFF_SIDES]; /* Every run is one of --run.  */
  VECTOR (struct diff_choice) choices;
  VECTOR (struct diff_row)
  rows; /* Those with a cost or other calls; largest change first.  */
  /* Why the sides would differ even for the same work, as a clause; or NULL.
   */
  const char *bias;
  struct notes warnings; /* Whole sentences, which may quote paths.  */
};

/* Compare the first dimension of AFTER that BEFORE has too, or return NULL if
   there is none.  The result borrows both models.  */
struct diff *diff_new (const struct model *before, const struct model *after,
                       struct diff_rules rules, struct error *error);

/* Give DIFF that BIAS and its warning, unless it has one.  */
void diff_set_bias (struct diff *diff, const char *bias);

/* Complete CHANGE, whose costs and calls are still sums.  */
void diff_judge (const struct diff *diff, struct change *change);

/* Whether CHANGE grew by more than PERCENT, and by more than its noise.  */
bool diff_exceeds (const struct diff *diff, const struct change *change,
                   double percent);

/* Whether any of the choices did, or without those the total.  */
bool diff_fails (const struct diff *diff, double percent);

void diff_free (struct diff *diff);

/* The side whose names describe ROW.  */
static inline enum diff_side
diff_row_side (const struct diff_row *row)
{
  return row->function[AFTER] == NO_ID
                 || (row->line[AFTER] == NO_ID && row->line[BEFORE] != NO_ID)
             ? BEFORE
             : AFTER;
}

#endif
