/* --report=summary: where the time went, on one screen.  */

#include "gprof2/analysis/summary.h"
#include "gprof2/report/captions.h"
#include "gprof2/report/terminal/account.h"
#include "gprof2/report/terminal/rankings.h"

#define SCREEN_LINES 60
#define MOST_FUNCTIONS 15
#define MOST_LINES 10

/* At most: a blank line, a heading, and two rows of titles for each of the
   two tables, and the row for the other functions.  */
#define TABLE_OVERHEAD 9
#define TOTALS_OVERHEAD 3
#define LEAST_ROWS_OF_THREE 22

struct summary_page
{
  struct screen screen;
  const struct subject *subject;
  const struct summary *summary;
};

static void
add_other_functions (struct table *table, const struct summary *summary,
                     size_t shown)
{
  const struct folding *folding = summary->folding;
  struct amount rest = amount_new (folding->model, &table->screen->texts);
  for (size_t i = shown; i < summary->functions.count; i++)
    amount_add (folding->model, rest,
                folding->functions.items[summary->functions.items[i]].self);
  for (unsigned d = 0; d < folding->model->dimension_count; d++)
    {
      add_sampled_cells (table, &folding->model->dimensions[d], rest.of[d]);
      table_add_cell (table, "");
    }
  table_end_row (
      table, (struct row){ .name.text = SCREEN_FORMAT (
                               table->screen, "(%s)",
                               figure_counted (
                                   table->screen,
                                   summary->functions.count - shown, "other")),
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

/* The program's own functions leave the object blank.  */
static void
end_function_row (struct summary_page *page, struct table *table, uint32_t id,
                  enum style style)
{
  struct screen *screen = &page->screen;
  const struct folding *folding = page->summary->folding;
  const struct model *model = folding->model;
  const struct folded_function *function = &folding->functions.items[id];
  table_add_cell (table, figure_count (screen, function->calls));
  table_add_cell (
      table,
      function->module == model->main_module
              || function->kind == FUNCTION_UNKNOWN
          ? ""
          : screen_clean (
              screen, model->modules.items[function->module].module->name));
  table_end_row (table, (struct row){ .name = shown_name_of (
                                          screen, page->subject, folding, id),
                                      .style = style });
}

static void
write_functions (struct summary_page *page, size_t count)
{
  struct screen *screen = &page->screen;
  const struct summary *summary = page->summary;
  const struct model *model = page->subject->model;
  struct table table = { .screen = screen };
  if (summary->functions.count == 0)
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
  for (size_t i = 0; i < min_u64 (count, summary->functions.count); i++)
    {
      uint32_t id = summary->functions.items[i];
      const struct folded_function *function
          = &summary->folding->functions.items[id];
      for (unsigned d = 0; d < model->dimension_count; d++)
        {
          add_sampled_cells (&table, &model->dimensions[d],
                             function->self.of[d]);
          table_add_cell (&table, figure_total (screen, &model->dimensions[d],
                                                function->total.of[d]));
        }
      end_function_row (page, &table, id, heat_style (model, function->self));
    }
  if (summary->functions.count > count)
    add_other_functions (&table, summary, count);
  screen_heading (screen, "Hottest functions");
  table_finish (&table, "function");
}

static void
write_by_total (struct summary_page *page, size_t count)
{
  struct screen *screen = &page->screen;
  const struct summary *summary = page->summary;
  const struct model *model = page->subject->model;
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
      uint32_t id = summary->by_total.items[i];
      const struct folded_function *function
          = &summary->folding->functions.items[id];
      for (unsigned d = 0; d < model->dimension_count; d++)
        {
          const struct model_dimension *unit = &model->dimensions[d];
          const char *total
              = figure_total (screen, unit, function->total.of[d]);
          table_add_cell (&table, total);
          table_add_cell (&table,
                          *total ? figure_share (screen, function->total.of[d],
                                                 unit->total)
                                 : "");
          table_add_cell (&table,
                          figure_cost (screen, unit, function->self.of[d]));
        }
      end_function_row (page, &table, id, STYLE_PLAIN);
    }
  screen_heading (screen, "Functions by total, with all that they call");
  table_finish (&table, "function");
}

/* A cost that rounds to nothing is not worth a table.  */
static bool
is_mcount_felt (const struct summary *summary)
{
  const struct model *model = summary->folding->model;
  uint32_t id = seconds_dimension (model);
  return id != NO_ID
         && fmax (summary->mcount.most,
                  summary->account[FUNCTION_PROFILER].of[id])
                >= model->dimensions[id].per_sample;
}

static void
write_causes (struct summary_page *page)
{
  struct screen *screen = &page->screen;
  const struct folding *folding = page->summary->folding;
  const struct mcount_cost *mcount = &page->summary->mcount;
  struct table table = { .screen = screen };
  screen_paragraph (
      screen, STYLE_PLAIN,
      SCREEN_FORMAT (screen, "Small, much-called functions cause %s of it:",
                     figure_share (screen, (double)mcount->caused_calls,
                                   (double)mcount->calls)));
  table_add_column (&table, (struct column){ .title = "calls" });
  table_add_column (&table, (struct column){ .title = "share" });
  for (size_t i = 0; i < mcount->causes.count; i++)
    {
      uint32_t id = mcount->causes.items[i];
      uint64_t calls = folding->functions.items[id].calls;
      table_add_cell (&table, figure_count (screen, calls));
      table_add_cell (
          &table, figure_share (screen, (double)calls, (double)mcount->calls));
      table_end_row (
          &table, (struct row){ .name = shown_name_of (screen, page->subject,
                                                       folding, id) });
    }
  table_finish (&table, "function");
}

/* A range is given only if its ends differ as they are shown, and neither
   reads as zero.  */
static const char *
estimate_text (struct screen *screen, const struct summary *summary)
{
  const struct model *model = summary->folding->model;
  const struct model_dimension *seconds
      = &model->dimensions[seconds_dimension (model)];
  const char *least = figure_cost (screen, seconds, summary->mcount.least),
             *most = figure_cost (screen, seconds, summary->mcount.most);
  if (!is_mcount_felt (summary))
    return SCREEN_FORMAT (screen, "under %s",
                          figure_cost (screen, seconds, seconds->per_sample));
  return strcmp (least, most) == 0 || strtod (least, NULL) == 0
             ? SCREEN_FORMAT (screen, "about %s", most)
             : SCREEN_FORMAT (screen, "%s to %s", least, most);
}

static void
write_mcount (struct summary_page *page)
{
  struct screen *screen = &page->screen;
  const struct mcount_cost *mcount = &page->summary->mcount;
  bool has_causes = mcount->causes.count > 0 && is_mcount_felt (page->summary);
  if (!mcount->is_estimated && !has_causes)
    return;
  const char *calls = figure_counted (screen, mcount->calls, "call");
  screen_heading (screen, "The cost of profiling");
  screen_paragraph (
      screen, STYLE_PLAIN,
      mcount->is_estimated
          ? SCREEN_FORMAT (screen,
                           "mcount ran outside the histogram.  Estimate: %s "
                           "seconds, for %s at %g to %g ns each.",
                           estimate_text (screen, page->summary), calls,
                           MCOUNT_LEAST_COST * 1e9, MCOUNT_MOST_COST * 1e9)
          : SCREEN_FORMAT (screen, "mcount counted %s.", calls));
  if (has_causes)
    write_causes (page);
}

static size_t
count_lines (const struct writer *text)
{
  size_t count = 0;
  for (size_t i = 0; i < text->buffer.count; i++)
    count += text->buffer.items[i] == '\n';
  return count;
}

struct row_counts
{
  size_t functions, totals, lines;
};

/* The rankings get the lines that the rest, which TAKES some, leaves.  With
   three of them, a useful length matters more than the screen's.  */
static struct row_counts
share_rows (const struct summary *summary, size_t takes)
{
  size_t rows = SCREEN_LINES - min_u64 (takes + TABLE_OVERHEAD, SCREEN_LINES);
  struct row_counts counts = { 0 };
  if (summary->by_total.count > 0)
    {
      rows = max_u64 (rows - min_u64 (rows, TOTALS_OVERHEAD),
                      LEAST_ROWS_OF_THREE);
      counts.totals = min_u64 (min_u64 (rows * 2 / 5, MOST_FUNCTIONS),
                               summary->by_total.count);
      rows -= counts.totals;
    }
  counts.lines = min_u64 (min_u64 (rows * 2 / 5, MOST_LINES),
                          summary->listing.hot_lines.count);
  counts.functions = min_u64 (rows - counts.lines, MOST_FUNCTIONS);
  return counts;
}

bool
summary_report_write (struct document *document)
{
  struct summary *summary
      = summary_new (document->subject.model, document->settings->cpu_time);
  struct summary_page page
      = { .subject = &document->subject, .summary = summary };
  struct screen *screen = &page.screen;
  struct writer rest;
  screen_open (screen, document,
               page.subject->model->dimension_count > 1 ? WIDE_SCREEN
                                                        : NARROW_SCREEN);
  writer_open_memory (&rest);
  screen->out = &rest;
  screen_paragraph (screen, STYLE_HEADING,
                    figure_totals (screen, page.subject->model));
  screen_paragraph (screen, STYLE_FAINT,
                    caption_of_totals (page.subject->model, &screen->texts));
  screen_warnings (screen, &summary->warnings);
  size_t top = rest.buffer.count;
  struct ranking ranking
      = { screen, page.subject, summary->folding, &summary->listing };
  write_library_lines (ranking);
  write_account (screen, summary);
  write_threads (screen, summary);
  write_mcount (&page);

  struct row_counts rows = share_rows (summary, count_lines (&rest));
  screen->out = document->out;
  write_bytes (screen->out, rest.buffer.items, top);
  write_functions (&page, rows.functions);
  write_by_total (&page, rows.totals);
  write_hot_lines (ranking, rows.lines);
  write_bytes (screen->out, rest.buffer.items + top, rest.buffer.count - top);
  writer_abandon (&rest);
  screen_close (screen);
  summary_free (summary);
  return true;
}
