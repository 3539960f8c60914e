/* --report=source: the hottest functions, or whole files, line by line.  */

#include "gprof2/analysis/summary.h"
#include "gprof2/report/captions.h"
#include "gprof2/report/terminal/chosen_lines.h"
#include "gprof2/report/terminal/excerpts.h"
#include "gprof2/report/terminal/function_tables.h"
#include "lib/sort.h"

#define USUAL_FUNCTIONS 20
#define OPENING_LINES 5
#define UNLISTED_ROWS 15

struct source_page
{
  struct screen screen;
  struct excerpts excerpts;
  struct chosen_lines choice;
  id_vector functions; /* The chosen ones, in the order of the report.  */
  /* By function: the self cost of its chosen lines; and that of the user's
     among them, with the library code that they asked for.  */
  struct amounts heat, asked;
};

static uint64_t
self_key (const void *context, uint32_t id)
{
  const struct source_page *page = context;
  return heat_key (page->excerpts.folding->model, amounts_at (page->heat, id));
}

/* A trifle does not put a function ahead of those that matter.  */
static uint64_t
asked_key (const void *context, uint32_t id)
{
  const struct source_page *page = context;
  const struct model *model = page->excerpts.folding->model;
  struct amount asked = amounts_at (page->asked, id);
  return heat_key (
      model, heat_style (model, asked) == STYLE_PLAIN ? model->zero : asked);
}

static uint64_t
total_key (const void *context, uint32_t id)
{
  const struct folding *folding = context;
  return heat_key (folding->model, folding->functions.items[id].total);
}

static void
weigh_functions (struct source_page *page)
{
  const struct folding *folding = page->excerpts.folding;
  page->heat = amounts_new (&page->screen.texts, folding->functions.count,
                            folding->model->dimension_count);
  page->asked = amounts_new (&page->screen.texts, folding->functions.count,
                             folding->model->dimension_count);
  for (size_t i = 0; i < folding->lines.count; i++)
    {
      const struct folded_line *line = &folding->lines.items[i];
      if (!page->choice.lines[i])
        continue;
      amounts_add (page->heat, line->function, line->self, 1);
      amounts_add (page->asked, line->function, line->library, 1);
      if (folding_is_users (folding, line->file))
        amounts_add (page->asked, line->function, line->self, 1);
    }
}

static void
rank_functions (struct source_page *page)
{
  const struct folding *folding = page->excerpts.folding;
  weigh_functions (page);
  for (uint32_t id = 0; id < folding->functions.count; id++)
    {
      const struct folded_function *function = &folding->functions.items[id];
      if (page->choice.functions[id]
          && (page->choice.is_explicit
              || largest_share (folding->model, function->self) > 0
              || (function->line_count > 0 && function->kind == FUNCTION_OWN)))
        VECTOR_APPEND (&page->functions, id);
    }
  sort_ids_by_key (page->functions.items, page->functions.count, total_key,
                   folding);
  sort_ids_by_key (page->functions.items, page->functions.count, self_key,
                   page);
  sort_ids_by_key (page->functions.items, page->functions.count, asked_key,
                   page);
}

/* Which functions are listed line by line.  A library's text is seldom at
   hand, and its inlined lines are fragments; but they can be asked for.  */
static enum listed_code
choose_listed_code (const struct source_page *page)
{
  const struct folding *folding = page->excerpts.folding;
  if (page->choice.is_explicit || page->excerpts.assembly)
    return ALL_CODE;
  for (size_t i = 0; i < page->functions.count; i++)
    if (folding->functions.items[page->functions.items[i]].has_users_code)
      return USERS_CODE;
  return CODE_WITH_LINES;
}

/* Take from PAGE's functions those that are not listed, and return the ones
   that have a cost, the hottest first.  */
static id_vector
set_aside (struct source_page *page)
{
  const struct folding *folding = page->excerpts.folding;
  enum listed_code listed = page->excerpts.listed;
  id_vector aside = { 0 };
  size_t kept = 0;
  for (size_t i = 0; i < page->functions.count; i++)
    {
      uint32_t id = page->functions.items[i];
      const struct folded_function *function = &folding->functions.items[id];
      if (listed == ALL_CODE || function->has_users_code
          || (listed == CODE_WITH_LINES && function->file != NO_ID))
        page->functions.items[kept++] = id;
      else if (largest_share (folding->model, amounts_at (page->heat, id)) > 0)
        VECTOR_APPEND (&aside, id);
    }
  page->functions.count = kept;
  return aside;
}

