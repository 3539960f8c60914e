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

struct change
{
  double cost[DIFF_SIDES];
  uint64_t calls[DIFF_SIDES];
  double growth;       /* AFTER less BEFORE; zero if they are equal.  */
  double noise;        /* Two standard deviations of GROWTH.  */
  bool is_significant; /* GROWTH, up or down, exceeds NOISE.  */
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
  struct folding *sides[DIFF_SIDES];
  unsigned dimension[DIFF_SIDES]; /* The one compared, in each model.  */
  struct change total;
  VECTOR (struct diff_row)
  rows; /* Those with a cost or other calls; largest change first.  */
  struct notes warnings; /* Whole sentences, which may quote paths.  */
};

/* Compare the first dimension of AFTER that BEFORE has too, or return NULL if
   there is none.  The result borrows both models.  */
struct diff *diff_new (const struct model *before, const struct model *after,
                       bool by_line, struct error *error);

/* Whether the total grew by more than PERCENT, and by more than its noise.  */
bool diff_exceeds (const struct diff *diff, double percent);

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
