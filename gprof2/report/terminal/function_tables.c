/* Write the rankings of functions.  */

#include "gprof2/report/terminal/function_tables.h"

static void
add_other_functions (struct table *table, const struct folding *folding,
                     const id_vector *ids, size_t shown)
{
  struct amount rest = amount_new (folding->model, &table->screen->texts);
  for (size_t i = shown; i < ids->count; i++)
    amount_add (folding->model, rest,
                folding->functions.items[ids->items[i]].self);
  for (unsigned d = 0; d < folding->model->dimension_count; d++)
    {
      add_sampled_cells (table, &folding->model->dimensions[d], rest.of[d]);
      table_add_cell (table, "");
    }
  table_end_row (
      table, (struct row){ .name.text = SCREEN_FORMAT (
                               table->screen, "(%s)",
                               figure_counted (table->screen,
                                               ids->count - shown, "other")),
                           .style = STYLE_FAINT });
}

static void
add_function_columns (struct table *table)
{
  table_add_column (table, (struct column){ .title = "calls", .spare = 1 });
  table_add_column (
      table,
      (struct column){ .title = "object", .spare = 5, .is_text = true });
}

static struct shown_name
name_of_inlined (struct ranking ranking,
                 const struct inlined_function *inlined)
{
  struct shown_name name
      = shown_name_of_author (ranking.screen, ranking.subject, ranking.folding,
                              ranking.folding->line_of[inlined->frame]);
  if (inlined->holders > 1)
    name.holder
        = figure_counted (ranking.screen, inlined->holders, "function");
  return name;
}

/* The row is that of the function ID, or else of one that is INLINED there.
   The program's own functions leave the object blank.  */
static void
end_function_row (struct ranking ranking, struct table *table, uint32_t id,
                  const struct inlined_function *inlined, enum style style)
{
  struct screen *screen = ranking.screen;
  const struct folding *folding = ranking.folding;
  const struct model *model = folding->model;
  const struct folded_function *function = &folding->functions.items[id];
  table_add_cell (table,
                  inlined ? "" : figure_count (screen, function->calls));
  table_add_cell (
      table,
      function->module == model->main_module
              || function->kind == FUNCTION_UNKNOWN
          ? ""
          : screen_clean (
              screen, model->modules.items[function->module].module->name));
  struct shown_name name
      = inlined ? name_of_inlined (ranking, inlined)
                : shown_name_of (screen, ranking.subject, folding, id);
  table_end_row (table, (struct row){ .name = name, .style = style });
}

void
write_by_self (struct ranking ranking, const id_vector *ids, size_t count,
               const char *heading)
{
  struct screen *screen = ranking.screen;
  const struct model *model = ranking.folding->model;
  struct table table = { .screen = screen };
  if (ids->count == 0)
    return;
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      const char *group = dimension_group (screen, model, d);
      add_sampled_columns (&table, group);
      table_add_column (
          &table,
          (struct column){ .title = "total", .group = group, .spare = 4 });
    }
  add_function_columns (&table);
  for (size_t i = 0; i < min_u64 (count, ids->count); i++)
    {
      uint32_t id = ids->items[i];
      const struct folded_function *function
          = &ranking.folding->functions.items[id];
      for (unsigned d = 0; d < model->dimension_count; d++)
        {
          add_sampled_cells (&table, &model->dimensions[d],
                             function->self.of[d]);
          table_add_cell (&table, figure_total (screen, &model->dimensions[d],
                                                function->total.of[d]));
        }
      end_function_row (ranking, &table, id, NULL,
                        heat_style (model, function->self));
    }
  if (ids->count > count)
    add_other_functions (&table, ranking.folding, ids, count);
  screen_heading (screen, heading);
  table_finish (&table, "function");
}

void
write_by_total (struct ranking ranking, const struct summary *summary,
                size_t count)
{
  struct screen *screen = ranking.screen;
  const struct model *model = ranking.folding->model;
  struct table table = { .screen = screen };
  if (count == 0)
    return;
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      const char *group = dimension_group (screen, model, d);
      table_add_column (&table,
                        (struct column){ .title = "total", .group = group });
      table_add_column (
          &table,
          (struct column){ .title = "share", .group = group, .spare = 2 });
      table_add_column (
          &table,
          (struct column){ .title = "self", .group = group, .spare = 3 });
    }
  add_function_columns (&table);
  for (size_t i = 0; i < count; i++)
    {
      struct total_row row
          = summary_total_row (summary, summary->by_total.items[i]);
      for (unsigned d = 0; d < model->dimension_count; d++)
        {
          const struct model_dimension *unit = &model->dimensions[d];
          const char *total = figure_total (screen, unit, row.total.of[d]);
          table_add_cell (&table, total);
          table_add_cell (&table, *total ? figure_share (
                                      screen, row.total.of[d], unit->total)
                                         : "");
          table_add_cell (&table, row.self.of[d] > 0 ? figure_cost (
                                      screen, unit, row.self.of[d])
                                                     : "");
        }
      end_function_row (ranking, &table, row.function, row.inlined,
                        STYLE_PLAIN);
    }
  screen_heading (screen, "Functions by total, with all that they call");
  table_finish (&table, "function");
}
