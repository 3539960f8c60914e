/* Wire up the classic reports: choose a view, charge the profile to it, and
   write what was asked for.  */

#include "gprof2/cli/classic_reports.h"

#include "gprof2/classic/graph/graph_build.h"
#include "gprof2/classic/print/tables.h"
#include "gprof2/cli/gmon_inputs.h"
#include "gprof2/cli/overwrites.h"
#include "gprof2/classic/gnu/gnu_notes.h"
#include "gprof2/classic/gnu/gnu_bins.h"
#include "gprof2/classic/gnu/gnu_calls.h"
#include "gprof2/classic/gnu/gnu_view.h"
#include "gprof2/classic/view/precise_view.h"
#include "gprof2/placement/gmon_naming.h"
#include "gprof2/text/source_finder.h"
#include "lib/parallel.h"
#include "lib/path.h"

#define SUM_PATH "gmon.sum"

/* The reports that need no view.  */
#define RAW_REPORTS (CLASSIC_FILE_INFO | CLASSIC_SUM)

struct classic
{
  struct command *command;
  const struct options *options;
  unsigned reports;
  struct gmon_inputs inputs;
  struct link_map link_map;
  struct view *view;
  struct selection *selection;
  struct costs *costs;
  struct graph *graph;
  flat_rows flat;
  bool is_precise; /* The view is the precise one.  */
  bool conserves;  /* As in struct gnu_sharer.  */
};

/* By default, whatever the profile has data for and was not turned off.  */
static unsigned
choose_reports (const struct options *options, const struct profile *profile)
{
  unsigned possible = (profile->histograms.count > 0 ? CLASSIC_FLAT : 0)
                      | (profile->has_arcs ? CLASSIC_GRAPH : 0);
  return options->asked
             ? options->asked
             : (possible ? possible : CLASSIC_COUNTS) & ~options->mentioned;
}

static bool
check_profile (const struct classic *classic)
{
  const struct profile *profile = &classic->inputs.profile;
  const struct histogram *histograms = profile->histograms.items;
  const char *path = VECTOR_LAST (&profile->files).path;
  struct error *error = &classic->command->error;
  for (size_t i = 1; i < profile->histograms.count; i++)
    if (!dimension_equal (&histograms[i].dimension, &histograms[0].dimension))
      return error_set (
          error,
          "%s: the profiles measure different dimensions, %s (%c) and %s "
          "(%c); --report=summary and --report=source show them side by side",
          path, histograms[0].dimension.name,
          histograms[0].dimension.abbreviation, histograms[i].dimension.name,
          histograms[i].dimension.abbreviation);
  if ((classic->reports & CLASSIC_FLAT) && profile->histograms.count == 0)
    return error_set (
        error, "%s: has no histogram, so there is no flat profile; try -q",
        path);
  if ((classic->reports & CLASSIC_GRAPH) && !profile->has_arcs)
    return error_set (error,
                      "%s: has no call-graph data; were the sources compiled "
                      "with -pg, as well as linked?  -p shows the time alone",
                      path);
  return true;
}

static bool
needs_lines (const struct classic *classic)
{
  const struct options *options = classic->options;
  return options->page.by_line || options->page.names_files
         || options->symspecs.count > 0
         || (classic->reports
             & (CLASSIC_GRAPH | CLASSIC_COUNTS | CLASSIC_ANNOTATED));
}

static enum grain
grain_of (const struct options *options)
{
  return options->page.by_line ? GRAIN_LINE : GRAIN_FUNCTION;
}

static const struct link_map *
link_map_of (const struct classic *classic)
{
  return classic->options->link_map_path ? &classic->link_map : NULL;
}

static bool
read_link_map (struct classic *classic)
{
  const char *path = classic->options->link_map_path;
  struct error *error = &classic->command->error;
  struct file file;
  struct bytes text;
  if (!path)
    return true;
  bool ok = file_open_text (&file, path, &text, error)
            && link_map_parse (&classic->link_map, path, text, error);
  file_close (&file);
  return ok;
}

static struct costs_request
select_nodes (struct classic *classic)
{
  const struct options *options = classic->options;
  progress_enter (classic->command->progress, "charging samples and calls");
  classic->selection = selection_new (classic->view, options->symspecs.items,
                                      options->symspecs.count);
  if (classic->is_precise)
    selection_note_misses (classic->selection, &classic->command->notes);
  return (struct costs_request){ classic->view,
                                 classic->selection,
                                 &classic->inputs.profile,
                                 options->page.lists_idle,
                                 options->page.by_line,
                                 options->jobs };
}

