/* Word the basis of totals, and the time that is in none.  */

#include "gprof2/report/captions.h"

/* A run that took twice its CPU time, and this much more, mostly waited.  */
#define LEAST_WAIT_SECONDS 0.1

const char *
caption_of_basis (enum basis basis)
{
  static const char *const words[] = { [BASIS_NONE] = "none",
                                       [BASIS_ESTIMATED] = "estimated",
                                       [BASIS_MEASURED] = "measured" };
  return words[basis];
}

/* Such as " of cycles, instructions"; empty if all dimensions have BASIS.  */
static const char *
dimensions_with (const struct model *model, enum basis basis,
                 struct arena *arena)
{
  const char *list = "";
  unsigned count = 0;
  for (unsigned d = 0; d < model->dimension_count; d++)
    if (model->dimensions[d].basis == basis)
      list = arena_format (arena, "%s%s %s", list, count++ ? "," : " of",
                           model->dimensions[d].name);
  return count == model->dimension_count ? "" : list;
}

const char *
caption_of_totals (const struct model *model, struct arena *arena)
{
  static const char *const claims[]
      = { [BASIS_NONE]
          = "are unknown: there are no call stacks or call counts",
          [BASIS_ESTIMATED] = "are estimated from call counts",
          [BASIS_MEASURED] = "are measured from call stacks" };
  const char *text = "";
  for (int basis = BASIS_MEASURED; basis >= BASIS_NONE; basis--)
    if (model_has_basis (model, basis))
      text = arena_format (arena, "%s%sTotals%s %s.", text, *text ? "  " : "",
                           dimensions_with (model, basis, arena),
                           claims[basis]);
  return text;
}

const char *
caption_of_waiting (const struct summary *summary, struct arena *arena)
{
  if (summary->cpu_seconds < 0
      || summary->wall_seconds
             <= 2 * summary->cpu_seconds + LEAST_WAIT_SECONDS)
    return NULL;
  return arena_format (
      arena,
      "Most of the wall time was spent waiting, which samples do not "
      "show: %.2f seconds passed, and the CPU ran for %.2f.",
      summary->wall_seconds, summary->cpu_seconds);
}
