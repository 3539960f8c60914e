/* --report=diff: what changed, and whether that is more than noise.  */

#include "gprof2/report/comparison.h"
#include "gprof2/report/terminal/figures.h"

#define USUAL_ROWS 20

struct comparison
{
  struct screen screen;
  const struct subject *subjects[DIFF_SIDES];
  const struct diff *diff;
  const struct model_dimension *dimension;
};

static const char *
cost_text (struct comparison *comparison, double cost)
{
  return figure_cost (&comparison->screen, comparison->dimension, cost);
}

static const char *
growth_text (struct comparison *comparison, double growth)
{
  return SCREEN_FORMAT (&comparison->screen, "%s%s", growth > 0 ? "+" : "",
                        cost_text (comparison, growth));
}

static enum style
change_style (const struct change *change)
{
  return !change->is_significant ? STYLE_PLAIN
         : change->growth > 0    ? STYLE_HOT
                                 : STYLE_GOOD;
}

/* FROM, unless it is empty, says what changed.  */
static void
write_change (struct comparison *comparison, const char *from,
              const struct change *change)
{
  struct screen *screen = &comparison->screen;
  bool per_run = comparison->diff->rules.per_run;
  const char *percent
      = change->cost[BEFORE] > 0 ? SCREEN_FORMAT (
            screen, " (%+.1f%%)", 100 * change->growth / change->cost[BEFORE])
                                 : "";
  screen_paragraph (
      screen, change->is_significant ? change_style (change) : STYLE_HEADING,
      SCREEN_FORMAT (screen, "%s%s: %s %s%s%s, %s the %s of %s.",
                     !change->is_significant ? "No clear change"
                     : change->growth > 0    ? "Slower"
                                             : "Faster",
                     from, growth_text (comparison, change->growth),
                     dimension_name (screen, comparison->dimension),
                     per_run ? " a run" : "", percent,
                     change->is_significant ? "beyond" : "within",
                     per_run ? "noise" : "sampling noise",
                     cost_text (comparison, change->noise)));
}

static void
write_totals (struct comparison *comparison)
{
  struct screen *screen = &comparison->screen;
  const struct diff *diff = comparison->diff;
  for (enum diff_side side = BEFORE; side < DIFF_SIDES; side++)
    screen_paragraph (
        screen, STYLE_PLAIN,
        SCREEN_FORMAT (
            screen, "%s %s", side == BEFORE ? "Before:" : "After: ",
            figure_totals (screen, comparison->subjects[side]->model)));
  write_change (comparison, "", &diff->total);
  for (size_t i = 0; i < diff->choices.count; i++)
    {
      const struct diff_choice *choice = &diff->choices.items[i];
      write_change (
          comparison,
          SCREEN_FORMAT (screen, " in the total of %s, from %s to %s",
                         screen_clean (screen, choice->spec),
                         cost_text (comparison, choice->change.cost[BEFORE]),
                         cost_text (comparison, choice->change.cost[AFTER])),
          &choice->change);
    }
}

/* A stub counts no calls, so only chance decides whether it is seen.  So it is
   with a recording's function that has a few samples and no count.  */
static const char *
novelty (const struct diff *diff, const struct diff_row *row)
{
  enum diff_side side = diff_row_side (row);
  if (diff->sides[side]->functions.items[row->function[side]].kind
          != FUNCTION_OWN
      || (diff->sides[side]->model->coverage == COVERS_PROCESSES
          && row->change.calls[side] == 0 && !row->change.is_significant))
    return "";
  return row->function[BEFORE] == NO_ID  ? "new"
         : row->function[AFTER] == NO_ID ? "gone"
                                         : "";
}

static const char *
place_text (struct comparison *comparison, const struct diff_row *row)
{
  enum diff_side side = diff_row_side (row);
  const struct folding *folding = comparison->diff->sides[side];
  if (row->line[side] == NO_ID)
    return "";
  const struct folded_line *line = &folding->lines.items[row->line[side]];
  return screen_place (&comparison->screen, folding, line->file, line->line);
}

/* A function has one name, from the newer side, in all its rows.  */
static void
add_row (struct comparison *comparison, struct table *table,
         const struct diff_row *row)
{
  struct screen *screen = &comparison->screen;
  const struct change *change = &row->change;
  enum diff_side named = row->function[AFTER] == NO_ID ? BEFORE : AFTER;
  table_add_cell (table, change->is_significant ? "*" : "");
  table_add_cell (table, growth_text (comparison, change->growth));
  table_add_cell (table, cost_text (comparison, change->noise));
  for (enum diff_side side = BEFORE; side < DIFF_SIDES; side++)
    table_add_cell (table, row->function[side] == NO_ID
                               ? "-"
                               : cost_text (comparison, change->cost[side]));
  for (enum diff_side side = BEFORE; side < DIFF_SIDES; side++)
    table_add_cell (table, change->calls[side] == 0 && change->calls[!side] > 0
                               ? "-"
                               : figure_count (screen, change->calls[side]));
  table_add_cell (table, novelty (comparison->diff, row));
  table_add_cell (table, place_text (comparison, row));
  table_end_row (table, (struct row){ .name = shown_name_of (
                                          screen, comparison->subjects[named],
                                          comparison->diff->sides[named],
                                          row->function[named]),
                                      .style = change_style (change) });
}

