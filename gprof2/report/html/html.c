/* --report=html: the built-in page, with the data that its scripts show.  */

#include "gprof2/analysis/diff.h"
#include "gprof2/analysis/flame.h"
#include "gprof2/analysis/folded_calls.h"
#include "gprof2/analysis/summary.h"
#include "gprof2/report/document.h"
#include "gprof2/report/html/embedded_sources.h"
#include "gprof2/report/html/html_page.h"
#include "gprof2/report/terminal/names.h"
#include "lib/sort.h"

#define HOT_ROWS 10
#define LONGEST_NAME 60

enum ranking
{
  HOT_FUNCTIONS,
  HOT_LINES,
  LIBRARY_LINES
};

struct hot_row
{
  uint64_t key;
  uint32_t id;
  double cost;
};

static void
write_texts (struct json *json, const char *key, const char *const *texts,
             size_t count)
{
  json_open (json, key, '[');
  for (size_t i = 0; i < count; i++)
    json_text (json, NULL, texts[i]);
  json_close (json, ']');
}

static void
write_profiles (struct json *json, const char *key, const struct model *model)
{
  json_open (json, key, '[');
  for (size_t i = 0; i < model->sources.count; i++)
    json_text (json, NULL, model->sources.items[i]);
  json_close (json, ']');
}

static void
write_warnings (struct json *json, const struct notes *warnings)
{
  write_texts (json, "warnings", (const char *const *)warnings->lines.items,
               warnings->lines.count);
}

static void
write_name (struct json *json, const char *name, const char *shortened)
{
  json_text (json, "name", name);
  if (strcmp (name, shortened) != 0)
    json_text (json, "short", shortened);
}

/* The caller frees the array.  */
static struct shown_name *
short_names_new (struct screen *screen, const struct document *document,
                 const struct folding *folding)
{
  const struct subject *subject = &document->subject;
  size_t count = folding->functions.count;
  struct shown_name *names = XNEWVEC (struct shown_name, count);
  bool *wanted = XCNEWVEC (bool, subject->model->names.entries.count);
  for (size_t i = 0; i < count; i++)
    wanted[folding->functions.items[i].name] = true;
  labels_prepare (&subject->labels, wanted, document->settings->jobs);
  for (uint32_t id = 0; id < count; id++)
    names[id] = shown_name_of (screen, subject, folding, id);
  names_fit (screen, names, count, LONGEST_NAME);
  free (wanted);
  return names;
}

static void
write_functions (struct json *json, const struct document *document,
                 struct screen *screen, const struct folding *folding)
{
  struct shown_name *names = short_names_new (screen, document, folding);
  uint32_t *cycles = XCNEWVEC (uint32_t, folding->functions.count);
  for (size_t i = 0; i < folding->model->functions.count; i++)
    if (folding->model->functions.items[i].cycle)
      cycles[folding->function_of[i]]
          = folding->model->functions.items[i].cycle;
  json_open (json, "functions", '[');
  for (size_t i = 0; i < folding->functions.count; i++)
    {
      const struct folded_function *function = &folding->functions.items[i];
      json_open (json, NULL, '{');
      write_name (json,
                  labels_text (&document->subject.labels, function->name),
                  names[i].text);
      json_id (json, "file", function->file);
      json_count (json, "line", function->line);
      json_count (json, "cycle", cycles[i]);
      json_count (json, "first_line", function->first_line);
      json_count (json, "line_count", function->line_count);
      json_costs (json, function->calls, function->self, function->total);
      json_close (json, '}');
    }
  json_close (json, ']');
  free (cycles);
  free (names);
}

static void
write_lines (struct json *json, const struct folding *folding)
{
  json_open (json, "lines", '[');
  for (size_t i = 0; i < folding->lines.count; i++)
    {
      const struct folded_line *line = &folding->lines.items[i];
      json_open (json, NULL, '{');
      json_id (json, "function", line->function);
      json_id (json, "file", line->file);
      json_count (json, "line", line->line);
      if (line->is_inlined)
        json_bool (json, "is_inlined", true);
      json_amount (json, "charged", line->charged);
      json_costs (json, line->calls, line->self, line->total);
      json_close (json, '}');
    }
  json_close (json, ']');
}

