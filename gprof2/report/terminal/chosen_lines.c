/* Match symspecs against folded functions and their lines.  These symspecs
   go beyond GNU's: a file may have directories, and a function a scope.  */

#include "gprof2/report/terminal/chosen_lines.h"

#include "gprof2/program/clones.h"
#include "gprof2/text/plain_names.h"

struct chooser
{
  const struct document *document;
  const struct folding *folding;
  const struct line_details *details;
  struct arena strings;
  const char **plain_names; /* By name; NULL until it is needed.  */
};

/* A colon splits only if it stands alone.  A word alone is tried both as a
   file and as a function, since foo.part.0 could be either.  */
static struct pattern
parse (const char *text, struct arena *strings, bool *is_either)
{
  const char *colon = strchr (text, ':');
  while (colon && colon[1] == ':')
    colon = strchr (colon + 2, ':');
  const char *rest = colon ? colon + 1 : text;
  bool is_number = *rest && !rest[strspn (rest, "0123456789")];
  struct pattern pattern
      = { .line = is_number ? (uint32_t)strtoul (rest, NULL, 10) : 0 };
  if (*rest && !is_number)
    pattern.function = arena_text (strings, rest, origin_length (rest));
  *is_either = !colon && pattern.function;
  if (*is_either || (colon && colon > text))
    {
      char *file = path_simplified (arena_text (
          strings, text, colon ? (size_t)(colon - text) : strlen (text)));
      pattern.file = arena_text (strings, file, strlen (file));
      free (file);
    }
  return pattern;
}

/* Whether TEXT is TAIL, or ends with SEPARATOR and TAIL.  */
static bool
ends_with_part (const char *text, char separator, const char *tail)
{
  size_t length = strlen (text), part = strlen (tail);
  return length >= part && strcmp (text + length - part, tail) == 0
         && (length == part || text[length - part - 1] == separator);
}

static bool
is_called (struct chooser *chooser, uint32_t name, const char *wanted)
{
  const struct labels *labels = &chooser->document->subject.labels;
  const char *raw = string_pool_text (labels->names, name);
  if (!chooser->plain_names[name])
    {
      char *demangled = image_demangle (labels->image, raw, 0);
      chooser->plain_names[name]
          = demangled ? name_plain (&chooser->strings, demangled) : raw;
      free (demangled);
    }
  return strcmp (raw, wanted) == 0
         || ends_with_part (chooser->plain_names[name], ':', wanted)
         || (strchr (wanted, '(')
             && strcmp (labels_text (labels, name), wanted) == 0);
}

static bool
matches (struct chooser *chooser, struct pattern pattern, bool is_either,
         uint32_t name, uint32_t file)
{
  bool has_file = !pattern.file
                  || ends_with_part (folding_path (chooser->folding, file),
                                     '/', pattern.file);
  if (has_file == is_either)
    return has_file;
  return !pattern.function || is_called (chooser, name, pattern.function);
}

/* Whether NUMBER is between the first and last known lines of FUNCTION.  */
static bool
spans (const struct folding *folding, const struct folded_function *function,
       uint32_t number)
{
  uint32_t last = function->line;
  for (uint32_t i = 0; i < function->line_count; i++)
    {
      const struct folded_line *line
          = &folding->lines.items[function->first_line + i];
      if (line->file == function->file && !line->is_inlined)
        last = (uint32_t)max_u64 (last, line->line);
    }
  return function->line <= number && number <= last;
}

/* A symspec takes a whole function, or else the lines inlined in it that
   match.  Return whether it took anything.  */
static bool
apply (struct chooser *chooser, const struct symspec *symspec,
       struct chosen_lines *choice)
{
  const struct folding *folding = chooser->folding;
  bool is_either, is_used = false;
  struct pattern pattern
      = parse (symspec->text, &chooser->strings, &is_either);
  for (uint32_t id = 0; id < folding->functions.count; id++)
    {
      const struct folded_function *function = &folding->functions.items[id];
      bool is_whole
          = matches (chooser, pattern, is_either, function->name,
                     function->file)
            && (!pattern.line || spans (folding, function, pattern.line));
      if (is_whole)
        choice->functions[id] = !symspec->excludes;
      is_used |= is_whole;
      for (uint32_t i = function->first_line;
           i < function->first_line + function->line_count; i++)
        {
          const struct folded_line *line = &folding->lines.items[i];
          if (!is_whole
              && ((pattern.line && pattern.line != line->line)
                  || !matches (chooser, pattern, is_either,
                               chooser->details->names[i], line->file)))
            continue;
          choice->lines[i] = !symspec->excludes;
          choice->functions[id] |= !symspec->excludes;
          is_used = true;
        }
    }
  return is_used;
}

void
chosen_lines_make (struct chosen_lines *choice,
                   const struct document *document,
                   const struct folding *folding,
                   const struct line_details *details)
{
  const symspec_vector *symspecs = document->settings->symspecs;
  struct chooser chooser
      = { document,
          folding,
          details,
          { 0 },
          XCNEWVEC (const char *, folding->model->names.entries.count) };
  *choice = (struct chosen_lines){ XNEWVEC (bool, folding->lines.count),
                                   XNEWVEC (bool, folding->functions.count),
                                   false };
  for (size_t i = 0; i < symspecs->count; i++)
    choice->is_explicit |= !symspecs->items[i].excludes;
  memset (choice->lines, !choice->is_explicit, folding->lines.count);
  memset (choice->functions, !choice->is_explicit, folding->functions.count);
  for (int excludes = 0; excludes < 2; excludes++)
    for (size_t i = 0; i < symspecs->count; i++)
      if (symspecs->items[i].excludes == excludes
          && !apply (&chooser, &symspecs->items[i], choice))
        notes_add (document->notes,
                   "%s: matches no function or file that has samples or calls",
                   symspecs->items[i].text);
  free ((void *)chooser.plain_names);
  arena_free (&chooser.strings);
}

void
chosen_lines_free (struct chosen_lines *choice)
{
  free (choice->lines);
  free (choice->functions);
}
