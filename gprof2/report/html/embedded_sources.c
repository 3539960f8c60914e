/* Choose and write excerpts.  Whole files would not do: one alone can be too
   large to mail.  */

#include "gprof2/report/html/embedded_sources.h"

#include "gprof2/analysis/outline.h"
#include "gprof2/text/source_text.h"
#include "lib/id_lists.h"
#include "lib/sort.h"
#include "lib/text.h"

#define CONTEXT_LINES 3
/* How far a function's heading may start before its first instruction.  */
#define HEADING_LINES 8
/* Code that is further below the rest of a function was written elsewhere. */
#define LONGEST_GAP 200
#define LONGEST_LINE 500

struct excerpt
{
  uint64_t first, last;
};

typedef VECTOR (struct excerpt) excerpt_vector;

/* What is to be shown of each file.  */
struct demand
{
  struct page_tables *tables;
  struct id_lists functions, lines;
  struct id_lists old_lines; /* Those that only an older build has.  */
};

/* The last line of the folded function ID that has code, whether it ran or
   not.  */
static uint32_t
last_coded_line (const struct folding *folding, uint32_t id)
{
  outline lines = outline_of (folding, id);
  uint64_t last = folding->functions.items[id].line;
  for (size_t i = 0;
       i < lines.count && lines.items[i].number <= last + LONGEST_GAP; i++)
    last = max_u64 (last, lines.items[i].number);
  free (lines.items);
  return (uint32_t)last;
}

static bool
may_be_heading (const char *line)
{
  line += strspn (line, " \t");
  return *line && *line != '}' && line[strlen (line) - 1] != '}';
}

/* The code of a function may include that of a later one, which it inlined.
   So past its own lines, a brace in the first column ends it.  */
static void
find_text (struct page_tables *tables, uint32_t id, struct source_text *text)
{
  struct page_function *function = &tables->functions.items[id];
  if (function->line > text->lines.count)
    return;
  function->first = function->line;
  while (function->line - function->first < HEADING_LINES
         && may_be_heading (source_text_line (text, function->first - 1)))
    function->first--;
  uint32_t coded = function->line, own = function->line;
  if (!function->is_gone)
    {
      coded = last_coded_line (tables->folding, id);
      own = folding_last_own_line (tables->folding, id, coded);
    }
  function->last = (uint32_t)min_u64 (coded, text->lines.count);
  uint64_t reach
      = min_u64 ((uint64_t)coded + CONTEXT_LINES, text->lines.count);
  for (uint32_t number = own; number <= reach; number++)
    {
      struct bytes line = text->lines.items[number - 1];
      if (line.size > 0 && line.data[0] == '}')
        {
          function->last = number;
          break;
        }
    }
}

static void
add_line (excerpt_vector *excerpts, uint32_t number)
{
  VECTOR_APPEND (
      excerpts,
      (struct excerpt){ number > CONTEXT_LINES ? number - CONTEXT_LINES : 1,
                        (uint64_t)number + CONTEXT_LINES });
}

/* Sort EXCERPTS, and join those that touch.  */
static void
join_excerpts (excerpt_vector *excerpts)
{
  size_t kept = 0;
  SORT_KEYED (excerpts);
  for (size_t i = 0; i < excerpts->count; i++)
    {
      struct excerpt next = excerpts->items[i];
      struct excerpt *last = kept > 0 ? &excerpts->items[kept - 1] : NULL;
      if (last && next.first <= last->last + 1)
        last->last = max_u64 (last->last, next.last);
      else
        excerpts->items[kept++] = next;
    }
  excerpts->count = kept;
}

