/* The cache holds PATH/ID/elf for each object, and .build-id/XX/REST links to
   that folder.  The object is copied and not linked, since a file may be
   rewritten in place.  */

#include "gprof2/record/build_id_cache.h"

#include "gprof2/record/elf_head.h"
#include "lib/file.h"
#include "lib/writer.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* Make the folders that lead to PATH.  A failure shows when that is made.  */
static void
make_parents (char *path)
{
  for (char *slash = path; (slash = strchr (slash + 1, '/'));)
    {
      *slash = '\0';
      mkdir (path, S_IRWXU);
      *slash = '/';
    }
}

static bool
is_build (struct bytes bytes, const struct build_id *id)
{
  struct elf_head head;
  elf_head_read (&head, bytes);
  bool is_same = memcmp (&head.build_id, id, sizeof *id) == 0;
  elf_head_free (&head);
  return is_same;
}

static bool
copy_build (const char *from, char *to, const struct build_id *id,
            struct error *error)
{
  struct file file;
  struct writer out;
  if (!file_open (&file, from, error))
    return false;
  make_parents (to);
  bool ok = (is_build (file.bytes, id)
             || error_set (error, "it was rebuilt during the run"))
            && writer_open_file (&out, to, error);
  if (ok)
    {
      write_bytes (&out, file.bytes.data, file.bytes.size);
      ok = writer_close (&out, error);
    }
  file_close (&file);
  return ok;
}

static bool
keep (const struct mapped_file *file, struct arena *texts, struct error *error)
{
  if (file->build_id.size == 0)
    return error_set (error,
                      "it has no build id; link it with -Wl,--build-id");
  if (!getenv ("HOME") && !getenv ("PERF_BUILDID_DIR"))
    return error_set (error, "HOME is not set");
  char *path = build_id_cache_path (&file->build_id, "");
  char *link = arena_format (texts, "%s", path);
  free (path);
  /* The copy, as seen from the folder of the link.  */
  const char *target = arena_format (texts, "../..%s/%s", file->path,
                                     build_id_text (&file->build_id).hex);
  if (access (arena_format (texts, "%s/elf", link), R_OK) == 0)
    return true;
  make_parents (link);
  if (!copy_build (file->path,
                   arena_format (texts, "%.*s%s/elf",
                                 (int)(lbasename (link) - link), link, target),
                   &file->build_id, error))
    return false;
  unlink (link);
  return symlink (target, link) == 0 || errno == EEXIST
         || error_set (error, "%s: %s", link, strerror (errno));
}

void
build_id_cache_fill (struct binding *binding, struct notes *notes)
{
  const struct recording *recording = binding->recording;
  bool *is_seen = XCNEWVEC (bool, recording->files.count);
  struct arena texts = { 0 };
  struct error error = { 0 };
  for (size_t i = 0; i < recording->locations.count; i++)
    {
      uint32_t id = recording->locations.items[i].file;
      if (is_seen[id])
        continue;
      is_seen[id] = true;
      const struct module *module = binding_module (binding, id);
      const struct mapped_file *file = &recording->files.items[id];
      if (module->kind == MODULE_OWN && module->image
          && !keep (file, &texts, &error))
        notes_add (notes,
                   "%s: no copy is kept, so the saved recording needs this "
                   "very build: %s",
                   file->path, error.message);
    }
  error_free (&error);
  arena_free (&texts);
  free (is_seen);
}
