/* Where the time went: the hottest functions and lines, an account of the
   total, and what to distrust.  */

#ifndef GPROF2_ANALYSIS_SUMMARY_H
#define GPROF2_ANALYSIS_SUMMARY_H

#include "gprof2/analysis/breakdown.h"
#include "gprof2/analysis/heat.h"
#include "gprof2/analysis/inlined_functions.h"
#include "gprof2/analysis/listing.h"

/* What one call to mcount takes on a current processor, in seconds.  */
#define MCOUNT_LEAST_COST 5e-9
#define MCOUNT_MOST_COST 10e-9

#define FUNCTION_KINDS (FUNCTION_UNKNOWN + 1)

struct mcount_cost
{
  uint64_t calls; /* All that the profile counts.  */
  /* Whether mcount ran where no sample could see it.  If so, it took from
     LEAST to MOST seconds, which are no part of the account.  */
  bool is_estimated;
  double least, most;
  /* The small functions that are called most, most first; five at most.  */
  id_vector causes;
  uint64_t caused_calls; /* To all of CAUSES.  */
};

/* A row of the ranking by total.  */
struct total_row
{
  uint32_t function; /* A folded one; for INLINED, one that holds it.  */
  const struct inlined_function *inlined; /* Or NULL.  */
  struct amount self, total;
};

struct summary
{
  struct folding *folding;

  /* The folded functions that have a SELF cost, hottest first.  */
  id_vector functions;

  /* For real stacks: the user's functions, inlined or not, and what they call
     directly, by falling total.  The ids of INLINED follow the folding's.  */
  id_vector by_total;
  inlined_function_vector inlined;

  /* Every source line, with its inlined copies added up.  */
  struct listing listing;

  /* By enum function_kind.  These add up to each dimension's total.  */
  struct amount account[FUNCTION_KINDS];
  struct mcount_cost mcount;
  struct breakdown breakdown; /* Empty unless whole processes were sampled.  */

  /* The seconds of CPU time that no sample saw; under -pg, shared libraries,
     with an estimated mcount, and the kernel.  Negative if that is unknown. */
  double outside;
  double cpu_seconds,
      wall_seconds; /* Of all runs, if measured; or negative.  */

  struct notes warnings; /* Whole sentences, which may quote paths.  */
  struct arena arena;
};

/* CPU_TIME is in seconds, or negative unless it was given.  The result borrows
   MODEL.  */
struct summary *summary_new (const struct model *model, double cpu_time);

/* ID is one of BY_TOTAL.  */
struct total_row summary_total_row (const struct summary *summary,
                                    uint32_t id);

void summary_free (struct summary *summary);

#endif
