/* From the settings to a diff and its verdict.  */

#include "gprof2/report/comparison.h"

#include "gprof2/analysis/diff_choice.h"

struct diff *
document_compare (struct document *document)
{
  const struct report_settings *settings = document->settings;
  struct diff *diff
      = diff_new (document->base.model, document->subject.model,
                  (struct diff_rules){ settings->by_line, settings->per_run },
                  document->error);
  for (size_t i = 0; diff && i < settings->chosen_totals->count; i++)
    if (!diff_choose (diff, settings->chosen_totals->items[i],
                      document->error))
      {
        diff_free (diff);
        return NULL;
      }
  if (!diff || settings->fail_above < 0)
    return diff;
  if (diff->bias)
    {
      error_set (document->error,
                 "--fail-above gives no verdict on sides that are not "
                 "measured alike: %s",
                 diff->bias);
      diff_free (diff);
      return NULL;
    }
  document->found_slowdown = diff_fails (diff, settings->fail_above);
  return diff;
}
