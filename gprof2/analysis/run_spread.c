/* Add up a model's samples run by run.  */

#include "gprof2/analysis/run_spread.h"

#include "lib/id_lists.h"

static uint32_t
run_of (const struct model *model, const struct model_sample *sample)
{
  return model->threads.items[sample->thread].thread.run;
}

static struct id_lists
samples_by_run (const struct model *model, unsigned dimension)
{
  uint32_t *runs = ids_new (model->samples.count);
  for (size_t i = 0; i < model->samples.count; i++)
    if (model->samples.items[i].dimension == dimension)
      runs[i] = run_of (model, &model->samples.items[i]);
  struct id_lists lists
      = id_lists_new (runs, NULL, model->samples.count, model->runs.count);
  free (runs);
  return lists;
}

double *
run_spread_of_self (const struct model *model, unsigned dimension,
                    struct grouping frames)
{
  double *squares = XCNEWVEC (double, frames.count);
  double *costs = XCNEWVEC (double, frames.count); /* In the current run.  */
  struct id_lists lists = samples_by_run (model, dimension);
  id_vector touched = { 0 };
  for (size_t run = 0; run < model->runs.count; run++)
    {
      struct id_list list = id_lists_at (lists, run);
      for (uint32_t i = 0; i < list.count; i++)
        {
          const struct model_sample *sample
              = &model->samples.items[list.ids[i]];
          uint32_t group
              = frames.group_of[model_stack_frame (model, sample->stack)];
          costs[group] += model_sample_cost (model, sample);
          VECTOR_APPEND (&touched, group);
        }
      for (; touched.count > 0; touched.count--)
        {
          uint32_t group = VECTOR_LAST (&touched);
          squares[group] += costs[group] * costs[group];
          costs[group] = 0;
        }
    }
  free (touched.items);
  id_lists_free (lists);
  free (costs);
  return squares;
}

double
run_spread_of_total (const struct model *model, unsigned dimension,
                     const double *parts)
{
  double *costs = XCNEWVEC (double, model->runs.count), squares = 0;
  for (size_t i = 0; i < model->samples.count; i++)
    {
      const struct model_sample *sample = &model->samples.items[i];
      if (sample->dimension == dimension)
        costs[run_of (model, sample)] += model_sample_cost (model, sample)
                                         * (parts ? parts[sample->stack] : 1);
    }
  for (size_t run = 0; run < model->runs.count; run++)
    squares += costs[run] * costs[run];
  free (costs);
  return squares;
}
