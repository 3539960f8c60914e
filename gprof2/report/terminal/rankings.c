/* Write the rankings of source lines.  */

#include "gprof2/report/terminal/rankings.h"

#define MOST_LIBRARY_LINES 5

static void
add_line_columns (struct table *table)
{
  table_add_column (table,
                    (struct column){ .title = "line", .is_text = true });
  table_add_column (table, (struct column){ .title = "copies", .spare = 5 });
}

/* A line that was inlined in several functions names that of one COPY.  */
static void
end_line_row (struct ranking ranking, struct table *table,
              const struct listing_line *listed, uint32_t copy,
              struct amount cost)
{
  const struct folded_line *line = &listed->sum;
  table_add_cell (table, screen_place (ranking.screen, ranking.folding,
                                       line->file, line->line));
  table_add_cell (table, listed->copies > 1
                             ? figure_count (ranking.screen, listed->copies)
                             : "");
  table_end_row (
      table, (struct row){
                 .name = shown_name_of_author (ranking.screen, ranking.subject,
                                               ranking.folding, copy),
                 .style = heat_style (ranking.folding->model, cost) });
}

void
write_hot_lines (struct ranking ranking, size_t count)
{
  const struct model *model = ranking.folding->model;
  const struct listing *listing = ranking.listing;
  struct table table = { .screen = ranking.screen };
  bool has_library_code = false;
  if (listing->hot_lines.count == 0 || count == 0)
    return;
  for (unsigned d = 0; d < model->dimension_count; d++)
    add_sampled_columns (&table, dimension_group (ranking.screen, model, d));
  add_line_columns (&table);
  for (size_t i = 0; i < min_u64 (count, listing->hot_lines.count); i++)
    {
      const struct listing_line *listed
          = &listing->lines.items[listing->hot_lines.items[i]];
      const struct folded_line *line = &listed->sum;
      for (unsigned d = 0; d < model->dimension_count; d++)
        add_sampled_cells (&table, &model->dimensions[d], line->charged.of[d]);
      has_library_code |= largest_share (model, line->library) > 0
                          && largest_share (model, line->charged)
                                 > largest_share (model, line->self);
      end_line_row (ranking, &table, listed, listed->hottest, line->charged);
    }
  screen_heading (ranking.screen,
                  has_library_code
                      ? "Hottest lines, with the library code inlined there"
                      : "Hottest lines");
  table_finish (&table, "function");
}

bool
has_library_fragments (struct ranking ranking, size_t count)
{
  const struct listing *listing = ranking.listing;
  for (size_t i = 0; i < min_u64 (count, listing->hot_lines.count); i++)
    if (folding_is_system (
            ranking.folding,
            listing->lines.items[listing->hot_lines.items[i]].sum.file))
      return true;
  return false;
}

void
write_library_lines (struct ranking ranking)
{
  struct screen *screen = ranking.screen;
  const struct model *model = ranking.folding->model;
  const struct listing *listing = ranking.listing;
  const id_vector *ids = &listing->library_lines;
  struct table table = { .screen = screen };
  if (ids->count == 0
      || heat_style (model, listing->lines.items[ids->items[0]].sum.library)
             != STYLE_HOT)
    return;
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      const char *group = dimension_group (screen, model, d);
      table_add_column (&table,
                        (struct column){ .title = "cost", .group = group });
      table_add_column (
          &table,
          (struct column){ .title = "share", .group = group, .spare = 1 });
    }
  add_line_columns (&table);
  for (size_t i = 0; i < min_u64 (ids->count, MOST_LIBRARY_LINES); i++)
    {
      const struct listing_line *listed = &listing->lines.items[ids->items[i]];
      const struct folded_line *line = &listed->sum;
      if (heat_style (model, line->library) == STYLE_PLAIN)
        continue;
      for (unsigned d = 0; d < model->dimension_count; d++)
        {
          const struct model_dimension *unit = &model->dimensions[d];
          table_add_cell (&table,
                          figure_cost (screen, unit, line->library.of[d]));
          table_add_cell (
              &table, figure_share (screen, line->library.of[d], unit->total));
        }
      end_line_row (ranking, &table, listed, listed->caller, line->library);
    }
  screen_heading (screen,
                  model->coverage == COVERS_PROCESSES
                      ? "Your own lines, by the library and kernel code that "
                        "they asked for"
                      : "Library code, inlined or called, by your own line");
  table_finish (&table, "function");
}
