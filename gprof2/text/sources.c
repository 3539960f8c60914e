/* Find source files.  */

#include "gprof2/text/sources.h"

#include <sys/stat.h>

/* PATH with MAPPING applied, or NULL unless OLD is whole components of it.  */
static const char *
apply_mapping (const char *mapping, const char *path, struct arena *strings)
{
  size_t length = strcspn (mapping, "=");
  const char *replacement = mapping + length + 1;
  while (length > 0 && mapping[length - 1] == '/')
    length--;
  if (strncmp (path, mapping, length) != 0
      || (path[length] != '/' && path[length] != '\0'))
    return NULL;
  return arena_format (strings, "%s%s", replacement[0] ? replacement : ".",
                       path + length);
}

static void
add_directories (text_vector *paths, const struct source_search *search,
                 const char *name, struct arena *strings)
{
  for (size_t i = 0; i < search->directories.count; i++)
    VECTOR_APPEND (paths, arena_format (strings, "%s/%s",
                                        search->directories.items[i], name));
}

void
source_list_candidates (text_vector *paths, const struct source_search *search,
                        const char *path, struct arena *strings)
{
  for (size_t i = 0; i < search->mappings.count; i++)
    {
      const char *mapped
          = apply_mapping (search->mappings.items[i], path, strings);
      if (mapped)
        VECTOR_APPEND (paths, mapped);
    }
  VECTOR_APPEND (paths, path);
  if (path[0] != '/')
    add_directories (paths, search, path, strings);
  add_directories (paths, search, lbasename (path), strings);
}

/* Debug data can name anything, and a pipe or a device could block.  */
static bool
try_path (struct file *file, const char *path)
{
  struct error ignored = { 0 };
  struct stat status;
  bool opened = stat (path, &status) == 0 && S_ISREG (status.st_mode)
                && file_open (file, path, &ignored);
  error_free (&ignored);
  return opened;
}

bool
source_open (struct file *file, const struct source_search *search,
             const char *path)
{
  struct arena strings = { 0 };
  text_vector paths = { 0 };
  bool opened = false;
  source_list_candidates (&paths, search, path, &strings);
  for (size_t i = 0; !opened && i < paths.count; i++)
    opened = try_path (file, paths.items[i]);
  free ((void *)paths.items);
  arena_free (&strings);
  return opened;
}
