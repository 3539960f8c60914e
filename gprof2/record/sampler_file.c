/* Look for the sampler by gprof2's own place, so that a build tree uses its
   own, and an installed tree may be moved.  */

#include "gprof2/record/sampler_file.h"

#include "sampler/protocol.h"

#include <unistd.h>

#define SAMPLER_NAME "libgprof2-sampler.so"

/* The sampler in FOLDER, as if SELF were in HOME.  */
static char *
find_beside (const char *self, const char *home, const char *folder)
{
  char *moved = make_relative_prefix (self, home, folder);
  char *name = concat (moved ? moved : folder, SAMPLER_NAME, NULL);
  char *path = access (name, R_OK) == 0 ? lrealpath (name) : NULL;
  free (name);
  free (moved);
  return path;
}

char *
sampler_file_find (struct error *error)
{
  char *self = lrealpath ("/proc/self/exe");
  char *path = find_beside (self, "/tree/gprof2/", "/tree/sampler/");
  if (!path)
    path = find_beside (self, BINDIR "/", SAMPLERDIR "/");
  if (!path && access (SAMPLERDIR "/" SAMPLER_NAME, R_OK) == 0)
    path = lrealpath (SAMPLERDIR "/" SAMPLER_NAME);
  free (self);
  if (!path)
    error_set (error,
               "%s: is missing, and --run needs it; run make install, or run "
               "gprof2 where it was built",
               SAMPLERDIR "/" SAMPLER_NAME);
  else if (strpbrk (path, sampler_is_sought (path) ? ":;" : ":"))
    {
      error_set (
          error,
          "%s: the loader would split this path at its colon or semicolon; "
          "install gprof2 elsewhere",
          path);
      free (path);
      return NULL;
    }
  return path;
}