static void
charge_precisely (struct classic *classic)
{
  const struct options *options = classic->options;
  const struct gmon_inputs *inputs = &classic->inputs;
  bool lists_all_lines
      = options->page.lists_idle || options->symspecs.count > 0
        || (classic->reports & (CLASSIC_COUNTS | CLASSIC_ANNOTATED));
  gmon_inputs_prepare_placement (&classic->inputs, classic->command);
  gmon_name_functions (inputs->program, &classic->command->modules,
                       &inputs->profile, options->symbol_rules.only_functions);
  struct placement placement;
  placement_build (&placement, &inputs->program->code, &inputs->profile,
                   grain_of (options), options->finds_static_calls);
  placement_note_blur (&placement, &inputs->profile, &classic->command->notes);
  classic->view = precise_view_new (&(struct precise_view_request){
      &inputs->program->code, options->page.by_line,
      lists_all_lines ? NULL : &placement, link_map_of (classic) });
  struct costs_request request = select_nodes (classic);
  classic->costs = costs_new_precise (&request, &placement, 0);
  placement_free (&placement);
}

static const struct symbol_table *
gnu_cuts_listed_names (const struct classic *classic)
{
  struct symbol_file *listed = &classic->inputs.program->listed;
  const struct symbol_table *table = symbol_file_cut_names (listed);
  if (table != &listed->table)
    notes_add (&classic->command->notes,
               "%s: GNU gprof's rules cut its names at the first blank; give "
               "--precise, or run nm without -C",
               classic->options->symbols_path);
  return table;
}

/* Whether the reports have no use for a line that the profile misses.  */
static bool
shows_only_profile (const struct classic *classic)
{
  const struct options *options = classic->options;
  return !options->page.lists_idle && !options->finds_static_calls
         && options->symspecs.count == 0
         && !(classic->reports
              & ~(unsigned)(CLASSIC_FLAT | CLASSIC_GRAPH | RAW_REPORTS));
}

/* -R merges functions on purpose, and -S leaves GNU no lines.  */
static void
check_gnu_view (void *context)
{
  const struct classic *classic = context;
  const struct options *options = classic->options;
  const struct gmon_inputs *inputs = &classic->inputs;
  if (options->no_notes || options->link_map_path || inputs->is_mismatched)
    return;
  struct misplacement_request request
      = { classic->view,
          &inputs->program->code,
          &inputs->profile,
          options->symbols_path ? GRAIN_FUNCTION : grain_of (options),
          classic->conserves,
          classic->reports & CLASSIC_GRAPH };
  note_gnu_errors (&request, options->demangling, &classic->command->notes);
}

static bool
charge_as_gnu (struct classic *classic)
{
  const struct options *options = classic->options;
  const struct gmon_inputs *inputs = &classic->inputs;
  bool conserves = classic->conserves
      = inputs->shift_count > 0 || !gnu_accepts_histograms (&inputs->profile);
  classic->view = gnu_view_new (&(struct gnu_view_request){
      inputs->program->image, inputs->program->debug, &inputs->profile,
      options->symbols_path ? gnu_cuts_listed_names (classic) : NULL,
      link_map_of (classic), options->symbol_rules, options->page.by_line,
      conserves, shows_only_profile (classic), options->jobs,
      gmon_inputs_hazard_search (&classic->inputs) });
  if (!classic->view)
    return error_set (
        &classic->command->error,
        "%s: has no symbols that GNU gprof takes for functions; try --precise",
        options->symbols_path ? options->symbols_path
                              : inputs->program->image->path);
  gmon_inputs_note_caveats (&classic->inputs, classic->command);
  struct costs_request request = select_nodes (classic);
  if (options->finds_static_calls
      && !gnu_finds_static_calls (inputs->program->image->machine))
    notes_add (
        &classic->command->notes,
        "%s: -c is not supported on this architecture without --precise",
        inputs->program->image->path);
  classic->costs
      = costs_new_gnu (&request, conserves, options->finds_static_calls,
                       (struct errand){ check_gnu_view, classic });
  return true;
}

static void
note_ignored_blocks (const struct profile *profile, struct notes *notes)
{
  for (size_t i = 0; i < profile->files.count; i++)
    if (profile->files.items[i].block_records > 0)
      {
        notes_add (notes,
                   "%s: its basic-block counts are ignored without --line",
                   profile->files.items[i].path);
        return;
      }
}

/* This needs no graph, and so is done beside it.  */
static void
sort_flat (void *context)
{
  struct classic *classic = context;
  if (classic->reports & CLASSIC_FLAT)
    classic->flat
        = table_order_flat (classic->costs, classic->options->page.lists_idle);
}

static bool
gnu_has_rules_for (const struct gmon_inputs *inputs,
                   const struct options *options)
{
  const struct image *image = inputs->program->image;
  return image->text && !inputs->profile.has_library_file
         && (!image->has_embedded_symbols || options->symbols_path);
}