static excerpt_vector
choose_excerpts (const struct demand *demand, uint32_t file,
                 struct source_text *text)
{
  struct page_tables *tables = demand->tables;
  excerpt_vector excerpts = { 0 };
  struct id_list list = id_lists_at (demand->functions, file);
  for (uint32_t i = 0; i < list.count; i++)
    {
      const struct page_function *function
          = &tables->functions.items[list.ids[i]];
      find_text (tables, list.ids[i], text);
      if (function->first > 0)
        VECTOR_APPEND (&excerpts,
                       (struct excerpt){ function->first, function->last });
    }
  list = id_lists_at (demand->lines, file);
  for (uint32_t i = 0; i < list.count; i++)
    {
      const struct page_line *line = &tables->lines.items[list.ids[i]];
      const struct page_function *function
          = &tables->functions.items[line->function];
      if (function->file != file || line->line < function->first
          || line->line > function->last)
        add_line (&excerpts, line->line);
    }
  list = id_lists_at (demand->old_lines, file);
  for (uint32_t i = 0; i < list.count; i++)
    add_line (&excerpts, tables->lines.items[list.ids[i]].old_line);
  join_excerpts (&excerpts);
  return excerpts;
}

static void
write_line (struct json *json, const char *text)
{
  int length = (int)text_cut_length (bytes_of_text (text), LONGEST_LINE);
  if (!text[length])
    {
      json_text (json, NULL, text);
      return;
    }
  char *start = text_format ("%.*s...", length, text);
  json_text (json, NULL, start);
  free (start);
}

static void
write_excerpt (struct json *json, struct source_text *text,
               struct excerpt excerpt)
{
  if (excerpt.first > text->lines.count)
    return;
  json_open (json, NULL, '{');
  json_count (json, "first", excerpt.first);
  json_open (json, "lines", '[');
  for (uint64_t number = excerpt.first;
       number <= min_u64 (excerpt.last, text->lines.count); number++)
    write_line (json, source_text_line (text, (uint32_t)number));
  json_close (json, ']');
  json_close (json, '}');
}

static void
write_file (struct json *json, const struct demand *demand, uint32_t id,
            const struct source_search *search)
{
  const struct page_file *file = &demand->tables->files.items[id];
  struct source_text text = { 0 };
  excerpt_vector excerpts = { 0 };
  const char *state = NULL;
  if (id_lists_at (demand->functions, id).count > 0
      || id_lists_at (demand->lines, id).count > 0
      || id_lists_at (demand->old_lines, id).count > 0)
    {
      if (source_text_open (&text, search, file->compiled, file->image))
        excerpts = choose_excerpts (demand, id, &text);
      else
        state = "missing";
    }
  json_open (json, NULL, '{');
  json_text (json, "path", file->path);
  json_bool (json, "is_system", file->is_system);
  json_text (json, "state", text.is_stale ? "stale" : state);
  json_open (json, "excerpts", '[');
  for (size_t i = 0; i < excerpts.count; i++)
    write_excerpt (json, &text, excerpts.items[i]);
  json_close (json, ']');
  json_close (json, '}');
  source_text_close (&text);
  free (excerpts.items);
}

static struct demand
demand_of (struct page_tables *tables)
{
  struct demand demand = { .tables = tables };
  size_t files = tables->files.count, functions = tables->functions.count,
         lines = tables->lines.count;
  uint32_t *groups = ids_new (max_u64 (functions, lines));
  for (size_t id = 0; id < functions; id++)
    if (tables->functions.items[id].holder == NO_ID)
      groups[id] = tables->functions.items[id].file;
  demand.functions = id_lists_new (groups, NULL, functions, files);
  for (size_t id = 0; id < lines; id++)
    groups[id] = tables->lines.items[id].file;
  demand.lines = id_lists_new (groups, NULL, lines, files);
  for (size_t id = 0; id < lines; id++)
    groups[id] = tables->lines.items[id].old_file;
  demand.old_lines = id_lists_new (groups, NULL, lines, files);
  free (groups);
  return demand;
}

void
embedded_sources_write (struct json *json, struct page_tables *tables,
                        const struct source_search *search)
{
  struct demand demand = demand_of (tables);
  json_count (json, "context_lines", CONTEXT_LINES);
  json_open (json, "files", '[');
  for (uint32_t id = 0; id < tables->files.count; id++)
    write_file (json, &demand, id, search);
  json_close (json, ']');
  id_lists_free (demand.functions);
  id_lists_free (demand.lines);
  id_lists_free (demand.old_lines);
}