static void
write_calls (struct json *json, const struct folding *folding,
             enum call_origin origin)
{
  struct arena arena = { 0 };
  folded_call_vector calls = folded_calls_of (folding, origin, &arena);
  json_open (json, origin == FROM_LINE ? "sites" : "arcs", '[');
  for (size_t i = 0; i < calls.count; i++)
    {
      const struct folded_call *call = &calls.items[i];
      json_open (json, NULL, '{');
      json_id (json, origin == FROM_LINE ? "line" : "caller", call->from);
      json_call (json, call->callee, call->count, call->total);
      json_close (json, '}');
    }
  json_close (json, ']');
  free (calls.items);
  arena_free (&arena);
}

/* Entry ID of the summary's list for RANKING.  A line is given by its hottest
   copy.  */
static struct hot_row
hot_row_of (const struct summary *summary, enum ranking ranking, uint32_t id,
            unsigned dimension)
{
  struct amount cost;
  if (ranking == HOT_FUNCTIONS)
    cost = summary->folding->functions.items[id].self;
  else
    {
      const struct listing_line *line = &summary->listing.lines.items[id];
      cost = ranking == HOT_LINES ? line->sum.charged : line->sum.library;
      id = line->hottest;
    }
  return (struct hot_row){ sort_key_falling (cost.of[dimension]), id,
                           cost.of[dimension] };
}

/* The summary ranks by all dimensions at once, and the page shows one.  */
static void
write_hottest (struct json *json, const char *key,
               const struct summary *summary, enum ranking ranking,
               unsigned dimension)
{
  const struct folding *folding = summary->folding;
  const id_vector *ids = ranking == HOT_FUNCTIONS ? &summary->functions
                         : ranking == HOT_LINES
                             ? &summary->listing.hot_lines
                             : &summary->listing.library_lines;
  VECTOR (struct hot_row) rows = { 0 };
  for (size_t i = 0; i < ids->count; i++)
    {
      struct hot_row row
          = hot_row_of (summary, ranking, ids->items[i], dimension);
      if (row.cost > 0)
        VECTOR_APPEND (&rows, row);
    }
  if (folding->model->dimension_count > 1)
    SORT_KEYED (&rows);
  json_open (json, key, '[');
  for (size_t i = 0; i < rows.count && i < HOT_ROWS; i++)
    {
      json_open (json, NULL, '{');
      json_id (json, "id", rows.items[i].id);
      json_number (json, "cost", rows.items[i].cost);
      json_number (json, "error",
                   sampling_error (&folding->model->dimensions[dimension],
                                   rows.items[i].cost));
      json_close (json, '}');
    }
  json_close (json, ']');
  free (rows.items);
}

static void
write_flame (struct json *json, const struct folding *folding,
             unsigned dimension)
{
  flame_vector boxes = flame_of (folding->model, dimension);
  json_open (json, "flame", '[');
  for (size_t i = 0; i < boxes.count; i++)
    {
      struct flame_box box = boxes.items[i];
      json_open (json, NULL, '[');
      json_id (json, NULL, box.parent);
      json_id (json, NULL,
               box.function == NO_ID ? NO_ID
                                     : folding->function_of[box.function]);
      json_count (json, NULL, box.cycle);
      json_number (json, NULL, box.cost);
      json_close (json, ']');
    }
  json_close (json, ']');
  free (boxes.items);
}

static void
write_dimensions (struct json *json, const struct summary *summary)
{
  const struct model *model = summary->folding->model;
  json_open (json, "dimensions", '[');
  for (unsigned id = 0; id < model->dimension_count; id++)
    {
      json_open (json, NULL, '{');
      json_dimension (json, &model->dimensions[id]);
      write_hottest (json, "hot_functions", summary, HOT_FUNCTIONS, id);
      write_hottest (json, "hot_lines", summary, HOT_LINES, id);
      write_hottest (json, "library_lines", summary, LIBRARY_LINES, id);
      write_flame (json, summary->folding, id);
      json_close (json, '}');
    }
  json_close (json, ']');
}

