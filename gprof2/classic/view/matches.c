/* Match patterns against a view.  Each node looks itself up among the
   patterns, so their number does not matter.  */

#include "gprof2/classic/view/matches.h"

#include "lib/file.h"
#include "lib/sort.h"
#include "lib/text.h"

enum
{
  HAS_FILE = 1,
  HAS_NAME = 2,
  HAS_LINE = 4,
  SHAPE_COUNT = 8
};

/* Of the files with one base name, GNU matches only the one it met last.  */
static void
gnu_matches_one_file (struct matcher *matcher)
{
  bool *taken = XCNEWVEC (bool, matcher->base_names.entries.count);
  for (size_t file = matcher->view->files.entries.count; file-- > 0;)
    {
      uint32_t base = matcher->file_classes[file];
      if (taken[base])
        matcher->file_classes[file] = NO_ID;
      taken[base] = true;
    }
  free (taken);
}

static uint32_t
find_file_class (struct matcher *matcher, const char *base_name)
{
  const struct string_pool *files = &matcher->view->files;
  if (!matcher->file_classes)
    {
      matcher->file_classes = XNEWVEC (uint32_t, files->entries.count);
      for (uint32_t file = 0; file < files->entries.count; file++)
        matcher->file_classes[file] = string_pool_intern (
            &matcher->base_names, lbasename (string_pool_text (files, file)));
      if (matcher->view->oddities.symspecs_shadow)
        gnu_matches_one_file (matcher);
    }
  return string_pool_find (&matcher->base_names, base_name);
}

/* A pattern gives a name without the target's leading character.  */
static uint32_t
find_name (struct matcher *matcher, const char *name)
{
  const struct view *view = matcher->view;
  if (!view->oddities.symspecs_are_symbols)
    return wanted_names_add (&matcher->names, name);
  char leading = view->image ? view->image->leading_char : 0;
  if (!leading)
    return string_pool_find (&view->names, name);
  char *prefixed = text_format ("%c%s", leading, name);
  uint32_t id = string_pool_find (&view->names, prefixed);
  free (prefixed);
  return id != NO_ID || name[0] == leading
             ? id
             : string_pool_find (&view->names, name);
}

uint32_t
matcher_add (struct matcher *matcher, struct pattern pattern)
{
  uint32_t file
      = pattern.file ? find_file_class (matcher, pattern.file) : NO_ID;
  uint32_t name
      = pattern.function ? find_name (matcher, pattern.function) : NO_ID;
  if ((pattern.file && file == NO_ID) || (pattern.function && name == NO_ID))
    return NO_ID;
  matcher->shapes |= 1U << ((pattern.file ? HAS_FILE : 0)
                            | (pattern.function ? HAS_NAME : 0)
                            | (pattern.line ? HAS_LINE : 0));
  uint32_t id = id_map_intern (&matcher->patterns, id_pair (file, name),
                               pattern.line, matcher->matches.count);
  if (id == matcher->matches.count)
    VECTOR_APPEND (&matcher->matches, (struct match){ 0 });
  return id;
}

/* GNU's last node may start beyond its own end, as etext does.  A run that
   takes it in stops there too, and is dropped if nothing is left.  */
static void
gnu_cuts_last_run (const struct view *view, run_vector *runs)
{
  size_t end = view_count_upto (view, view->last_address);
  if (end > VECTOR_LAST (runs).first)
    VECTOR_LAST (runs).last = (uint32_t)end - 1;
  else
    runs->count--;
}

static void
add_node (struct matcher *matcher, uint32_t found, uint32_t id)
{
  const struct view *view = matcher->view;
  if (found == NO_ID)
    return;
  struct match *match = &matcher->matches.items[found];
  if (match->runs.count == 0 || match->previous + 1 != id)
    VECTOR_APPEND (&match->runs, (struct node_run){ .first = id });
  VECTOR_LAST (&match->runs).last = view_last_covered (view, id);
  match->previous = id;
  if (id + 1 == view->code_nodes && view->oddities.symspecs_are_symbols)
    gnu_cuts_last_run (view, &match->runs);
}

/* Set NAMES to the ids of the names that choose the node ID.  */
static void
find_names (const struct matcher *matcher, uint32_t id, id_vector *names)
{
  const struct view *view = matcher->view;
  const struct node *node = &view->nodes.items[id];
  names->count = 0;
  if (view->oddities.symspecs_are_symbols)
    {
      VECTOR_APPEND (names, node->name);
      return;
    }
  const char *path
      = node->file == NO_ID ? "" : string_pool_text (&view->files, node->file);
  wanted_names_find (&matcher->names, view->image, view_name (view, id), path,
                     names);
  for (size_t i = COUNT_UPTO (view->aliases.items, view->aliases.count, id);
       i-- > 0 && view->aliases.items[i].node == id;)
    wanted_names_find (&matcher->names, view->image,
                       view->aliases.items[i].name, path, names);
}

static void
match_shape (struct matcher *matcher, unsigned shape, uint32_t id,
             const id_vector *names)
{
  const struct node *node = &matcher->view->nodes.items[id];
  uint32_t file = shape & HAS_FILE && node->file != NO_ID
                      ? matcher->file_classes[node->file]
                      : NO_ID;
  uint32_t line = shape & HAS_LINE ? node->line : 0;
  if ((shape & HAS_FILE && file == NO_ID) || (shape & HAS_LINE && line == 0))
    return;
  for (size_t i = 0; i < (shape & HAS_NAME ? names->count : 1); i++)
    add_node (matcher,
              id_map_find (
                  &matcher->patterns,
                  id_pair (file, shape & HAS_NAME ? names->items[i] : NO_ID),
                  line),
              id);
}

/* A line goes by its function's names, and a function's lines are together. */
void
matcher_run (struct matcher *matcher)
{
  const struct view *view = matcher->view;
  id_vector names = { 0 };
  uint32_t named = NO_ID;
  for (uint32_t id = 0; matcher->shapes && id < view->code_nodes; id++)
    {
      if (view_owner (view, id) != named)
        find_names (matcher, named = view_owner (view, id), &names);
      for (unsigned shape = 0; shape < SHAPE_COUNT; shape++)
        if (matcher->shapes >> shape & 1)
          match_shape (matcher, shape, id, &names);
    }
  free (names.items);
}

void
matcher_free (struct matcher *matcher)
{
  for (size_t i = 0; i < matcher->matches.count; i++)
    free (matcher->matches.items[i].runs.items);
  free (matcher->matches.items);
  free (matcher->file_classes);
  string_pool_free (&matcher->base_names);
  wanted_names_free (&matcher->names);
  id_map_free (&matcher->patterns);
}
