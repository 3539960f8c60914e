/* Find the reasons to distrust a profile.  */

#include "gprof2/analysis/warnings.h"

#include "gprof2/placement/fork_copies.h"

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
               names_it ? " of " : "", names_it ? poorest->dimension.name : "",
               poorest->samples);
}

static void
check_saturation (const struct profile *profile, struct notes *warnings)
{
  const char *first = NULL;
  size_t bins = 0;
  for (size_t i = 0; i < profile->files.count; i++)
    {
      const struct profile_file *file = &profile->files.items[i];
      if (!first && file->full_bins > 0)
        first = file->path;
      bins += file->full_bins;
    }
  if (first)
    notes_add (warnings,
               "%zu %s saturated at 65535 samples (in %s), so the hottest "
               "code is hotter than shown.  Add up shorter runs instead.",
               bins, bins == 1 ? "bin is" : "bins are", first);
}

void
warnings_collect (const struct model *model, struct notes *warnings)
{
  check_sample_counts (model, warnings);
  check_saturation (model->profile, warnings);
  if (model->code->image->uses_threads)
    notes_add (warnings,
               "The program can start threads.  If it did, the counts are "
               "too low: calls made at the same moment are lost.");
  struct fork_copies repeats = fork_copies_find (model->profile, model->code);
  if (repeats.count > 0)
    notes_add (warnings,
               "%s seems to repeat data of %s%s.  A child of fork inherits "
               "its parent's counts and takes no samples itself, so their "
               "sum counts that work twice.",
               repeats.child->path, repeats.parent->path,
               repeats.count > 1 ? ", and more files do likewise" : "");
}
