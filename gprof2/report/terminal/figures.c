/* Format figures, and choose their colours.  */

#include "gprof2/report/terminal/figures.h"

#define MOST_DECIMALS 9
/* A fast clock's samples are finer than anyone reads, but for short runs.  */
#define CLOCK_DIGITS 4
#define HOT_SHARE 0.05
#define WARM_SHARE 0.01

/* Keeps 0.01 from needing a third decimal through a rounding error.  */
#define SLACK 1e-6

int
figure_decimals (const struct model_dimension *dimension)
{
  double decimals = ceil (-log10 (dimension->per_sample) - SLACK);
  if (dimension->event.has_periods && dimension->total > 0)
    decimals = fmin (decimals,
                     fmax (2, CLOCK_DIGITS - ceil (log10 (dimension->total))));
  return (int)fmin (fmax (decimals, 0), MOST_DECIMALS);
}

const char *
figure_cost (struct screen *screen, const struct model_dimension *dimension,
             double cost)
{
  return SCREEN_FORMAT (screen, "%.*f", figure_decimals (dimension), cost);
}

const char *
figure_total (struct screen *screen, const struct model_dimension *dimension,
              double total)
{
  return dimension->basis == BASIS_NONE || total == 0
             ? ""
             : figure_cost (screen, dimension, total);
}

const char *
figure_share (struct screen *screen, double part, double whole)
{
  return SCREEN_FORMAT (screen, "%.1f%%", whole > 0 ? 100 * part / whole : 0);
}

const char *
figure_count (struct screen *screen, uint64_t count)
{
  return count > 0 ? SCREEN_FORMAT (screen, "%" PRIu64, count) : "";
}

const char *
figure_counted (struct screen *screen, uint64_t count, const char *noun)
{
  return SCREEN_FORMAT (screen, "%" PRIu64 " %s%s", count, noun,
                        count == 1 ? "" : "s");
}

const char *
dimension_name (struct screen *screen, const struct model_dimension *dimension)
{
  return screen_clean (screen, dimension->name);
}

const char *
dimension_group (struct screen *screen, const struct model *model, unsigned id)
{
  return model->dimension_count > 1
             ? dimension_name (screen, &model->dimensions[id])
             : NULL;
}

const char *
figure_totals (struct screen *screen, const struct model *model)
{
  const char *text = model->title;
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      const struct model_dimension *dimension = &model->dimensions[d];
      text = SCREEN_FORMAT (
          screen, "%s%s %s %s in %s", text, d == 0 ? ":" : ",",
          figure_cost (screen, dimension, dimension->total),
          dimension_name (screen, dimension),
          figure_counted (screen, dimension->samples, "sample"));
    }
  size_t files = model->sources.count;
  if (model->runs.count > files)
    return SCREEN_FORMAT (screen, "%s, from %zu runs", text,
                          model->runs.count);
  return files <= 1
             ? text
             : SCREEN_FORMAT (screen, "%s, from %zu profiles", text, files);
}

enum style
heat_style (const struct model *model, struct amount cost)
{
  double share = largest_share (model, cost) + SLACK;
  return share >= HOT_SHARE    ? STYLE_HOT
         : share >= WARM_SHARE ? STYLE_WARM
                               : STYLE_PLAIN;
}

void
add_sampled_columns (struct table *table, const char *group)
{
  table_add_column (table, (struct column){ .title = "self", .group = group });
  table_add_column (
      table, (struct column){ .title = "+/-", .group = group, .spare = 3 });
  table_add_column (
      table, (struct column){ .title = "share", .group = group, .spare = 2 });
}

void
add_sampled_cells (struct table *table,
                   const struct model_dimension *dimension, double cost)
{
  struct screen *screen = table->screen;
  const char *const cells[]
      = { figure_cost (screen, dimension, cost),
          figure_cost (screen, dimension, sampling_error (dimension, cost)),
          figure_share (screen, cost, dimension->total) };
  for (size_t i = 0; i < ARRAY_SIZE (cells); i++)
    table_add_cell (table, cost > 0 ? cells[i] : "");
}
