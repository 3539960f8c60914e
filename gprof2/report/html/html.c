/* --report=html: the built-in page, with the data that its scripts show.  */

#include "gprof2/analysis/thread_choices.h"
#include "gprof2/report/captions.h"
#include "gprof2/report/comparison.h"
#include "gprof2/report/html/comparison.h"
#include "gprof2/report/html/embedded_sources.h"
#include "gprof2/report/html/html_page.h"
#include "gprof2/report/html/slices.h"
#include "lib/parallel.h"

static void
write_events (struct json *json, const struct model *model)
{
  json_open (json, "events", '[');
  for (unsigned d = 0; d < model->dimension_count; d++)
    json_text (json, NULL, model->dimensions[d].name);
  json_close (json, ']');
}

static void
write_threads (struct json *json, const struct model *model,
               const struct thread_choices *choices)
{
  json_open (json, "threads", '[');
  for (size_t i = 0; i < choices->list.count; i++)
    {
      struct thread_choice choice = choices->list.items[i];
      const struct thread *thread
          = &model->threads.items[choice.thread].thread;
      json_open (json, NULL, '{');
      json_text (json, "name", thread->name);
      json_number (json, "tid", thread->tid);
      json_count (json, "count", choice.count);
      json_close (json, '}');
    }
  json_close (json, ']');
  json_count (json, "other_threads", choices->left_out);
}

/* What holds for the whole run, whichever thread is shown.  */
static void
write_run (struct json *json, const struct summary *summary)
{
  const struct model *model = summary->folding->model;
  const struct mcount_cost *mcount = &summary->mcount;
  json_text (json, "program", model->title);
  json_text (json, "main_object",
             model->main_module == NO_ID
                 ? NULL
                 : model->modules.items[model->main_module].module->name);
  json_texts (json, "profiles", model->sources.items, model->sources.count);
  json_text (json, "coverage",
             model->coverage == COVERS_PROCESSES ? "processes"
             : model->coverage == COVERS_LIBRARY ? "library"
                                                 : "program");
  json_notes (json, "warnings", &summary->warnings);
  struct arena arena = { 0 };
  json_text (json, "waiting", caption_of_waiting (summary, &arena));
  arena_free (&arena);
  json_number (json, "outside", summary->outside < 0 ? NAN : summary->outside);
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
}

struct finishing
{
  struct json *json;
  struct page_tables *tables;
  const struct document *document;
  struct screen screen;
};

static void
write_sources (void *context)
{
  struct finishing *finishing = context;
  embedded_sources_write (finishing->json, finishing->tables,
                          finishing->document->settings->sources);
}

static void
label_rows (void *context)
{
  struct finishing *finishing = context;
  page_tables_label (finishing->tables, &finishing->screen,
                     &finishing->document->subject);
}

/* For C++, these take about as long as each other, and most of the time.  */
static void
label_and_write_sources (struct json *json, struct page_tables *tables,
                         const struct document *document)
{
  struct finishing finishing
      = { .json = json, .tables = tables, .document = document };
  screen_open (&finishing.screen, document, LABEL_COLUMNS);
  parallel_both (document->settings->jobs,
                 (struct errand){ write_sources, &finishing },
                 (struct errand){ label_rows, &finishing });
  screen_close (&finishing.screen);
}

/* Write the JSON, and fill the block of COLUMNS.  DIFF may be NULL.  */
static void
write_data (struct columns *columns, const struct document *document,
            const struct diff *diff)
{
  const struct model *model = document->subject.model;
  struct json *json = &columns->json;
  struct thread_choices threads;
  thread_choices_build (&threads, model);
  struct summary *summary = summary_new (model, document->settings->cpu_time);
  json->model = threads.model ? threads.model : model;
  json_open (json, NULL, '{');
  json_text (json, "generator", PACKAGE_STRING);
  write_run (json, summary);
  write_events (json, model);
  write_threads (json, model, &threads);
  if (threads.model)
    {
      summary_free (summary);
      summary = summary_new (threads.model, -1);
    }

  struct page_tables tables;
  page_tables_build (&tables, document, summary->folding);
  slices_write (columns, &tables, summary);
  if (diff)
    comparison_write (columns, &tables, document, diff);
  label_and_write_sources (json, &tables, document);
  page_tables_write (&tables, columns, diff != NULL);
  json_notes (json, "notes", document->notes);
  json_close (json, '}');
  page_tables_free (&tables);
  summary_free (summary);
  thread_choices_free (&threads);
}

/* Write PAGE up to the end of TAG, and return the rest.  */
static const char *
write_through (struct writer *out, const char *page, const char *tag)
{
  const char *rest = strstr (page, tag) + strlen (tag);
  write_bytes (out, page, (size_t)(rest - page));
  return rest;
}

bool
html_report_write (struct document *document)
{
  struct diff *diff = NULL;
  if (document->base.model)
    {
      diff = document_compare (document);
      if (!diff)
        return false;
    }
  struct writer *out = document->out;
  struct columns columns
      = { .json = { .out = out, .escaping = ESCAPE_SCRIPT } };
  writer_open_memory (&columns.block);
  const char *rest
      = write_through (out, (const char *)html_page, HTML_DATA_TAG);
  write_data (&columns, document, diff);
  rest = write_through (out, rest, HTML_BLOCK_TAG);
  columns_write_block (&columns, out);
  write_text (out, rest);
  writer_abandon (&columns.block);
  diff_free (diff);
  return true;
}