static void
add_columns (struct table *table, const char *unit)
{
  const char *calls = "calls";
  const struct column columns[] = {
    { .title = "" },
    { .title = "change", .group = unit },
    { .title = "noise", .group = unit, .spare = 3 },
    { .title = "before", .group = unit, .spare = 1 },
    { .title = "after", .group = unit, .spare = 1 },
    { .title = "before", .group = calls, .spare = 2 },
    { .title = "after", .group = calls, .spare = 2 },
    { .title = "" },
    { .title = "line", .is_text = true },
  };
  for (size_t i = 0; i < ARRAY_SIZE (columns); i++)
    table_add_column (table, columns[i]);
}

/* Show every significant change, the LIMIT largest, and as many again of
   those that are new or gone.  */
static void
write_rows (struct comparison *comparison, size_t limit)
{
  struct screen *screen = &comparison->screen;
  const struct diff *diff = comparison->diff;
  struct table table = { .screen = screen };
  size_t novelties = 0, omitted = 0;
  double omitted_growth = 0;
  bool has_mark = false;
  add_columns (&table, dimension_name (screen, comparison->dimension));
  for (size_t i = 0; i < diff->rows.count; i++)
    {
      const struct diff_row *row = &diff->rows.items[i];
      has_mark |= row->change.is_significant;
      if (i < limit || row->change.is_significant
          || (*novelty (diff, row) && novelties++ < limit))
        add_row (comparison, &table, row);
      else
        {
          omitted++;
          omitted_growth += row->change.growth;
        }
    }
  if (table.rows.count > 0)
    write_char (screen->out, '\n');
  table_finish (&table, "function");
  write_char (screen->out, '\n');
  screen_paragraph (
      screen, STYLE_FAINT,
      !has_mark ? "No row changed by more than its noise."
      : diff->rules.per_run
          ? "* exceeds the noise, which takes in the spread between runs."
          : "* exceeds the noise, which is two standard deviations of the "
            "sampling.");
  if (diff->rules.per_run)
    screen_paragraph (screen, STYLE_FAINT,
                      "Costs and calls are the means of each side's runs.");
  if (omitted > 0)
    screen_paragraph (
        screen, STYLE_FAINT,
        SCREEN_FORMAT (screen,
                       "Not shown: %s within the noise, %s in all; -t N shows "
                       "more.",
                       figure_counted (screen, omitted, "row"),
                       growth_text (comparison, omitted_growth)));
}

static void
write_verdict (struct comparison *comparison, const char *what,
               const struct change *change, double percent)
{
  struct screen *screen = &comparison->screen;
  bool fails = diff_exceeds (comparison->diff, change, percent);
  screen_paragraph (
      screen, fails ? STYLE_HOT : STYLE_GOOD,
      SCREEN_FORMAT (screen, "%s: %s %s by more than both %g%% and the noise.",
                     fails ? "FAIL" : "PASS", what,
                     fails ? "grew" : "did not grow", percent));
}

static void
write_verdicts (struct comparison *comparison, double percent)
{
  struct screen *screen = &comparison->screen;
  const struct diff *diff = comparison->diff;
  if (diff->choices.count == 0)
    write_verdict (comparison, "the total", &diff->total, percent);
  for (size_t i = 0; i < diff->choices.count; i++)
    write_verdict (
        comparison,
        SCREEN_FORMAT (screen, "the total of %s",
                       screen_clean (screen, diff->choices.items[i].spec)),
        &diff->choices.items[i].change, percent);
}

bool
diff_report_write (struct document *document)
{
  const struct report_settings *settings = document->settings;
  struct diff *diff = document_compare (document);
  if (!diff)
    return false;
  struct comparison comparison
      = { .subjects = { &document->base, &document->subject },
          .diff = diff,
          .dimension
          = &document->subject.model->dimensions[diff->dimension[AFTER]] };
  screen_open (&comparison.screen, document,
               settings->by_line ? WIDE_SCREEN : NARROW_SCREEN);
  write_totals (&comparison);
  if (settings->fail_above >= 0)
    write_verdicts (&comparison, settings->fail_above);
  screen_warnings (&comparison.screen, &diff->warnings);
  write_rows (&comparison, settings->table_length >= 0
                               ? (size_t)settings->table_length
                               : USUAL_ROWS);
  screen_close (&comparison.screen);
  diff_free (diff);
  return true;
}
