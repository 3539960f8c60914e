/* Find the origin in the name of a clone.  */

#include "gprof2/program/clones.h"

size_t
origin_length (const char *name)
{
  static const char *const suffixes[]
      = { ".isra",     ".part", ".cold",       ".constprop", ".clone",
          ".lto_priv", ".llvm", ".localalias", ".__uniq",    ".specialized" };
  for (const char *dot = name; *dot && (dot = strchr (dot + 1, '.'));)
    for (size_t i = 0; i < ARRAY_SIZE (suffixes); i++)
      if (starts_with (dot, suffixes[i])
          && strchr (".", dot[strlen (suffixes[i])]))
        return (size_t)(dot - name);
  return strlen (name);
}
