/* Choose and write excerpts.  Whole files would not do: one alone can be too
   large to mail.  */

#include "gprof2/report/html/embedded_sources.h"

#include "gprof2/analysis/heat.h"
#include "gprof2/text/source_text.h"
#include "lib/sort.h"
#include "lib/text.h"

#define CONTEXT_LINES 3
/* How far a function's heading may start before its first instruction.  */
#define HEADING_LINES 8
/* Lines of one function that are further apart are not joined.  */
#define LONGEST_GAP 200
#define LONGEST_LINE 500

struct excerpt
{
  uint64_t key; /* The file and FIRST.  */
  uint32_t file;
  uint64_t first, last;
};

typedef VECTOR (struct excerpt) excerpt_vector;

static void
add_excerpt (excerpt_vector *excerpts, uint32_t file, uint32_t from,
             uint32_t to, uint32_t lead)
{
  uint32_t first = from > lead ? from - lead : 1;
  if (file != NO_ID)
    VECTOR_APPEND (excerpts,
                   (struct excerpt){ id_pair (file, first), file, first,
                                     (uint64_t)to + CONTEXT_LINES });
}

static void
add_function (excerpt_vector *excerpts, const struct folding *folding,
              const struct folded_function *function)
{
  uint32_t previous = function->line;
  add_excerpt (excerpts, function->file, previous, previous, HEADING_LINES);
  for (uint32_t i = 0; i < function->line_count; i++)
    {
      const struct folded_line *line
          = &folding->lines.items[function->first_line + i];
      bool is_own = !line->is_inlined && line->file == function->file;
      bool joins = is_own && line->line >= previous
                   && line->line - previous <= LONGEST_GAP;
      if (!line->is_inlined || largest_share (folding->model, line->total) > 0)
        add_excerpt (excerpts, line->file, joins ? previous : line->line,
                     line->line, CONTEXT_LINES);
      if (is_own && line->line > previous)
        previous = line->line;
    }
}

/* By file and line, and with no two that touch.  */
static excerpt_vector
choose_excerpts (const struct folding *folding)
{
  excerpt_vector excerpts = { 0 };
  size_t kept = 0;
  for (size_t i = 0; i < folding->functions.count; i++)
    if (largest_share (folding->model, folding->functions.items[i].total) > 0)
      add_function (&excerpts, folding, &folding->functions.items[i]);
  SORT_KEYED (&excerpts);
  for (size_t i = 0; i < excerpts.count; i++)
    {
      struct excerpt next = excerpts.items[i];
      struct excerpt *last = kept > 0 ? &excerpts.items[kept - 1] : NULL;
      if (last && last->file == next.file && next.first <= last->last + 1)
        last->last = max_u64 (last->last, next.last);
      else
        excerpts.items[kept++] = next;
    }
  excerpts.count = kept;
  return excerpts;
}

static void
write_line (struct json *json, const char *text)
{
  if (strnlen (text, LONGEST_LINE + 1) <= LONGEST_LINE)
    {
      json_text (json, NULL, text);
      return;
    }
  int length = LONGEST_LINE;
  while ((text[length] & 0xc0) == 0x80)
    length--;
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

void
embedded_sources_write (struct json *json, const struct folding *folding,
                        const struct source_search *search)
{
  const struct string_pool *files = &folding->model->files;
  excerpt_vector excerpts = choose_excerpts (folding);
  size_t next = 0;
  json_count (json, "context_lines", CONTEXT_LINES);
  json_count (json, "heading_lines", HEADING_LINES);
  json_count (json, "longest_gap", LONGEST_GAP);
  json_open (json, "files", '[');
  for (uint32_t file = 0; file < files->entries.count; file++)
    {
      struct source_text text = { 0 };
      bool is_wanted
          = next < excerpts.count && excerpts.items[next].file == file;
      bool is_missing = is_wanted
                        && !source_text_open (
                            &text, search, string_pool_text (files, file),
                            model_image_of_file (folding->model, file));
      json_open (json, NULL, '{');
      json_text (json, "path",
                 string_pool_text (&folding->paths, folding->path_of[file]));
      json_text (json, "state",
                 is_missing      ? "missing"
                 : text.is_stale ? "stale"
                                 : NULL);
      json_open (json, "excerpts", '[');
      for (; next < excerpts.count && excerpts.items[next].file == file;
           next++)
        write_excerpt (json, &text, excerpts.items[next]);
      json_close (json, ']');
      json_close (json, '}');
      source_text_close (&text);
    }
  json_close (json, ']');
  free (excerpts.items);
}
