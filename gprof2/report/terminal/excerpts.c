/* Put source lines, their costs and their instructions in a table.  */

#include "gprof2/report/terminal/excerpts.h"

#include "lib/sort.h"

#define CONTEXT_LINES 2
#define MOST_DESTINATIONS 3

/* More than a wrapped line of the widest characters can show.  */
#define BYTES_PER_COLUMN 12

/* A function with more lines than this shows only those that matter.  */
#define SMALL_FUNCTION_LINES 30
/* With less of the whole, and less of its function, a line is a trifle.  */
#define LEAST_SHARE 0.001
#define LEAST_FUNCTION_SHARE 0.01

/* One file's part of a table.  */
struct passage
{
  struct excerpts *excerpts;
  struct table *table;
  uint32_t file;
  struct source_text *text;              /* NULL for code that has no line.  */
  const struct listing_line *next, *end; /* The costs still to be shown.  */
  size_t indentation;                    /* What is taken from each line.  */
};

static void
add_columns (struct table *table, const struct model *model)
{
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      const char *group = dimension_group (table->screen, model, d);
      table_add_column (table,
                        (struct column){ .title = "self", .group = group });
      table_add_column (
          table,
          (struct column){ .title = "share", .group = group, .spare = 3 });
      table_add_column (
          table,
          (struct column){ .title = model->dimensions[d].basis == BASIS_NONE
                                        ? "+inlined"
                                        : "total",
                           .group = group,
                           .spare = 1 });
    }
  table_add_column (table, (struct column){ .title = "calls", .spare = 2 });
  table_add_column (table, (struct column){ .title = "line" });
}

static void
add_cells (struct table *table, const struct model *model, struct amount self,
           struct amount total, uint64_t calls)
{
  struct screen *screen = table->screen;
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      const struct model_dimension *unit = &model->dimensions[d];
      bool has_self = self.of[d] > 0;
      table_add_cell (table,
                      has_self ? figure_cost (screen, unit, self.of[d]) : "");
      table_add_cell (table,
                      has_self ? figure_share (screen, self.of[d], unit->total)
                               : "");
      bool has_total = unit->basis == BASIS_NONE
                           ? total.of[d] >= self.of[d] + unit->per_sample / 2
                           : (has_self && total.of[d] > 0)
                                 || total.of[d] >= unit->per_sample / 2;
      table_add_cell (
          table, has_total ? figure_cost (screen, unit, total.of[d]) : "");
    }
  table_add_cell (table, figure_count (screen, calls));
}

static void
add_remark (struct table *table, const char *lead, const char *name)
{
  table_end_row (table, (struct row){ .lead = lead,
                                      .name = { name, "", name, NULL },
                                      .style = STYLE_FAINT,
                                      .is_footnote = true });
}

static const char *
name_text (const struct passage *passage, uint32_t name)
{
  const struct excerpts *excerpts = passage->excerpts;
  return screen_clean (
      excerpts->screen,
      labels_text (&excerpts->document->subject.labels, name));
}

static void
add_destinations (struct passage *passage, uint32_t line)
{
  const struct model *model = passage->excerpts->folding->model;
  const struct line_details *details = passage->excerpts->details;
  size_t count = details->destinations.count,
         first = line == 0 ? 0
                           : COUNT_UPTO (details->destinations.items, count,
                                         line - 1);
  for (size_t i = first; i < min_u64 (count, first + MOST_DESTINATIONS); i++)
    {
      const struct destination *to = &details->destinations.items[i];
      if (to->line != line || heat_style (model, to->total) == STYLE_PLAIN)
        return;
      if (to->is_inlined
          && folding_is_system (passage->excerpts->folding, passage->file))
        continue;
      add_remark (passage->table,
                  SCREEN_FORMAT (passage->table->screen, "|   `- %.0f%% %s ",
                                 100 * largest_share (model, to->total),
                                 to->is_inlined ? "inlined" : "in"),
                  name_text (passage, to->name));
    }
}

static void
add_instructions (struct passage *passage, uint32_t number)
{
  struct assembly *assembly = passage->excerpts->assembly;
  uint64_t place = id_pair (passage->file, number);
  for (size_t i = COUNT_UPTO (assembly->instructions.items,
                              assembly->instructions.count, place - 1);
       i < assembly->instructions.count
       && assembly->instructions.items[i].place == place;
       i++)
    {
      struct shown_instruction shown
          = assembly_show (assembly, passage->table->screen, i);
      enum style style = heat_style (assembly->folding->model, shown.self);
      add_cells (passage->table, assembly->folding->model, shown.self,
                 shown.total, shown.calls);
      table_end_row (
          passage->table,
          (struct row){ .lead = "|     ",
                        .name.text = shown.text,
                        .style = style == STYLE_PLAIN ? STYLE_FAINT : style });
    }
}

