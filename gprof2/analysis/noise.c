/* Two sources of noise: which samples happen to be taken, and how runs differ.
   The spread between runs shows both, but a few runs can agree by chance, so
   the larger counts.  */

#include "gprof2/analysis/noise.h"

#include <math.h>

/* With this much, a clocked cost varies as its runs show, however few samples
   that is as a count.  */
#define TELLING_RUNS 3
#define TELLING_SAMPLES_A_RUN 10

/* Student's t at the odds of two standard deviations.  */
static double
deviations_for (size_t freedom)
{
  static const double few[]
      = { 13.97, 4.53, 3.31, 2.87, 2.65, 2.52, 2.43, 2.37, 2.32, 2.28 };
  return freedom <= ARRAY_SIZE (few) ? few[freedom - 1]
                                     : 2 + 2.8 / (double)freedom;
}

/* Of the mean.  A count of samples is its own variance.  */
static double
sampling_variance (struct measurement side)
{
  return side.cost * side.per_sample / (double)side.runs;
}

/* Of one run.  A side that has a single run is taken to vary as the OTHER.  */
static double
run_variance (struct measurement side, struct measurement other)
{
  struct measurement known = side.runs > 1 ? side : other;
  double runs = (double)known.runs;
  return fmax (known.squares - runs * known.cost * known.cost, 0) / (runs - 1);
}

static bool
spread_is_telling (struct measurement side)
{
  return side.is_clocked && side.runs >= TELLING_RUNS
         && side.cost >= TELLING_SAMPLES_A_RUN * side.per_sample;
}

double
noise_between (struct measurement before, struct measurement after)
{
  double sampling
      = 2 * sqrt (sampling_variance (before) + sampling_variance (after));
  size_t freedom = before.runs + after.runs - 2;
  if (freedom == 0)
    return sampling;
  double spread = deviations_for (freedom)
                  * sqrt (run_variance (before, after) / (double)before.runs
                          + run_variance (after, before) / (double)after.runs);
  return spread_is_telling (before) && spread_is_telling (after)
             ? spread
             : fmax (spread, sampling);
}
