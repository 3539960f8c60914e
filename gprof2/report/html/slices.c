/* Rank, and lay out flame graphs, one dimension at a time.  */

#include "gprof2/report/html/slices.h"

#include "gprof2/analysis/flame.h"
#include "gprof2/report/captions.h"
#include "gprof2/report/terminal/figures.h"
#include "lib/sort.h"

#define HOT_ROWS 10

/* Interrupts leave a little of the kernel on every hot line.  */
#define LEAST_LIBRARY_SHARE 0.005

enum ranking
{
  HOT_FUNCTIONS,
  BY_TOTAL,
  HOT_LINES,
  LIBRARY_LINES,
  RANKINGS
};

struct hot_row
{
  uint64_t key;
  uint32_t id; /* A function, or one copy of a line.  */
  double cost, error;
  double self; /* Only by total.  */
};

struct account_row
{
  uint32_t title; /* In the texts.  */
  bool is_object;
  struct amount cost;
};

/* Entry ID of the summary's list for RANKING.  An inlined function leads to
   one of its copies.  */
static struct hot_row
hot_row_of (const struct page_tables *tables, const struct summary *summary,
            enum ranking ranking, uint32_t id, unsigned dimension)
{
  const struct folding *folding = summary->folding;
  struct amount amount, self = folding->model->zero;
  if (ranking == HOT_FUNCTIONS)
    amount = folding->functions.items[id].self;
  else if (ranking == BY_TOTAL)
    {
      struct total_row row = summary_total_row (summary, id);
      amount = row.total;
      self = row.self;
      if (row.inlined)
        id = page_tables_copy (tables,
                               tables->copies.copy_of[row.inlined->frame]);
    }
  else
    {
      const struct listing_line *line = &summary->listing.lines.items[id];
      amount = ranking == HOT_LINES ? line->sum.charged : line->sum.library;
      id = ranking == LIBRARY_LINES ? line->caller : line->hottest;
    }
  double cost = amount.of[dimension];
  return (struct hot_row){ sort_key_falling (cost), id, cost,
                           sampling_error (
                               &folding->model->dimensions[dimension], cost),
                           self.of[dimension] };
}

/* The summary ranks by all dimensions at once, and the page shows one.  */
static void
write_ranking (struct columns *columns, const struct page_tables *tables,
               const struct summary *summary, enum ranking ranking,
               unsigned dimension)
{
  static const char *const keys[RANKINGS]
      = { "hot_functions", "by_total", "hot_lines", "library_lines" };
  const id_vector *const lists[RANKINGS]
      = { &summary->functions, &summary->by_total, &summary->listing.hot_lines,
          &summary->listing.library_lines };
  const struct model *model = summary->folding->model;
  bool is_in_order = model->dimension_count == 1;
  double least = ranking == LIBRARY_LINES
                     ? LEAST_LIBRARY_SHARE * model->dimensions[dimension].total
                     : 0;
  VECTOR (struct hot_row) rows = { 0 };
  for (size_t i = 0; i < lists[ranking]->count; i++)
    {
      struct hot_row row = hot_row_of (tables, summary, ranking,
                                       lists[ranking]->items[i], dimension);
      if (row.cost > least)
        VECTOR_APPEND (&rows, row);
      if (is_in_order && rows.count == HOT_ROWS)
        break;
    }
  if (!is_in_order)
    SORT_KEYED (&rows);
  rows.count = min_u64 (rows.count, HOT_ROWS);
  COLUMNS_OPEN_TABLE (columns, keys[ranking], &rows);
  COLUMNS_ADD (columns, struct hot_row, id);
  COLUMNS_ADD (columns, struct hot_row, cost);
  COLUMNS_ADD (columns, struct hot_row, error);
  if (ranking == BY_TOTAL)
    COLUMNS_ADD (columns, struct hot_row, self);
  columns_close_table (columns);
  free (rows.items);
}