static const char *
line_text (struct passage *passage, uint32_t number)
{
  return passage->text ? screen_clean (
             passage->table->screen, source_text_line (passage->text, number))
                       : "(no line information)";
}

/* A line of the user's answers for the library code that it asked for.  */
static enum style
line_style (const struct passage *passage, const struct folded_line *line)
{
  const struct model *model = passage->excerpts->folding->model;
  struct amount cost = amount_new (model, &passage->table->screen->texts);
  amount_add (model, cost, line->self);
  amount_add (model, cost, line->library);
  return heat_style (model, cost);
}

static void
add_line (struct passage *passage, uint32_t number)
{
  const struct model *model = passage->excerpts->folding->model;
  while (passage->next < passage->end && passage->next->sum.line < number)
    passage->next++;
  bool has_costs
      = passage->next < passage->end && passage->next->sum.line == number;
  struct folded_line costs
      = has_costs ? passage->next->sum
                  : (struct folded_line){ .self = model->zero,
                                          .charged = model->zero,
                                          .library = model->zero,
                                          .total = model->zero };
  const char *text = line_text (passage, number);
  enum style style = line_style (passage, &costs);
  add_cells (passage->table, model, costs.self, costs.total, costs.calls);
  table_add_cell (passage->table,
                  figure_count (passage->table->screen, number));
  table_end_row (passage->table,
                 (struct row){ .lead = style == STYLE_PLAIN ? "| " : "> ",
                               .name.text = text
                                            + min_u64 (strspn (text, " "),
                                                       passage->indentation),
                               .style = style,
                               .wraps = has_costs });
  if (passage->excerpts->assembly)
    add_instructions (passage, number);
  if (has_costs && passage->next->copies == 1)
    add_destinations (passage, passage->next->hottest);
}

static struct passage
passage_of (struct excerpts *excerpts, struct table *table,
            const struct listing *listing, const struct listing_file *file)
{
  const struct listing_line *first = listing->lines.items + file->first_line;
  struct passage passage = { excerpts, table, file->file,
                             NULL,     first, first + file->line_count,
                             0 };
  if (file->file == NO_ID)
    return passage;
  const struct model *model = excerpts->folding->model;
  struct loaded_source *source = &excerpts->sources[file->file];
  if (!source->is_tried)
    source->is_missing = !source_text_open (
        &source->text, excerpts->document->settings->sources,
        string_pool_text (&model->files, file->file),
        model_image_of_file (model, file->file));
  source->is_tried = true;
  source->text.longest_line = BYTES_PER_COLUMN * excerpts->screen->width;
  passage.text = &source->text;
  return passage;
}

static void
add_file_title (struct passage *passage, bool is_first)
{
  struct screen *screen = passage->table->screen;
  if (!passage->text)
    return;
  const struct loaded_source *source
      = &passage->excerpts->sources[passage->file];
  if (!is_first)
    table_end_row (
        passage->table,
        (struct row){ .lead = "+ ",
                      .name.text = screen_path (
                          screen, passage->excerpts->folding, passage->file),
                      .style = STYLE_HEADING });
  if (source->is_missing || source->text.is_stale)
    table_end_row (
        passage->table,
        (struct row){ .name.text = source->text.is_refused
                                       ? "(source not shown)"
                                   : source->is_missing
                                       ? "(source not found)"
                                       : "(source is newer than the program)",
                      .style = STYLE_WARM });
}

/* A fast clock leaves a sample on nearly every line.  */
static bool
is_trifle (const struct folding *folding, const struct folded_line *line)
{
  const struct model *model = folding->model;
  struct amount whole = folding->functions.items[line->function].total;
  return largest_share (model, line->total) < fmin (
             LEAST_SHARE, LEAST_FUNCTION_SHARE * largest_share (model, whole));
}

/* Whether LINE is shown for its own sake.  Of a system header, only the lines
   that are hot themselves are: the user's line already shows their cost.  */
