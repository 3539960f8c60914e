/* Paths as text, from this system or from Windows.  */

#ifndef LIB_PATH_H
#define LIB_PATH_H

#include "lib/base.h"

/* Whether PATH starts with a drive, as C:\ or C:/, or with \\SERVER.  */
bool path_is_of_windows (const char *path);

static inline bool
path_is_absolute (const char *path)
{
  return path[0] == '/' || path_is_of_windows (path);
}

/* Make each backslash in PATH a slash, and return PATH.  */
char *path_use_slashes (char *path);

/* PATH without "." and "NAME/..".  The caller frees it.  */
char *path_simplified (const char *path);

/* How many whole components A and B have in common at their ends.  */
size_t path_common_tail (const char *a, const char *b);

#endif
