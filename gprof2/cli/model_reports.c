/* Build the model of each side, and hand it to a writer.  */

#include "gprof2/cli/model_reports.h"

#include "gprof2/classic/graph/model_graph.h"
#include "gprof2/classic/print/tables.h"
#include "gprof2/cli/overwrites.h"
#include "gprof2/cli/side.h"
#include "gprof2/report/document.h"
#include "gprof2/text/source_finder.h"

static report_writer *const writers[REPORT_COUNT] = {
  [REPORT_SUMMARY] = summary_report_write,
  [REPORT_SOURCE] = source_report_write,
  [REPORT_DIFF] = diff_report_write,
  [REPORT_JSON] = json_report_write,
  [REPORT_CALLGRIND] = callgrind_report_write,
  [REPORT_PPROF] = pprof_report_write,
  [REPORT_DOT] = dot_report_write,
  [REPORT_HTML] = html_report_write,
  [REPORT_FOLDED] = folded_report_write,
};

static struct report_settings
settings_of (const struct options *options,
             const struct source_search *sources)
{
  return (struct report_settings){
    .by_line = options->page.by_line,
    .full_paths = options->page.full_paths,
    .all_lines = options->page.all_lines,
    .shows_assembly = options->shows_assembly,
    .per_run = options->per_run,
    .writes_file = options->output != NULL,
    .width = options->has_width ? options->page.width : -1,
    .table_length = options->has_table_length ? options->page.top_lines : -1,
    .fail_above = options->fail_above,
    .cpu_time = options->cpu_time,
    .color = options->color,
    .jobs = options->jobs,
    .symspecs = &options->symspecs,
    .chosen_totals = &options->chosen_totals,
    .sources = sources
  };
}

/* Both sides are read before any module is decoded, so that is done once.  */
static bool
build_sides (struct side *subject, struct side *base, struct command *command)
{
  enum report report = command->options->report;
  bool one_event = report == REPORT_CLASSIC || report == REPORT_FOLDED;
  bool has_base = report != REPORT_CLASSIC
                  && command->options->base_profile_paths.count > 0;
  /* A long run must not be lost to a base that cannot be read.  */
  bool is_base_first = has_base && command->subject.is_run;
  if ((is_base_first && !side_read (base, &command->base, one_event, command))
      || !side_read (subject, &command->subject, one_event, command)
      || (has_base && !is_base_first
          && !side_read (base, &command->base, one_event, command)))
    return false;
  progress_enter (command->progress, "reading debug data");
  modules_decode (&command->modules, report != REPORT_CLASSIC,
                  command->options->symbol_rules.no_statics);
  return side_build (subject, command)
         && (!has_base || side_build (base, command));
}

static struct subject
subject_of (const struct side *side, const struct options *options)
{
  struct subject subject = { .model = side->model };
  if (side->model)
    labels_open (&subject.labels, side->model->abi, &side->model->names,
                 options->demangling);
  return subject;
}

bool
model_reports_write (struct command *command)
{
  const struct options *options = command->options;
  struct source_search sources
      = source_finder_open (&options->sources, &command->modules);
  const struct report_settings settings = settings_of (options, &sources);
  struct writer out;
  struct side side = { 0 }, base = { 0 };
  bool ok = build_sides (&side, &base, command);
  struct document document = { .out = &out,
                               .settings = &settings,
                               .subject = subject_of (&side, options),
                               .base = subject_of (&base, options),
                               .notes = &command->notes,
                               .error = &command->error };
  ok = ok
       && overwrites_check_sources (options, &side.model->files,
                                    command->subject.program.image,
                                    &command->error)
       && command_open_output (command, &out)
       && command_close_output (command, &out,
                                writers[options->report](&document));
  if (document.found_slowdown)
    command->status = EXIT_SLOWDOWN;
  source_finder_close (&sources);
  labels_close (&document.base.labels);
  labels_close (&document.subject.labels);
  side_close (&base);
  side_close (&side);
  return ok;
}

static void
note_call_graph (const struct model *model, struct notes *notes)
{
  const char *path = model->sources.items[0];
  if (model->dimensions[0].basis == BASIS_ESTIMATED)
    notes_add (notes,
               "%s: has no stacks, so the times of callers are estimated from "
               "call counts",
               path);
  else if (model->counted_calls > 0)
    notes_add (notes,
               "%s: times are measured from stacks; where a function's calls "
               "are blank, the lines that lead to it hold samples, not calls",
               path);
  else
    notes_add (notes,
               "%s: times are measured from stacks; a caller's or a callee's "
               "line holds samples, not calls",
               path);
}

/* By default, the call graph too if the recording has one.  */
static bool
write_tables (const struct model *model, struct command *command)
{
  const struct options *options = command->options;
  bool has_calls = model->dimensions[0].basis != BASIS_NONE;
  unsigned possible = CLASSIC_FLAT | (has_calls ? CLASSIC_GRAPH : 0);
  unsigned reports = options->asked & (CLASSIC_FLAT | CLASSIC_GRAPH)
                         ? options->asked
                         : possible & ~options->mentioned;
  if ((reports & CLASSIC_GRAPH) && !has_calls)
    return error_set (
        &command->error,
        "%s: has no stacks, so there is no call graph; record with -g or "
        "--call-graph dwarf, or give -p for the flat profile",
        model->sources.items[0]);
  if (reports & CLASSIC_GRAPH)
    note_call_graph (model, &command->notes);
  struct writer out;
  if (!command_open_output (command, &out))
    return false;
  struct page page = { .out = &out, .settings = options->page };
  struct model_graph made = model_graph_new (
      model, options->page.by_line, &options->symspecs, options->jobs);
  selection_note_misses (made.selection, &command->notes);
  flat_rows flat = table_order_flat (made.costs, false);
  page_attach (&page, made.graph, options->demangling, options->jobs);
  report_tables (&page, reports & CLASSIC_FLAT ? &flat : NULL,
                 reports & CLASSIC_GRAPH);
  page_detach (&page);
  free (flat.items);
  model_graph_free (&made);
  return command_close_output (command, &out, true);
}

bool
model_reports_write_classic (struct command *command)
{
  struct side side = { 0 };
  bool ok = build_sides (&side, NULL, command)
            && write_tables (side.model, command);
  side_close (&side);
  return ok;
}