static bool
matters (const struct passage *passage, const struct folded_line *line,
         bool is_small)
{
  const struct folding *folding = passage->excerpts->folding;
  const struct model *model = folding->model;
  if (line->is_inlined && folding_is_system (folding, line->file))
    return heat_style (model, line->self) != STYLE_PLAIN
           || largest_share (model, line->charged) > 0
           || (passage->excerpts->assembly
               && largest_share (model, line->self) > 0);
  if (passage->excerpts->listed != ALL_CODE && is_trifle (folding, line))
    return is_small;
  for (unsigned d = 0; d < model->dimension_count; d++)
    if (line->self.of[d] > 0 || model->dimensions[d].samples == 0
        || line->total.of[d] >= model->dimensions[d].per_sample / 2)
      return true;
  return is_small;
}

/* Lines FIRST to LAST, moved left as far as they all can be.  */
static void
add_run (struct passage *passage, uint32_t first, uint32_t last)
{
  passage->indentation = SIZE_MAX;
  for (uint64_t number = first; number <= last; number++)
    {
      const char *text = line_text (passage, (uint32_t)number);
      size_t blanks = strspn (text, " ");
      if (text[blanks])
        passage->indentation = min_u64 (passage->indentation, blanks);
    }
  for (uint64_t number = first; number <= last; number++)
    add_line (passage, (uint32_t)number);
}

/* A run of lines to show, all in the text of the function NAME.  */
struct run_of_lines
{
  uint32_t first, last, name;
  const struct listing_line *costs; /* The first among them.  */
};

typedef VECTOR (struct run_of_lines) line_runs;

/* Add the RUN around line NUMBER.  Of two that touch, make one; but if they
   are in different functions, share the lines between.  */
static void
join_run (line_runs *runs, struct run_of_lines run, uint32_t number)
{
  struct run_of_lines none = { .name = NO_ID },
                      *last = runs->count > 0 ? &VECTOR_LAST (runs) : &none;
  if (last->name == run.name
      && run.first <= (uint64_t)last->last + 1 + (run.first < number))
    {
      last->last = run.last;
      return;
    }
  if (number > 0 && run.first <= last->last)
    {
      last->last = (uint32_t)min_u64 (last->last, number - 1);
      run.first = last->last + 1;
    }
  VECTOR_APPEND (runs, run);
}

/* A brace in the first column is taken to end a function.  */
static bool
ends_function (struct source_text *text, uint32_t number)
{
  return source_text_line (text, number)[0] == '}';
}

/* Widen RUN, which is one line, by a few of the same function.  */
static void
add_context (struct run_of_lines *run, struct source_text *text)
{
  for (int i = 0; i < CONTEXT_LINES; i++)
    {
      if (run->first > 1 && !ends_function (text, run->first - 1))
        run->first--;
      if (run->last < text->lines.count && !ends_function (text, run->last))
        run->last++;
    }
}

static line_runs
find_runs (const struct passage *passage, bool is_small)
{
  const struct excerpts *excerpts = passage->excerpts;
  uint64_t length = passage->text ? passage->text->lines.count : 0;
  bool is_system = folding_is_system (excerpts->folding, passage->file);
  line_runs runs = { 0 };
  for (const struct listing_line *at = passage->next; at < passage->end; at++)
    {
      uint32_t number = at->sum.line;
      struct run_of_lines run
          = { number, number, excerpts->details->names[at->hottest], at };
      if (number > 0 && number <= length && !(is_system && at->sum.is_inlined))
        add_context (&run, passage->text);
      if (matters (passage, &at->sum, is_small))
        join_run (&runs, run, number);
    }
  return runs;
}

/* The function's own text comes first, and what stands above it last.  */
static size_t
first_run (const line_runs *runs, uint32_t name)
{
  for (size_t i = 0; i < runs->count; i++)
    if (runs->items[i].name == name)
      return i;
  return 0;
}

/* A lambda in a library's function goes by the name that this has for it.  */
static const char *
run_title (const struct passage *passage, struct run_of_lines run)
{
  const struct excerpts *excerpts = passage->excerpts;
  return run.costs->sum.guest == run.name
             ? shown_name_of_line (excerpts->screen,
                                   &excerpts->document->subject,
                                   excerpts->folding, run.costs->hottest)
                   .text
             : name_text (passage, run.name);
}

