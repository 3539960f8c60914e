/* --report=summary: where the time went, on one screen.  */

#include "gprof2/analysis/summary.h"
#include "gprof2/report/captions.h"
#include "gprof2/report/terminal/account.h"
#include "gprof2/report/terminal/function_tables.h"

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

/* A cost that rounds to nothing is not worth a word.  */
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
  return strcmp (least, most) == 0 || strtod (least, NULL) == 0
             ? SCREEN_FORMAT (screen, "about %s", most)
             : SCREEN_FORMAT (screen, "%s to %s", least, most);
}

static void
write_mcount (struct summary_page *page)
{
  struct screen *screen = &page->screen;
  const struct mcount_cost *mcount = &page->summary->mcount;
  bool has_causes = mcount->causes.count > 0;
  if (!is_mcount_felt (page->summary) || !(mcount->is_estimated || has_causes))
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
  size_t own_lines = rest.buffer.count;
  write_account (screen, summary);
  write_threads (screen, summary);
  write_mcount (&page);

  struct row_counts rows = share_rows (summary, count_lines (&rest));
  screen->out = document->out;
  write_bytes (screen->out, rest.buffer.items, top);
  write_by_self (ranking, &summary->functions, rows.functions,
                 "Hottest functions");
  write_by_total (ranking, summary, rows.totals);
  /* The user's own lines come before those of a library.  */
  size_t split = has_library_fragments (ranking, rows.lines) ? own_lines : top;
  write_bytes (screen->out, rest.buffer.items + top, split - top);
  write_hot_lines (ranking, rows.lines);
  write_bytes (screen->out, rest.buffer.items + split,
               rest.buffer.count - split);
  writer_abandon (&rest);
  screen_close (screen);
  summary_free (summary);
  return true;
}
