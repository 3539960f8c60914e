/* Set the older side's functions and lines beside the newer's.  */

#include "gprof2/report/html/comparison.h"

#include "gprof2/analysis/matching.h"
#include "gprof2/report/captions.h"

struct merger
{
  struct page_tables *tables;
  const struct folding *old;
  unsigned dimension; /* In the older model.  */
  double scale; /* Takes its figures to the newer side's number of runs.  */
  /* The row for each of the older side's functions, lines and files.  */
  uint32_t *function_rows, *line_rows, *file_rows;
};

struct change_row
{
  uint32_t function; /* NO_ID for the total.  */
  double before, after, calls_before, calls_after, growth, noise;
  bool is_significant;
};

/* A file of another build is a row of its own, as its text may differ.  */
static uint32_t
file_row (struct merger *merger, uint32_t old_file)
{
  struct page_tables *tables = merger->tables;
  if (old_file == NO_ID)
    return NO_ID;
  uint32_t *row = &merger->file_rows[old_file];
  if (*row != NO_ID)
    return *row;
  struct page_file file = page_file_of (merger->old, old_file);
  uint32_t same
      = string_pool_find (&tables->folding->model->files, file.compiled);
  if (same != NO_ID && tables->files.items[same].image == file.image)
    *row = tables->folding->file_of[same];
  else
    {
      *row = (uint32_t)tables->files.count;
      VECTOR_APPEND (&tables->files, file);
    }
  return *row;
}

static uint32_t
add_gone_function (struct merger *merger, struct screen *screen,
                   const struct subject *base, uint32_t id)
{
  struct page_tables *tables = merger->tables;
  const struct folded_function *old = &merger->old->functions.items[id];
  const char *name = shown_name_of (screen, base, merger->old, id).text;
  struct page_function row = { .symbol = NO_ID,
                               .line = old->line,
                               .holder = NO_ID,
                               .self = tables->folding->model->zero,
                               .total = tables->folding->model->zero,
                               .is_gone = true };
  row.name = page_tables_text (tables, labels_text (&base->labels, old->name));
  row.label
      = page_tables_text (tables, name_shorten (screen, name, LABEL_COLUMNS));
  row.object = page_tables_text (
      tables, base->model->modules.items[old->module].module->name);
  row.file = file_row (merger, old->file);
  VECTOR_APPEND (&tables->functions, row);
  return (uint32_t)tables->functions.count - 1;
}

/* PARTNERS are as match_functions gives them.  */
static void
merge_functions (struct merger *merger, const struct document *document,
                 const uint32_t *partners)
{
  struct page_tables *tables = merger->tables;
  struct screen screen;
  screen_open (&screen, document, LABEL_COLUMNS);
  for (uint32_t id = 0; id < tables->folding->functions.count; id++)
    if (partners[id] == NO_ID)
      tables->functions.items[id].is_new = true;
    else
      merger->function_rows[partners[id]] = id;
  for (uint32_t id = 0; id < merger->old->functions.count; id++)
    {
      const struct folded_function *old = &merger->old->functions.items[id];
      if (merger->function_rows[id] == NO_ID)
        merger->function_rows[id]
            = add_gone_function (merger, &screen, &document->base, id);
      struct page_function *row
          = &tables->functions.items[merger->function_rows[id]];
      row->old_self = merger->scale * old->self.of[merger->dimension];
      row->old_total = merger->scale * old->total.of[merger->dimension];
      row->old_calls = merger->scale * (double)old->calls;
    }
  screen_close (&screen);
}

/* The older line ID, which has no partner.  It is taken to have moved as far
   as the line above it did, or else as far as its function.  */
static uint32_t
add_lone_line (struct merger *merger, uint32_t id)
{
  struct page_tables *tables = merger->tables;
  const struct folded_line *old = &merger->old->lines.items[id];
  const struct folded_function *owner
      = &merger->old->functions.items[old->function];
  struct amount zero = tables->folding->model->zero;
  struct page_line row = { .function = merger->function_rows[old->function],
                           .file = file_row (merger, old->file),
                           .line = old->line,
                           .is_inlined = old->is_inlined,
                           .self = zero,
                           .charged = zero,
                           .total = zero,
                           .library = zero,
                           .old_line = old->line };
  const struct page_function *function
      = &tables->functions.items[row.function];
  row.old_file = row.file;
  if (id > owner->first_line && old[-1].file == old->file)
    {
      const struct page_line *above
          = &tables->lines.items[merger->line_rows[id - 1]];
      row.file = above->file;
      row.line = above->line + (old->line - old[-1].line);
    }
  else if (old->file == owner->file && old->line >= owner->line)
    {
      row.file = function->file;
      row.line = function->line + (old->line - owner->line);
    }
  else if (old->file == owner->file)
    row.file = function->file;
  VECTOR_APPEND (&tables->lines, row);
  return (uint32_t)tables->lines.count - 1;
}

