/* Paths as text.  Nothing here looks at a file.  */

#include "lib/path.h"

#include <safe-ctype.h>

bool
path_is_of_windows (const char *path)
{
  return starts_with (path, "\\\\")
         || (ISALPHA (path[0]) && path[1] == ':'
             && (path[2] == '/' || path[2] == '\\'));
}

char *
path_use_slashes (char *path)
{
  for (char *c = path; (c = strchr (c, '\\'));)
    *c = '/';
  return path;
}

char *
path_simplified (const char *path)
{
  char *result = xmalloc (strlen (path) + 1);
  size_t length = 0, root = path[0] == '/', removable = 0;
  if (root)
    result[length++] = '/';
  for (size_t size; *path; path += size + (path[size] == '/'))
    {
      size = strcspn (path, "/");
      bool goes_up = size == 2 && starts_with (path, "..");
      if (goes_up && removable > 0)
        {
          removable--;
          while (length > root && result[--length] != '/')
            continue;
        }
      else if (size > 1 || (size == 1 && path[0] != '.'))
        {
          if (length > root)
            result[length++] = '/';
          memcpy (result + length, path, size);
          length += size;
          removable += !goes_up;
        }
    }
  result[length] = '\0';
  return result;
}

size_t
path_common_tail (const char *a, const char *b)
{
  size_t count = 0;
  for (size_t i = strlen (a), j = strlen (b);
       i > 0 && j > 0 && a[--i] == b[--j];)
    count += a[i] != '/' && (i == 0 || a[i - 1] == '/')
             && (j == 0 || b[j - 1] == '/');
  return count;
}
