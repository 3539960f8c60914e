/* Find and verify the files that hold parts of a program's DWARF.  */

#include "bfd-shim/companions.h"

#include "bfd-shim/debug_paths.h"
#include "bfd-shim/dwarf/package.h"
#include "lib/cursor.h"

/* What a file says of its supplement, or a supplement of itself.  */
struct link
{
  const char *path;
  struct bytes id;
};

/* The file at PATH becomes the last that is open.  NULL if it is no use.  */
static struct companion *
open_companion (struct companions *companions, const char *path,
                const char *suffix)
{
  struct companion *companion = XCNEW (struct companion);
  if (!object_try_open (&companion->object, path))
    {
      free (companion);
      return NULL;
    }
  section_set_open (&companion->sections, &companion->object, suffix);
  VECTOR_APPEND (&companions->opened, companion);
  return companion;
}

static void
close_last (struct companions *companions)
{
  struct companion *last
      = companions->opened.items[--companions->opened.count];
  section_set_close (&last->sections);
  object_close (&last->object);
  free (last);
}

static struct link
read_gnu_link (struct object *object)
{
  struct cursor in = cursor_at (
      object_named_contents (object, ".gnu_debugaltlink"), 0, false);
  const char *path = cursor_string (&in);
  return (struct link){ path, { in.next, cursor_left (&in) } };
}

static struct link
read_standard_link (struct object *object)
{
  struct cursor in = cursor_at (
      object_contents (object, object_debug_section (object, "sup")), 0,
      false);
  cursor_skip (&in, 3); /* The version, and whether this is the supplement.  */
  const char *path = cursor_string (&in);
  in = cursor_take (&in, cursor_uleb (&in));
  return (struct link){ path, { in.next, cursor_left (&in) } };
}

static bool
is_linked_supplement (struct object *object, struct link link)
{
  struct bytes id = read_standard_link (object).id;
  if (id.size == 0)
    id = object_build_id (object);
  return bytes_equal (id, link.id);
}

void
companions_open_supplement (struct companions *companions, bool is_for_bfd)
{
  struct link link = read_gnu_link (companions->debug);
  if (!link.path[0] && !is_for_bfd)
    link = read_standard_link (companions->debug);
  if (!link.path[0])
    return;
  struct debug_paths paths = { 0 };
  debug_paths_add_linked (&paths, companions->debug->path, link.path);
  debug_paths_add_build_id (&paths, link.id);
  debug_paths_add_beside (&paths, companions->debug->path,
                          lbasename (link.path));
  companions->supplement_status = COMPANION_MISSING;
  for (size_t i = 0; i < paths.list.count && !companions->supplement; i++)
    {
      struct companion *found
          = open_companion (companions, paths.list.items[i], "");
      if (found && is_linked_supplement (&found->object, link))
        companions->supplement = found;
      else if (found)
        {
          companions->supplement_status = COMPANION_STALE;
          close_last (companions);
        }
    }
  if (!companions->supplement)
    companions->lost_supplement = link.path;
  debug_paths_free (&paths);
}

/* A package has the name of its program, with .dwp added.  */
static void
open_package (struct companions *companions)
{
  struct debug_paths paths = { 0 };
  debug_paths_add_suffixed (&paths, companions->program_path, ".dwp");
  debug_paths_add_suffixed (&paths, companions->debug->path, ".dwp");
  companions->has_sought_package = true;
  for (size_t i = 0; i < paths.list.count && !companions->package; i++)
    companions->package
        = open_companion (companions, paths.list.items[i], ".dwo");
  debug_paths_free (&paths);
  if (companions->package)
    companions->package_index = object_contents (
        &companions->package->object,
        object_debug_section (&companions->package->object, "cu_index"));
}

static bool
select_from_package (struct companions *companions, uint64_t id,
                     struct dwarf_sections *sections)
{
  if (!companions->has_sought_package)
    open_package (companions);
  if (!companions->package)
    return false;
  *sections = section_set_take (&companions->package->sections,
                                DWARF_NEEDS_UNITS, 1);
  return dwarf_package_select (sections, companions->package_index, id)
         && dwarf_has_split_unit (*sections, id);
}

/* Each type unit has a section of its own, under the same name.  */
static bool
select_from_split_file (struct companion *file, uint64_t id,
                        struct dwarf_sections *sections)
{
  *sections = section_set_take (&file->sections, DWARF_NEEDS_UNITS, 1);
  for (asection *next = object_debug_section (&file->object, "info.dwo");
       !dwarf_has_split_unit (*sections, id);
       sections->info = object_contents (&file->object, next))
    if (!next || !(next = bfd_get_next_section_by_name (NULL, next)))
      return false;
  return true;
}

static void
count_lost_unit (struct companions *companions, const char *stale_path)
{
  if (!stale_path)
    companions->missing_count++;
  else if (companions->stale_count++ == 0)
    companions->first_stale_path = xstrdup (stale_path);
}

bool
companions_open_split (void *context, struct split_name name,
                       struct dwarf_sections *sections)
{
  struct companions *companions = context;
  if (select_from_package (companions, name.id, sections))
    return true;
  const char *stale_path
      = companions->package ? companions->package->object.path : NULL;
  struct debug_paths paths = { 0 };
  debug_paths_add_compiled (&paths, companions->program_path, name.directory,
                            name.file);
  bool found = false;
  for (size_t i = 0; i < paths.list.count && !found; i++)
    {
      struct companion *file
          = open_companion (companions, paths.list.items[i], ".dwo");
      found = file && select_from_split_file (file, name.id, sections);
      if (file && !found)
        {
          stale_path = paths.list.items[i];
          close_last (companions);
        }
    }
  if (!found)
    count_lost_unit (companions, stale_path);
  debug_paths_free (&paths);
  return found;
}

void
companions_note (struct companions *companions, struct notes *notes)
{
  const char *path = companions->debug->path;
  if (companions->lost_supplement)
    notes_add (notes,
               companions->supplement_status == COMPANION_STALE
                   ? "%s: its dwz file %s is from another build, so some "
                     "functions have no lines or names"
                   : "%s: cannot find its dwz file %s, so some functions have "
                     "no lines or names",
               path, companions->lost_supplement);
  if (companions->missing_count > 0)
    notes_add (notes,
               "%s: cannot find %zu of its .dwo files, so some inlined calls "
               "are not shown",
               path, companions->missing_count);
  if (companions->stale_count > 0)
    notes_add (notes,
               "%s: %s is from another build, so some inlined calls are not "
               "shown (%zu of its units found no matching .dwo data)",
               path, companions->first_stale_path, companions->stale_count);
  free (companions->first_stale_path);
  companions->first_stale_path = NULL;
  companions->lost_supplement = NULL;
  companions->missing_count = companions->stale_count = 0;
}

void
companions_close (struct companions *companions)
{
  while (companions->opened.count > 0)
    close_last (companions);
  free ((void *)companions->opened.items);
  free (companions->first_stale_path);
}
