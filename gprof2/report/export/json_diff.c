/* A diff as JSON.  Its rows spell out names and paths, since the tables of the
   report describe only the newer side.  */

#include "gprof2/report/export/json_diff.h"

static void
write_side (struct json *json, const char *key, const struct model *model)
{
  json_open (json, key, '{');
  json_text (json, "program", model->title);
  json_texts (json, "profiles", model->sources.items, model->sources.count);
  json_count (json, "runs", model->runs.count);
  json_close (json, '}');
}

static void
write_change (struct json *json, const struct diff *diff,
              const struct change *change)
{
  json_number (json, "before", change->cost[BEFORE]);
  json_number (json, "after", change->cost[AFTER]);
  json_number (json, "change", change->growth);
  json_number (json, "noise", change->noise);
  json_bool (json, "significant", change->is_significant);
  for (enum diff_side side = BEFORE; side < DIFF_SIDES; side++)
    {
      const char *key = side == BEFORE ? "calls_before" : "calls_after";
      if (model_knows_count (diff->sides[side]->model, change->calls[side]))
        json_count (json, key, change->calls[side]);
      else
        json_text (json, key, NULL);
    }
}

static void
write_row (struct json *json, const struct document *document,
           const struct diff *diff, const struct diff_row *row)
{
  enum diff_side side = diff_row_side (row);
  const struct subject *subject
      = side == BEFORE ? &document->base : &document->subject;
  const struct folding *folding = diff->sides[side];
  const struct folded_function *function
      = &folding->functions.items[row->function[side]];
  const struct folded_line *line
      = row->line[side] == NO_ID ? NULL
                                 : &folding->lines.items[row->line[side]];
  uint32_t file = line ? line->file : function->file;
  json_open (json, NULL, '{');
  json_text (json, "name", labels_text (&subject->labels, function->name));
  json_text (json, "symbol",
             string_pool_text (&subject->model->names, function->name));
  json_text (json, "module",
             subject->model->modules.items[function->module].module->name);
  json_text (json, "path",
             file == NO_ID ? NULL
                           : string_pool_text (&subject->model->files, file));
  json_id (json, "line",
           file == NO_ID ? NO_ID
           : line        ? line->line
                         : function->line);
  json_text (json, "only",
             row->function[BEFORE] == NO_ID  ? "after"
             : row->function[AFTER] == NO_ID ? "before"
                                             : NULL);
  write_change (json, diff, &row->change);
  json_close (json, '}');
}

void
json_diff_write (struct json *json, const struct document *document,
                 const struct diff *diff)
{
  double limit = document->settings->fail_above;
  json_open (json, "diff", '{');
  write_side (json, "base", document->base.model);
  json_count (json, "runs", document->subject.model->runs.count);
  json_count (json, "dimension", diff->dimension[AFTER]);
  json_bool (json, "per_run", diff->rules.per_run);
  json_bool (json, "by_line", diff->rules.by_line);
  if (limit >= 0)
    json_number (json, "fail_above", limit);
  else
    json_text (json, "fail_above", NULL);
  json_bool (json, "failed", document->found_slowdown);
  json_open (json, "total", '{');
  write_change (json, diff, &diff->total);
  json_close (json, '}');
  json_open (json, "chosen", '[');
  for (size_t i = 0; i < diff->choices.count; i++)
    {
      json_open (json, NULL, '{');
      json_text (json, "spec", diff->choices.items[i].spec);
      write_change (json, diff, &diff->choices.items[i].change);
      json_close (json, '}');
    }
  json_close (json, ']');
  json_open (json, "rows", '[');
  for (size_t i = 0; i < diff->rows.count; i++)
    write_row (json, document, diff, &diff->rows.items[i]);
  json_close (json, ']');
  json_notes (json, "warnings", &diff->warnings);
  json_close (json, '}');
}
