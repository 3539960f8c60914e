/* --report=summary: where the time went, on one screen.  */

#include "gprof2/analysis/summary.h"
#include "gprof2/report/terminal/rankings.h"

#define SCREEN_LINES 60
#define MOST_FUNCTIONS 15
#define MOST_LINES 10

/* At most: a blank line, a heading, and two rows of titles for each of the
   two tables, and the row for the other functions.  */
#define TABLE_OVERHEAD 9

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
  struct amount rest = { 0 };
  for (size_t i = shown; i < summary->functions.count; i++)
    amount_add (&rest,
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
  table_add_column (&table, (struct column){ .title = "calls", .spare = 1 });
  for (size_t i = 0; i < min_u64 (count, summary->functions.count); i++)
    {
      uint32_t id = summary->functions.items[i];
      const struct folded_function *function
          = &summary->folding->functions.items[id];
      for (unsigned d = 0; d < model->dimension_count; d++)
        {
          add_sampled_cells (&table, &model->dimensions[d],
                             function->self.of[d]);
          table_add_cell (&table, figure_cost (screen, &model->dimensions[d],
                                               function->total.of[d]));
        }
      table_add_cell (&table, figure_count (screen, function->calls));
      table_end_row (
          &table, (struct row){ .name = shown_name_of (screen, page->subject,
                                                       summary->folding, id),
                                .style = heat_style (model, function->self) });
    }
  if (summary->functions.count > count)
    add_other_functions (&table, summary, count);
  screen_heading (screen, "Hottest functions");
  table_finish (&table, "function");
}

/* WHOLE is what the shares are of; a dimension where it is negative is blank.
 */
static void
add_entry (struct table *table, const struct model *model, struct amount cost,
           struct amount whole, struct row row)
{
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      bool applies = whole.of[d] >= 0;
      table_add_cell (table,
                      applies ? figure_cost (table->screen,
                                             &model->dimensions[d], cost.of[d])
                              : "");
      table_add_cell (table, applies ? figure_share (table->screen, cost.of[d],
                                                     whole.of[d])
                                     : "");
    }
  table_end_row (table, row);
}

/* With --cpu-time, the shares of time are of that.  */
static void
write_account (struct summary_page *page)
{
  const struct summary *summary = page->summary;
  const struct model *model = page->subject->model;
  const char *const titles[FUNCTION_KINDS]
      = { [FUNCTION_OWN] = model->profile->has_library_file
                               ? "the library's own code"
                               : "the program's own code",
          [FUNCTION_STUB] = "PLT stubs",
          [FUNCTION_PROFILER] = summary->mcount.is_estimated
                                    ? "the profiler (mcount), where sampled"
                                    : "the profiler (mcount)",
          [FUNCTION_UNKNOWN] = "unidentified addresses" };
  struct table table = { .screen = &page->screen };
  struct amount sampled = { 0 }, outside = { 0 }, cpu = { { -1, -1, -1, -1 } };
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      table_add_column (
          &table, (struct column){ .title = dimension_name (
                                       table.screen, &model->dimensions[d]) });
      table_add_column (&table,
                        (struct column){ .title = "share", .spare = 1 });
      sampled.of[d] = model->dimensions[d].total;
    }
  struct amount whole = sampled;
  if (summary->outside >= 0)
    {
      uint32_t seconds = seconds_dimension (model);
      outside.of[seconds] = summary->outside;
      cpu.of[seconds] = whole.of[seconds] += summary->outside;
    }
  for (int kind = 0; kind < FUNCTION_KINDS; kind++)
    add_entry (&table, model, summary->account[kind], whole,
               (struct row){ .name.text = titles[kind] });
  add_entry (
      &table, model, sampled, whole,
      (struct row){ .name.text = "= total sampled", .style = STYLE_HEADING });
  if (summary->outside >= 0)
    {
      add_entry (
          &table, model, outside, cpu,
          (struct row){ .name.text
                        = "outside the histogram: shared libraries, kernel" });
      add_entry (
          &table, model, whole, cpu,
          (struct row){ .name.text = "= CPU time", .style = STYLE_HEADING });
    }
  screen_heading (table.screen, "Account");
  table_finish (&table, "");
  if (summary->outside < 0 && seconds_dimension (model) != NO_ID)
    screen_paragraph (table.screen, STYLE_FAINT,
                      model->profile->has_library_file
                          ? "Nothing outside this library is sampled; "
                            "--cpu-time=SECONDS adds the rest."
                          : "Shared libraries and the kernel are not sampled; "
                            "--cpu-time=SECONDS adds them.");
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

static void
write_mcount (struct summary_page *page)
{
  struct screen *screen = &page->screen;
  const struct model *model = page->subject->model;
  const struct mcount_cost *mcount = &page->summary->mcount;
  bool has_causes = mcount->causes.count > 0 && is_mcount_felt (page->summary);
  if (!mcount->is_estimated && !has_causes)
    return;
  const struct model_dimension *seconds
      = &model->dimensions[seconds_dimension (model)];
  const char *calls
      = figure_counted (screen, mcount->calls, "call"),
      *range
      = !is_mcount_felt (page->summary)
            ? SCREEN_FORMAT (
                screen, "under %s",
                figure_cost (screen, seconds, seconds->per_sample))
            : SCREEN_FORMAT (screen, "%s to %s",
                             figure_cost (screen, seconds, mcount->least),
                             figure_cost (screen, seconds, mcount->most));
  screen_heading (screen, "The cost of profiling");
  screen_paragraph (
      screen, STYLE_PLAIN,
      mcount->is_estimated
          ? SCREEN_FORMAT (screen,
                           "mcount ran outside the histogram.  Estimate: %s "
                           "seconds, for %s at %g to %g ns each.",
                           range, calls, MCOUNT_LEAST_COST * 1e9,
                           MCOUNT_MOST_COST * 1e9)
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

/* The two rankings get the lines that the rest leaves.  */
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
  screen_warnings (screen, &summary->warnings);
  size_t top = rest.buffer.count;
  struct ranking ranking
      = { screen, page.subject, summary->folding, &summary->listing };
  write_library_lines (ranking);
  write_account (&page);
  write_mcount (&page);

  size_t rows = SCREEN_LINES
                - min_u64 (count_lines (&rest) + TABLE_OVERHEAD, SCREEN_LINES),
         lines = min_u64 (min_u64 (rows * 2 / 5, MOST_LINES),
                          summary->listing.hot_lines.count);
  screen->out = document->out;
  write_bytes (screen->out, rest.buffer.items, top);
  write_functions (&page, min_u64 (rows - lines, MOST_FUNCTIONS));
  write_hot_lines (ranking, lines);
  write_bytes (screen->out, rest.buffer.items + top, rest.buffer.count - top);
  writer_abandon (&rest);
  screen_close (screen);
  summary_free (summary);
  return true;
}
