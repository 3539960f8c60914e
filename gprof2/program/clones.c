/* Find the origin in the name of a clone.  */

#include "gprof2/program/clones.h"

#include "bfd-shim/image.h"

#include <safe-ctype.h>

size_t
origin_length (const char *name)
{
  static const char *const suffixes[]
      = { ".isra",     ".part", ".cold",       ".constprop", ".clone",
          ".lto_priv", ".llvm", ".localalias", ".__uniq",    ".specialized" };
  if (strstr (name, TWIN_SEPARATOR))
    return strlen (name);
  for (const char *dot = name; *dot && (dot = strchr (dot + 1, '.'));)
    for (size_t i = 0; i < ARRAY_SIZE (suffixes); i++)
      if (starts_with (dot, suffixes[i])
          && strchr (".", dot[strlen (suffixes[i])]))
        return (size_t)(dot - name);
  return strlen (name);
}

const char *
twins_take (struct arena *arena, const char **names)
{
  const char *first = *names, *end = strstr (first, TWIN_SEPARATOR);
  *names = end ? end + strlen (TWIN_SEPARATOR) : NULL;
  return end ? arena_text (arena, first, (size_t)(end - first)) : first;
}

/* The older mangling is C++'s, with 17h and sixteen digits as its last scope.
 */
static bool
is_rust_symbol (const char *name)
{
  const size_t hash_bytes = strlen ("17h0123456789abcdefE");
  size_t length = starts_with (name, "_ZN") ? strlen (name) : 0;
  return starts_with (name, "_R")
         || (length > hash_bytes
             && starts_with (name + length - hash_bytes, "17h"));
}

/* The order of twins may differ between builds, so the least stands for all.
 */
const char *
lasting_name (struct arena *arena, const char *name)
{
  const char *least = NULL;
  while (name)
    {
      const char *twin = twins_take (arena, &name);
      char *text
          = is_rust_symbol (twin) ? image_demangle (NULL, twin, 0) : NULL;
      if (text)
        twin = arena_text (arena, text, strlen (text));
      free (text);
      if (!least || (!ISDIGIT (twin[0]) && strcmp (twin, least) < 0))
        least = twin;
    }
  return least;
}