static void
write_summary (struct json *json, const struct summary *summary)
{
  const struct mcount_cost *mcount = &summary->mcount;
  json_open (json, "summary", '{');
  json_open (json, "account", '{');
  json_amount (json, "own", summary->account[FUNCTION_OWN]);
  json_amount (json, "stub", summary->account[FUNCTION_STUB]);
  json_amount (json, "profiler", summary->account[FUNCTION_PROFILER]);
  json_amount (json, "unknown", summary->account[FUNCTION_UNKNOWN]);
  json_close (json, '}');
  json_open (json, "mcount", '{');
  json_count (json, "calls", mcount->calls);
  json_bool (json, "is_estimated", mcount->is_estimated);
  json_number (json, "least", mcount->least);
  json_number (json, "most", mcount->most);
  json_count (json, "caused_calls", mcount->caused_calls);
  json_open (json, "causes", '[');
  for (size_t i = 0; i < mcount->causes.count; i++)
    json_id (json, NULL, mcount->causes.items[i]);
  json_close (json, ']');
  json_close (json, '}');
  json_number (json, "outside", summary->outside < 0 ? NAN : summary->outside);
  write_warnings (json, &summary->warnings);
  json_close (json, '}');
}

static void
write_change (struct json *json, const struct change *change)
{
  json_open (json, "cost", '[');
  json_number (json, NULL, change->cost[BEFORE]);
  json_number (json, NULL, change->cost[AFTER]);
  json_close (json, ']');
  json_open (json, "calls", '[');
  json_count (json, NULL, change->calls[BEFORE]);
  json_count (json, NULL, change->calls[AFTER]);
  json_close (json, ']');
  json_number (json, "growth", change->growth);
  json_number (json, "noise", change->noise);
  json_bool (json, "is_significant", change->is_significant);
}

/* The diff's newer side folds as the summary does, so its ids are the page's.
   Only a function that is gone needs a name.  */
static void
write_diff (struct json *json, const struct document *document,
            struct screen *screen, const struct diff *diff)
{
  json_open (json, "diff", '{');
  write_profiles (json, "base", document->base.model);
  json_count (json, "dimension", diff->dimension[AFTER]);
  write_warnings (json, &diff->warnings);
  json_open (json, "total", '{');
  write_change (json, &diff->total);
  json_close (json, '}');
  json_open (json, "rows", '[');
  for (size_t i = 0; i < diff->rows.count; i++)
    {
      const struct diff_row *row = &diff->rows.items[i];
      json_open (json, NULL, '{');
      json_id (json, "function", row->function[AFTER]);
      if (row->function[AFTER] == NO_ID)
        {
          const char *name
              = shown_name_of (screen, &document->base, diff->sides[BEFORE],
                               row->function[BEFORE])
                    .text;
          write_name (json, name, name_shorten (screen, name, LONGEST_NAME));
        }
      json_bool (json, "is_new", row->function[BEFORE] == NO_ID);
      write_change (json, &row->change);
      json_close (json, '}');
    }
  json_close (json, ']');
  json_close (json, '}');
}

/* DIFF may be NULL.  */
static void
write_data (const struct document *document, const struct diff *diff)
{
  const struct report_settings *settings = document->settings;
  const struct subject *subject = &document->subject;
  struct summary *summary = summary_new (subject->model, settings->cpu_time);
  const struct folding *folding = summary->folding;
  struct json json = { .out = document->out,
                       .escaping = ESCAPE_SCRIPT,
                       .model = subject->model };
  struct screen screen;
  screen_open (&screen, document, LONGEST_NAME);
  json_open (&json, NULL, '{');
  json_text (&json, "generator", PACKAGE_STRING);
  json_text (&json, "program", subject->model->title);
  write_profiles (&json, "profiles", subject->model);
  write_dimensions (&json, summary);
  write_summary (&json, summary);
  write_functions (&json, document, &screen, folding);
  write_lines (&json, folding);
  write_calls (&json, folding, FROM_FUNCTION);
  write_calls (&json, folding, FROM_LINE);
  embedded_sources_write (&json, folding, settings->sources);
  if (diff)
    write_diff (&json, document, &screen, diff);
  json_close (&json, '}');
  screen_close (&screen);
  summary_free (summary);
}

bool
html_report_write (struct document *document)
{
  struct diff *diff = NULL;
  if (document->base.model)
    {
      diff = diff_new (document->base.model, document->subject.model, false,
                       document->error);
      if (!diff)
        return false;
    }
  const char *page = (const char *)html_page,
             *rest = strstr (page, HTML_DATA_TAG) + strlen (HTML_DATA_TAG);
  write_bytes (document->out, page, (size_t)(rest - page));
  write_data (document, diff);
  write_text (document->out, rest);
  diff_free (diff);
  return true;
}
