/* Find the reasons to distrust a profile.  */

#include "gprof2/analysis/warnings.h"

#include "lib/text.h"

/* With fewer, even the total is uncertain by more than a tenth.  */
#define ENOUGH_SAMPLES 100

/* The caller frees the result.  Only --run measures a run's wall time.  */
static char *
advise_runs (const struct model *model, uint64_t samples)
{
  if (samples == 0)
    return xstrdup ("name the profiles of several runs");
  uint64_t runs = (ENOUGH_SAMPLES * model->runs.count + samples - 1) / samples;
  return model->runs.items[0].wall_seconds >= 0
             ? text_format ("add up %" PRIu64 " runs with --repeat=%" PRIu64,
                            runs, runs)
             : text_format ("name the profiles of %" PRIu64 " runs", runs);
}

static void
check_sample_counts (const struct model *model, struct notes *warnings)
{
  const struct model_dimension *poorest = model->dimensions;
  for (unsigned d = 1; d < model->dimension_count; d++)
    if (model->dimensions[d].samples < poorest->samples)
      poorest = &model->dimensions[d];
  bool names_it = model->dimension_count > 1;
  if (poorest->samples >= ENOUGH_SAMPLES)
    return;
  char *advice = advise_runs (model, poorest->samples);
  notes_add (warnings,
             "Too few samples%s%s (%" PRIu64 ") to rank the code reliably.  "
             "Run longer, or %s.",
             names_it ? " of " : "", names_it ? poorest->name : "",
             poorest->samples, advice);
  free (advice);
}

void
warnings_collect (const struct model *model, struct notes *warnings)
{
  check_sample_counts (model, warnings);
  for (size_t i = 0; i < model->caveats.count; i++)
    notes_add (warnings, "%s", model->caveats.items[i]);
}