/* List the chosen lines of the COUNT FUNCTIONS.  */
static void
list_lines (const struct source_page *page, const uint32_t *functions,
            size_t count, struct listing *listing)
{
  const struct folding *folding = page->excerpts.folding;
  id_vector lines = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      const struct folded_function *function
          = &folding->functions.items[functions[i]];
      for (uint32_t j = 0; j < function->line_count; j++)
        if (page->choice.lines[function->first_line + j])
          VECTOR_APPEND (&lines, function->first_line + j);
    }
  listing_build (listing, folding, lines.items, lines.count);
  if (page->excerpts.document->settings->all_lines)
    listing_find_totals (listing, folding, lines.items, lines.count);
  free (lines.items);
}

/* Such as "0.50 seconds (25.0%)".  */
static const char *
amount_text (struct screen *screen, const struct model *model,
             struct amount cost)
{
  const char *text = "";
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      const struct model_dimension *dimension = &model->dimensions[d];
      text = SCREEN_FORMAT (
          screen, "%s%s%s %s (%s)", text, d ? " and " : "",
          figure_cost (screen, dimension, cost.of[d]),
          dimension_name (screen, dimension),
          figure_share (screen, cost.of[d], dimension->total));
    }
  return text;
}

/* Such as ", total 1.00 (50.0%)", in the dimensions that have totals.  */
static const char *
total_text (struct screen *screen, const struct model *model,
            struct amount total)
{
  const char *text = "";
  for (unsigned d = 0; d < model->dimension_count; d++)
    {
      const struct model_dimension *dimension = &model->dimensions[d];
      if (dimension->basis != BASIS_NONE)
        text = SCREEN_FORMAT (
            screen, "%s%s %s (%s)", text, *text ? " and" : ", total",
            figure_cost (screen, dimension, total.of[d]),
            figure_share (screen, total.of[d], dimension->total));
    }
  return text;
}

/* Such as "main.c:3: ", or the object of a function that has no line.  */
static const char *
origin_text (struct screen *screen, const struct folding *folding,
             const struct folded_function *function)
{
  const struct model *model = folding->model;
  const char *place
      = function->file == NO_ID
            ? ""
            : SCREEN_FORMAT (screen, "%s: ",
                             screen_place (screen, folding, function->file,
                                           function->line));
  return function->module == model->main_module
                 || function->kind == FUNCTION_UNKNOWN
             ? place
             : SCREEN_FORMAT (
                 screen, "%s%s %s",
                 model->modules.items[function->module].module->name,
                 *place ? "," : ":", place);
}

static void
write_function (struct source_page *page, uint32_t id, const char *name)
{
  struct screen *screen = &page->screen;
  const struct folding *folding = page->excerpts.folding;
  const struct folded_function *function = &folding->functions.items[id];
  screen_heading (screen, SCREEN_FORMAT (screen, "== %s", name));
  screen_paragraph (
      screen, STYLE_PLAIN,
      SCREEN_FORMAT (
          screen, "%sself %s%s%s%s", origin_text (screen, folding, function),
          amount_text (screen, folding->model, function->self),
          total_text (screen, folding->model, function->total),
          function->calls ? ", " : "",
          function->calls ? figure_counted (screen, function->calls, "call")
                          : ""));
  struct listing listing;
  list_lines (page, &id, 1, &listing);
  if (page->excerpts.assembly)
    assembly_load (page->excerpts.assembly, &id, 1);
  if (page->excerpts.assembly || function->file != NO_ID)
    excerpts_write_function (&page->excerpts, &listing, id);
  listing_free (&listing);
}

