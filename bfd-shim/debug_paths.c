/* List the places where debug data may be.  */

#include "bfd-shim/debug_paths.h"

#include "lib/text.h"

#include <stdio.h>

/* Where distributions keep debug files.  The second serves a program in /bin
   that was packaged for /usr/bin.  */
static const char *const system_folders[]
    = { "/usr/lib/debug", "/usr/lib/debug/usr" };

/* PATH is taken over.  */
static void
add (struct debug_paths *paths, char *path)
{
  for (size_t i = 0; i < paths->list.count; i++)
    if (strcmp (paths->list.items[i], path) == 0)
      {
        free (path);
        return;
      }
  VECTOR_APPEND (&paths->list, path);
}

/* ROOT, the folder of FILE, INNER and NAME, joined.  */
static void
add_near (struct debug_paths *paths, const char *root, const char *file,
          const char *inner, const char *name)
{
  add (paths, text_format ("%s%.*s%s%s", root, (int)(lbasename (file) - file),
                           file, inner, name));
}

void
debug_paths_add_beside (struct debug_paths *paths, const char *owner,
                        const char *name)
{
  char *real = lrealpath (owner);
  add_near (paths, "", owner, "", name);
  add_near (paths, "", real, "", name);
  free (real);
}

void
debug_paths_add_suffixed (struct debug_paths *paths, const char *owner,
                          const char *suffix)
{
  char *real = lrealpath (owner);
  add (paths, concat (owner, suffix, NULL));
  add (paths, concat (real, suffix, NULL));
  free (real);
}

void
debug_paths_add_linked (struct debug_paths *paths, const char *owner,
                        const char *name)
{
  char *real = lrealpath (owner);
  if (name[0] == '/')
    add (paths, xstrdup (name));
  add_near (paths, "", owner, "", name);
  add_near (paths, "", owner, ".debug/", name);
  add_near (paths, "", real, "", name);
  add_near (paths, "", real, ".debug/", name);
  for (size_t i = 0; i < ARRAY_SIZE (system_folders); i++)
    add_near (paths, system_folders[i], real, "", name);
  free (real);
}

void
debug_paths_add_build_id (struct debug_paths *paths, struct bytes id)
{
  if (id.size == 0)
    return;
  char *digits = XNEWVEC (char, 2 * id.size + 1);
  for (size_t i = 0; i < id.size; i++)
    snprintf (digits + 2 * i, 3, "%02x", id.data[i]);
  char *name = text_format (".build-id/%.2s/%s.debug", digits, digits + 2);
  add (paths, xstrdup (name));
  add (paths, concat (".debug/", name, NULL));
  for (size_t i = 0; i < ARRAY_SIZE (system_folders); i++)
    add (paths, concat (system_folders[i], "/", name, NULL));
  free (name);
  free (digits);
}

void
debug_paths_add_compiled (struct debug_paths *paths, const char *program,
                          const char *directory, const char *name)
{
  char *path = name[0] == '/' || !directory || !directory[0]
                   ? xstrdup (name)
                   : concat (directory, "/", name, NULL);
  add (paths, xstrdup (path));
  if (path[0] != '/')
    debug_paths_add_beside (paths, program, path);
  if (name[0] != '/')
    debug_paths_add_beside (paths, program, name);
  debug_paths_add_beside (paths, program, lbasename (name));
  free (path);
}

void
debug_paths_free (struct debug_paths *paths)
{
  for (size_t i = 0; i < paths->list.count; i++)
    free (paths->list.items[i]);
  free ((void *)paths->list.items);
}
