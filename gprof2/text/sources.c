/* List the places where a source file may be.  */

#include "gprof2/text/sources.h"

#include "lib/path.h"

#include <safe-ctype.h>

/* Windows has either slash, and either case.  */
static bool
is_same_letter (char a, char b, bool is_of_windows)
{
  return a == b
         || (is_of_windows
             && (TOLOWER (a) == TOLOWER (b) || (a == '\\' && b == '/')));
}

/* PATH with MAPPING applied, or NULL unless OLD is whole components of it.  */
static const char *
apply_mapping (const char *mapping, const char *path, struct arena *strings)
{
  size_t length = strcspn (mapping, "=");
  const char *replacement = mapping + length + 1;
  bool is_of_windows = path_is_of_windows (mapping);
  while (length > 0
         && is_same_letter (mapping[length - 1], '/', is_of_windows))
    length--;
  for (size_t i = 0; i < length; i++)
    if (!is_same_letter (mapping[i], path[i], is_of_windows))
      return NULL;
  if (path[length] != '/' && path[length] != '\0')
    return NULL;
  return arena_format (strings, "%s%s", replacement[0] ? replacement : ".",
                       path + length);
}

static void
add_mapped (source_places *places, const struct source_search *search,
            const char *path, struct arena *strings)
{
  for (size_t i = 0; i < search->mappings.count; i++)
    {
      const char *mapped
          = apply_mapping (search->mappings.items[i], path, strings);
      if (mapped)
        VECTOR_APPEND (places, (struct source_place){ mapped, true });
    }
}

static void
add_under (source_places *places, const char *directory, const char *name,
           struct arena *strings)
{
  VECTOR_APPEND (
      places, (struct source_place){
                  arena_format (strings, "%s/%s", directory, name), false });
}

void
source_list_places (source_places *places, const struct source_search *search,
                    const char *path, const char *program,
                    struct arena *strings)
{
  char *simple = path_simplified (path);
  add_mapped (places, search, path, strings);
  if (strcmp (simple, path) != 0)
    add_mapped (places, search, simple, strings);
  if (path_is_absolute (path))
    VECTOR_APPEND (places, (struct source_place){ path, true });
  for (size_t i = 0; i < search->directories.count; i++)
    for (const char *tail = simple; *tail; tail++)
      if (*tail != '/' && (tail == simple || tail[-1] == '/'))
        add_under (places, search->directories.items[i], tail, strings);
  if (!path_is_absolute (path) && program && lbasename (program) != program)
    add_under (places,
               arena_text (strings, program,
                           (size_t)(lbasename (program) - program - 1)),
               path, strings);
  if (!path_is_absolute (path))
    VECTOR_APPEND (places, (struct source_place){ path, false });
  free (simple);
}

const char *
source_open_first (struct file *file, const struct source_search *search,
                   const char *path, struct arena *strings)
{
  source_places places = { 0 };
  const char *found = NULL;
  add_mapped (&places, search, path, strings);
  VECTOR_APPEND (&places, (struct source_place){ path, true });
  for (size_t i = 0; path[0] != '/' && i < search->directories.count; i++)
    add_under (&places, search->directories.items[i], path, strings);
  for (size_t i = 0; i < search->directories.count; i++)
    add_under (&places, search->directories.items[i], lbasename (path),
               strings);
  for (size_t i = 0; !found && i < places.count; i++)
    if (file_try_open (file, places.items[i].path))
      found = places.items[i].path;
  free (places.items);
  return found;
}