static void
write_functions (struct source_page *page, size_t limit)
{
  struct screen *screen = &page->screen;
  const struct folding *folding = page->excerpts.folding;
  size_t count = min_u64 (limit, page->functions.count);
  struct shown_name *names = XNEWVEC (struct shown_name, count);
  for (size_t i = 0; i < count; i++)
    names[i] = shown_name_of (screen, &page->excerpts.document->subject,
                              folding, page->functions.items[i]);
  names_fit (screen, names, count, screen->width - strlen ("== "));
  for (size_t i = 0; i < count; i++)
    write_function (page, page->functions.items[i], names[i].text);
  free (names);
  if (count == page->functions.count)
    return;
  struct amount rest = amount_new (folding->model, &screen->texts);
  for (size_t i = count; i < page->functions.count; i++)
    amount_add (folding->model, rest,
                amounts_at (page->heat, page->functions.items[i]));
  write_char (screen->out, '\n');
  screen_paragraph (
      screen, STYLE_FAINT,
      SCREEN_FORMAT (
          screen, "Not shown: %s with %s; -t N shows more, and -pNAME one.",
          figure_counted (screen, page->functions.count - count, "function"),
          amount_text (screen, folding->model, rest)));
}

/* The user's own lines come first.  */
static void
write_opening (struct ranking ranking)
{
  bool has_fragments = has_library_fragments (ranking, OPENING_LINES);
  if (!has_fragments)
    write_hot_lines (ranking, OPENING_LINES);
  write_library_lines (ranking);
  if (has_fragments)
    write_hot_lines (ranking, OPENING_LINES);
}

static void
write_files (struct source_page *page, const struct listing *listing,
             size_t limit)
{
  struct screen *screen = &page->screen;
  const struct folding *folding = page->excerpts.folding;
  if (page->excerpts.assembly)
    assembly_load (page->excerpts.assembly, page->functions.items,
                   page->functions.count);
  for (size_t i = 0; i < min_u64 (limit, listing->files.count); i++)
    {
      const struct listing_file *file = &listing->files.items[i];
      write_char (screen->out, '\n');
      screen_paragraph (
          screen, STYLE_HEADING,
          SCREEN_FORMAT (screen, "== %s: %s",
                         file->file == NO_ID
                             ? "No source"
                             : screen_path (screen, folding, file->file),
                         amount_text (screen, folding->model, file->charged)));
      excerpts_write_file (&page->excerpts, listing, file);
    }
}

static void
write_page (struct source_page *page)
{
  const struct document *document = page->excerpts.document;
  const struct report_settings *settings = document->settings;
  struct screen *screen = &page->screen;
  struct listing listing;
  size_t limit = settings->table_length >= 0 ? (size_t)settings->table_length
                 : page->choice.is_explicit || settings->all_lines
                     ? SIZE_MAX
                     : USUAL_FUNCTIONS;
  rank_functions (page);
  list_lines (page, page->functions.items, page->functions.count, &listing);
  screen_paragraph (screen, STYLE_HEADING,
                    figure_totals (screen, document->subject.model));
  screen_paragraph (
      screen, STYLE_FAINT,
      caption_of_totals (document->subject.model, &screen->texts));
  struct ranking ranking
      = { screen, &document->subject, page->excerpts.folding, &listing };
  write_opening (ranking);
  page->excerpts.listed = choose_listed_code (page);
  if (settings->all_lines)
    write_files (page, &listing, limit);
  else
    {
      id_vector others = set_aside (page);
      write_functions (page, limit);
      write_by_self (
          ranking, &others, UNLISTED_ROWS,
          page->excerpts.listed == USERS_CODE
              ? "Functions of libraries, or without lines; -pNAME lists one"
              : "Functions with no debug data; --asm lists instructions");
      free (others.items);
    }
  listing_free (&listing);
  free (page->functions.items);
}

bool
source_report_write (struct document *document)
{
  const struct report_settings *settings = document->settings;
  struct folding *folding = folding_new (document->subject.model);
  struct assembly assembly = { 0 };
  bool ok = !settings->shows_assembly
            || assembly_open (&assembly, document, folding);
  if (ok)
    {
      struct line_details details;
      struct source_page page = { 0 };
      line_details_build (&details, folding);
      chosen_lines_make (&page.choice, document, folding, &details);
      screen_open (&page.screen, document, WIDE_SCREEN);
      page.excerpts = (struct excerpts){
        .screen = &page.screen,
        .document = document,
        .folding = folding,
        .details = &details,
        .assembly = settings->shows_assembly ? &assembly : NULL,
        .sources
        = XCNEWVEC (struct loaded_source, folding->model->files.entries.count)
      };
      write_page (&page);
      excerpts_close (&page.excerpts);
      screen_close (&page.screen);
      chosen_lines_free (&page.choice);
      line_details_free (&details);
    }
  assembly_close (&assembly);
  folding_free (folding);
  return ok;
}
