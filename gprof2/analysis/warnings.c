/* Find the reasons to distrust a profile.  */

#include "gprof2/analysis/warnings.h"

/* With fewer, even the total is uncertain by more than a tenth.  */
#define ENOUGH_SAMPLES 100

static void
check_sample_counts (const struct model *model, struct notes *warnings)
{
  const struct model_dimension *poorest = model->dimensions;
  for (unsigned d = 1; d < model->dimension_count; d++)
    if (model->dimensions[d].samples < poorest->samples)
      poorest = &model->dimensions[d];
  bool names_it = model->dimension_count > 1;
  if (poorest->samples < ENOUGH_SAMPLES)
    notes_add (warnings,
               "Too few samples%s%s (%" PRIu64 ") to rank the code reliably.  "
               "Run longer, or name the profiles of several runs.",
               names_it ? " of " : "", names_it ? poorest->name : "",
               poorest->samples);
}

void
warnings_collect (const struct model *model, struct notes *warnings)
{
  check_sample_counts (model, warnings);
  for (size_t i = 0; i < model->caveats.count; i++)
    notes_add (warnings, "%s", model->caveats.items[i]);
}