/* PARTNERS are as match_lines gives them.  */
static void
merge_lines (struct merger *merger, const uint32_t *partners)
{
  struct page_tables *tables = merger->tables;
  for (uint32_t id = 0; id < tables->folding->lines.count; id++)
    if (partners[id] != NO_ID)
      merger->line_rows[partners[id]] = id;
  for (uint32_t id = 0; id < merger->old->lines.count; id++)
    {
      const struct folded_line *old = &merger->old->lines.items[id];
      if (merger->line_rows[id] == NO_ID)
        merger->line_rows[id] = add_lone_line (merger, id);
      struct page_line *row = &tables->lines.items[merger->line_rows[id]];
      row->old_self = merger->scale * old->self.of[merger->dimension];
      row->old_charged = merger->scale * old->charged.of[merger->dimension];
      row->old_total = merger->scale * old->total.of[merger->dimension];
      row->old_calls = merger->scale * (double)old->calls;
    }
}

static struct change_row
change_row_of (uint32_t function, const struct change *change)
{
  return (struct change_row){ function,
                              change->cost[BEFORE],
                              change->cost[AFTER],
                              (double)change->calls[BEFORE],
                              (double)change->calls[AFTER],
                              change->growth,
                              change->noise,
                              change->is_significant };
}

/* The total comes first.  */
static void
write_changes (struct columns *columns, const struct merger *merger,
               const struct diff *diff)
{
  VECTOR (struct change_row) rows = { 0 };
  VECTOR_APPEND (&rows, change_row_of (NO_ID, &diff->total));
  for (size_t i = 0; i < diff->rows.count; i++)
    {
      const struct diff_row *row = &diff->rows.items[i];
      uint32_t function = row->function[AFTER] != NO_ID
                              ? row->function[AFTER]
                              : merger->function_rows[row->function[BEFORE]];
      VECTOR_APPEND (&rows, change_row_of (function, &row->change));
    }
  COLUMNS_OPEN_TABLE (columns, "changes", &rows);
  COLUMNS_ADD (columns, struct change_row, function);
  COLUMNS_ADD (columns, struct change_row, before);
  COLUMNS_ADD (columns, struct change_row, after);
  COLUMNS_ADD (columns, struct change_row, calls_before);
  COLUMNS_ADD (columns, struct change_row, calls_after);
  COLUMNS_ADD (columns, struct change_row, growth);
  COLUMNS_ADD (columns, struct change_row, noise);
  COLUMNS_ADD (columns, struct change_row, is_significant);
  columns_close_table (columns);
  free (rows.items);
}

/* What the figures of SIDE are divided by.  */
static size_t
runs_of (const struct diff *diff, enum diff_side side)
{
  return diff->rules.per_run ? diff->sides[side]->model->runs.count : 1;
}

void
comparison_write (struct columns *columns, struct page_tables *tables,
                  const struct document *document, const struct diff *diff)
{
  const struct folding *old = diff->sides[BEFORE], *young = diff->sides[AFTER];
  const struct model *model = old->model;
  struct merger merger = { .tables = tables,
                           .old = old,
                           .dimension = diff->dimension[BEFORE],
                           .scale = (double)runs_of (diff, AFTER)
                                    / (double)runs_of (diff, BEFORE),
                           .function_rows = ids_new (old->functions.count),
                           .line_rows = ids_new (old->lines.count),
                           .file_rows = ids_new (model->files.entries.count) };
  uint32_t *functions = match_functions (old, young),
           *lines = match_lines (old, young, functions);
  merge_functions (&merger, document, functions);
  merge_lines (&merger, lines);

  struct json *json = &columns->json;
  json_open (json, "diff", '{');
  json_texts (json, "base", model->sources.items, model->sources.count);
  json_count (json, "slice", diff->dimension[AFTER]);
  json_bool (json, "per_run", diff->rules.per_run);
  json_count (json, "runs", runs_of (diff, AFTER));
  json_text (json, "old_basis",
             caption_of_basis (model->dimensions[merger.dimension].basis));
  json_notes (json, "warnings", &diff->warnings);
  write_changes (columns, &merger, diff);
  json_close (json, '}');

  free (lines);
  free (functions);
  free (merger.function_rows);
  free (merger.line_rows);
  free (merger.file_rows);
}
