/* Find the reasons to distrust a profile.  */

#include "gprof2/analysis/warnings.h"

#include "lib/text.h"

/* With fewer, even the total is uncertain by more than a tenth.  */
#define ENOUGH_SAMPLES 100

#define NOTABLE_NAMELESS_SHARE 0.25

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

/* A missing object has a caveat of its own, and [vdso] has no debug file.  */
static void
check_nameless_code (const struct model *model, struct notes *warnings)
{
  if (model->coverage != COVERS_PROCESSES)
    return;
  double *nameless = XCNEWVEC (double, model->modules.count);
  for (size_t i = 0; i < model->functions.count; i++)
    {
      const struct model_function *function = &model->functions.items[i];
      if (function->kind == FUNCTION_UNKNOWN)
        nameless[model->modules.items[function->module].object]
            += function->self.of[0];
    }
  for (size_t i = 0; i < model->modules.count; i++)
    {
      const struct module *module = model->modules.items[i].module;
      if (module->image && module->name[0] != '['
          && nameless[i] > NOTABLE_NAMELESS_SHARE * model->dimensions[0].total)
        notes_add (warnings,
                   "%s has no symbols for its hot code.  If it is stripped, "
                   "install its debug file.",
                   module->name);
    }
  free (nameless);
}

void
warnings_collect (const struct model *model, struct notes *warnings)
{
  check_sample_counts (model, warnings);
  check_nameless_code (model, warnings);
  for (size_t i = 0; i < model->caveats.count; i++)
    notes_add (warnings, "%s", model->caveats.items[i]);
}