static void
write_flame (struct columns *columns, const char *key,
             const struct page_tables *tables, flame_vector *boxes)
{
  for (size_t i = 0; i < boxes->count; i++)
    if (boxes->items[i].copy != NO_ID)
      boxes->items[i].function
          = page_tables_copy (tables, boxes->items[i].copy);
  COLUMNS_OPEN_TABLE (columns, key, boxes);
  COLUMNS_ADD (columns, struct flame_box, parent);
  COLUMNS_ADD (columns, struct flame_box, function);
  COLUMNS_ADD (columns, struct flame_box, cycle);
  COLUMNS_ADD (columns, struct flame_box, cost);
  columns_close_table (columns);
}

static void
write_slice (struct columns *columns, const struct page_tables *tables,
             const struct summary *summary, unsigned id)
{
  struct json *json = &columns->json;
  const struct model_dimension *dimension
      = &summary->folding->model->dimensions[id];
  json_open (json, NULL, '{');
  json_text (json, "basis", caption_of_basis (dimension->basis));
  json_bool (json, "is_time", dimension->event.is_time);
  json_count (json, "decimals", (uint64_t)figure_decimals (dimension));
  json_count (json, "samples", dimension->samples);
  columns_open_table (columns, "whole", dimension, 1, sizeof *dimension);
  COLUMNS_ADD (columns, struct model_dimension, total);
  columns_close_table (columns);
  for (enum ranking ranking = 0; ranking < RANKINGS; ranking++)
    write_ranking (columns, tables, summary, ranking, id);
  struct flames flames = flames_of (summary->folding, &tables->copies, id);
  write_flame (columns, "flame", tables, &flames.forward);
  write_flame (columns, "inverted", tables, &flames.inverted);
  flames_free (&flames);
  json_close (json, '}');
}

static void
write_account (struct columns *columns, struct page_tables *tables,
               const struct summary *summary)
{
  const struct model *model = summary->folding->model;
  const struct breakdown *breakdown = &summary->breakdown;
  const char *const titles[FUNCTION_KINDS]
      = { [FUNCTION_OWN] = model->coverage == COVERS_LIBRARY
                               ? "The library's own code"
                               : "The program's own code",
          [FUNCTION_STUB] = "PLT stubs, on the way to shared libraries",
          [FUNCTION_PROFILER] = "The profiler itself, where sampled",
          [FUNCTION_UNKNOWN] = "Addresses in no function" };
  VECTOR (struct account_row) rows = { 0 };
  for (size_t i = 0; i < breakdown->objects.count; i++)
    {
      const struct object_part *part = &breakdown->objects.items[i];
      const char *name = model->modules.items[part->module].module->name;
      VECTOR_APPEND (&rows,
                     (struct account_row){ page_tables_text (tables, name),
                                           true, part->cost });
    }
  if (model->coverage == COVERS_PROCESSES)
    VECTOR_APPEND (&rows,
                   (struct account_row){
                       page_tables_text (tables, "The profiler (mcount)"),
                       false, breakdown->profiler });
  else
    for (int kind = 0; kind < FUNCTION_KINDS; kind++)
      VECTOR_APPEND (
          &rows, (struct account_row){ page_tables_text (tables, titles[kind]),
                                       false, summary->account[kind] });
  COLUMNS_OPEN_TABLE (columns, "account", &rows);
  COLUMNS_ADD (columns, struct account_row, title);
  COLUMNS_ADD (columns, struct account_row, is_object);
  COLUMNS_ADD (columns, struct account_row, cost);
  columns_close_table (columns);
  free (rows.items);
}

void
slices_write (struct columns *columns, struct page_tables *tables,
              const struct summary *summary)
{
  json_open (&columns->json, "slices", '[');
  for (unsigned id = 0; id < summary->folding->model->dimension_count; id++)
    write_slice (columns, tables, summary, id);
  json_close (&columns->json, ']');
  write_account (columns, tables, summary);
}
