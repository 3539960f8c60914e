/* Find source files.  */

#include "gprof2/text/sources.h"

#include <sys/stat.h>

/* Debug data can name anything, and a pipe or a device could block.  PATH
   is freed.  */
static bool
try_path (struct file *file, char *path)
{
  struct error ignored = { 0 };
  struct stat status;
  bool opened = path && stat (path, &status) == 0 && S_ISREG (status.st_mode)
                && file_open (file, path, &ignored);
  error_free (&ignored);
  free (path);
  return opened;
}

/* PATH with MAPPING applied, or NULL unless OLD is whole components of it.  */
static char *
apply_mapping (const char *mapping, const char *path)
{
  size_t length = strcspn (mapping, "=");
  const char *replacement = mapping + length + 1;
  while (length > 0 && mapping[length - 1] == '/')
    length--;
  if (strncmp (path, mapping, length) != 0
      || (path[length] != '/' && path[length] != '\0'))
    return NULL;
  return concat (replacement[0] ? replacement : ".", path + length, NULL);
}

static bool
try_directories (struct file *file, const struct source_search *search,
                 const char *name)
{
  for (size_t i = 0; i < search->directories.count; i++)
    if (try_path (file,
                  concat (search->directories.items[i], "/", name, NULL)))
      return true;
  return false;
}

bool
source_open (struct file *file, const struct source_search *search,
             const char *path)
{
  for (size_t i = 0; i < search->mappings.count; i++)
    if (try_path (file, apply_mapping (search->mappings.items[i], path)))
      return true;
  return try_path (file, xstrdup (path))
         || (path[0] != '/' && try_directories (file, search, path))
         || try_directories (file, search, lbasename (path));
}