static bool
analyse (struct classic *classic)
{
  const struct options *options = classic->options;
  struct gmon_inputs *inputs = &classic->inputs;
  bool is_precise = classic->is_precise
      = options->precise || !gnu_has_rules_for (inputs, options);
  enum debug_detail detail = is_precise ? DEBUG_LINES : DEBUG_SCOPES;
  if (!read_link_map (classic)
      || !gmon_inputs_match (inputs, needs_lines (classic) ? &detail : NULL,
                             classic->command))
    return false;
  if (options->page.by_line || (classic->reports & CLASSIC_ANNOTATED))
    note_no_lines (gmon_inputs_checks (inputs, classic->command),
                   inputs->is_mismatched);
  if (!options->page.by_line)
    note_ignored_blocks (&inputs->profile, &classic->command->notes);

  progress_enter (classic->command->progress, "mapping addresses");
  if (is_precise)
    charge_precisely (classic);
  else if (!charge_as_gnu (classic))
    return false;
  progress_enter (classic->command->progress, "propagating time");
  classic->graph = graph_new (classic->costs, options->jobs,
                              (struct errand){ sort_flat, classic });
  return true;
}

static bool
write_annotated (const struct classic *classic, struct page *page)
{
  struct command *command = classic->command;
  struct source_search search
      = source_finder_open (&classic->options->sources, &command->modules);
  bool ok = report_annotated (
      page,
      (struct annotated_sources){ &search, classic->inputs.program->image,
                                  classic->is_precise },
      &command->notes, &command->error);
  source_finder_close (&search);
  return ok;
}

static bool
write_analysed (const struct classic *classic, struct page *page)
{
  const struct options *options = classic->options;
  unsigned reports = classic->reports;
  bool has_graph = reports & CLASSIC_GRAPH;
  page_attach (page, classic->graph, options->demangling, options->jobs);
  report_tables (page, reports & CLASSIC_FLAT ? &classic->flat : NULL,
                 has_graph);
  if (reports & CLASSIC_COUNTS)
    report_counts (page);
  bool ok = !(reports & CLASSIC_ANNOTATED) || write_annotated (classic, page);
  if (reports & CLASSIC_FUNCTION_ORDER)
    report_function_order (page, has_graph);
  if (reports & CLASSIC_FILE_ORDER)
    report_file_order (page, &classic->link_map);
  page_detach (page);
  return ok;
}

static bool
write_reports (const struct classic *classic)
{
  struct writer out;
  struct page page = { .out = &out, .settings = classic->options->page };
  if ((classic->view
       && !overwrites_check_sources (classic->options, &classic->view->files,
                                     classic->inputs.program->path,
                                     &classic->command->error))
      || !command_open_output (classic->command, &out))
    return false;
  if (classic->reports & CLASSIC_FILE_INFO)
    report_file_info (&page, &classic->inputs.profile);
  return command_close_output (classic->command, &out,
                               !classic->graph
                                   || write_analysed (classic, &page));
}

static bool
check_sum_is_apart (const struct options *options, struct error *error)
{
  if (!options->output)
    return true;
  char *report = lrealpath (options->output), *sum = lrealpath (SUM_PATH),
       *simple = path_simplified (options->output);
  bool is_apart = strcmp (report, sum) != 0 && strcmp (simple, SUM_PATH) != 0;
  free (simple);
  free (sum);
  free (report);
  return is_apart
         || error_set (error, "%s: -s writes this file; give -o another",
                       options->output);
}

/* The sum keeps the addresses as they were read, and is written last, so that
   a run which fails can be repeated without counting twice.  */
bool
classic_reports_write (struct command *command)
{
  struct classic classic = { .command = command, .options = command->options };
  struct gmon_inputs *inputs = &classic.inputs;
  struct profile unshifted = { 0 };
  bool ok = gmon_inputs_open (inputs, &command->subject, command);
  classic.reports = choose_reports (command->options, &inputs->profile);
  bool sums = classic.reports & CLASSIC_SUM,
       analyses = classic.reports & ~(unsigned)RAW_REPORTS;
  if (ok && sums && analyses)
    profile_add (&unshifted, &inputs->profile);
  /* An analysis reads the symbols itself, but the sum is checked before it. */
  if (ok && (sums || !analyses))
    ok = image_read_symbols (inputs->program->image, &command->error);
  ok = ok
       && (!sums
           || (check_sum_is_apart (command->options, &command->error)
               && check_fit_for_sum (gmon_inputs_checks (inputs, command),
                                     command->options->asked == CLASSIC_SUM)))
       && (!analyses || (check_profile (&classic) && analyse (&classic)))
       && write_reports (&classic)
       && (!sums
           || profile_write (analyses ? &unshifted : &inputs->profile,
                             SUM_PATH, inputs->layout,
                             command->options->format, &command->error));
  profile_free (&unshifted);
  free (classic.flat.items);
  graph_free (classic.graph);
  costs_free (classic.costs);
  selection_free (classic.selection);
  view_free (classic.view);
  link_map_free (&classic.link_map);
  gmon_inputs_close (inputs);
  return ok;
}