static void
add_passage (struct excerpts *excerpts, struct table *table,
             const struct listing *listing, const struct listing_file *file,
             const struct folded_function *function)
{
  struct passage passage = passage_of (excerpts, table, listing, file);
  line_runs runs
      = find_runs (&passage, listing->lines.count <= SMALL_FUNCTION_LINES);
  const struct listing_line *costs = passage.next;
  uint32_t name = function->name;
  size_t start = first_run (&runs, name);
  if (runs.count > 0)
    add_file_title (&passage, file->file == function->file);
  for (size_t i = 0; i < runs.count; i++)
    {
      struct run_of_lines run = runs.items[(start + i) % runs.count];
      if (start + i == runs.count)
        passage.next = costs;
      if (run.name != name)
        add_remark (table, run.name == function->name ? ": " : ": inlined ",
                    run_title (&passage, run));
      else if (i > 0 && passage.text && passage.text->lines.count > 0)
        add_remark (table, ":", "");
      name = run.name;
      add_run (&passage, run.first, run.last);
    }
  free (runs.items);
}

/* One row for all the lines of LISTING that are a library's.  */
static void
add_library_row (struct excerpts *excerpts, struct table *table,
                 const struct listing *listing)
{
  const struct model *model = excerpts->folding->model;
  struct amount self = amount_new (model, &table->screen->texts);
  for (size_t i = 0; i < listing->lines.count; i++)
    if (folding_is_system (excerpts->folding,
                           listing->lines.items[i].sum.file))
      amount_add (model, self, listing->lines.items[i].sum.self);
  if (largest_share (model, self) == 0)
    return;
  add_cells (table, model, self, model->zero, 0);
  table_end_row (table, (struct row){ .lead = "+ ",
                                      .name.text = "library code",
                                      .style = STYLE_FAINT });
}

void
excerpts_write_function (struct excerpts *excerpts,
                         const struct listing *listing, uint32_t function)
{
  const struct folding *folding = excerpts->folding;
  const struct folded_function *folded = &folding->functions.items[function];
  struct table table = { .screen = excerpts->screen };
  add_columns (&table, folding->model);
  for (int is_own = 1; is_own >= 0; is_own--)
    for (size_t i = 0; i < listing->files.count; i++)
      {
        const struct listing_file *file = &listing->files.items[i];
        if ((file->file == folded->file) == is_own
            && !(excerpts->listed == USERS_CODE
                 && folding_is_system (folding, file->file)))
          add_passage (excerpts, &table, listing, file, folded);
      }
  if (excerpts->listed == USERS_CODE)
    add_library_row (excerpts, &table, listing);
  table_finish (&table, "");
}

void
excerpts_write_file (struct excerpts *excerpts, const struct listing *listing,
                     const struct listing_file *file)
{
  struct table table = { .screen = excerpts->screen };
  struct passage passage = passage_of (excerpts, &table, listing, file);
  size_t length = passage.text ? passage.text->lines.count : 0;
  add_columns (&table, excerpts->folding->model);
  add_file_title (&passage, true);
  for (size_t number = 1; number <= length; number++)
    add_line (&passage, (uint32_t)number);
  for (const struct listing_line *at = passage.next; at < passage.end; at++)
    if (at->sum.line > length || !passage.text)
      add_line (&passage, at->sum.line);
  table_finish (&table, "");
}

static void
note_sources (struct excerpts *excerpts, const id_vector *files,
              const char *complaint)
{
  struct screen *screen = excerpts->screen;
  if (files->count == 0)
    return;
  notes_add (
      excerpts->document->notes, "%s%s: %s",
      screen_clean (screen, folding_path (excerpts->folding, files->items[0])),
      files->count > 1
          ? SCREEN_FORMAT (screen, " and %zu more", files->count - 1)
          : "",
      complaint);
}

void
excerpts_close (struct excerpts *excerpts)
{
  id_vector missing = { 0 }, stale = { 0 };
  for (uint32_t id = 0; id < excerpts->folding->model->files.entries.count;
       id++)
    {
      struct loaded_source *source = &excerpts->sources[id];
      if (source->is_missing && !source->text.is_refused)
        VECTOR_APPEND (&missing, id);
      if (source->text.is_stale)
        VECTOR_APPEND (&stale, id);
      source_text_close (&source->text);
    }
  note_sources (excerpts, &missing,
                "source not found; give -I DIRECTORY or --source-map=OLD=NEW");
  note_sources (excerpts, &stale,
                "is newer than the program, so costs may stand beside the "
                "wrong lines");
  free (missing.items);
  free (stale.items);
  free (excerpts->sources);
}
