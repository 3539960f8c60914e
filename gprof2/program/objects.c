/* Look for an object at its path, beside the inputs, and in perf's cache.  */

#include "gprof2/program/objects.h"

#include "bfd-shim/loading.h"
#include "gprof2/program/own_vdso.h"
#include "lib/text.h"

#include <errno.h>
#include <sys/utsname.h>
#include <unistd.h>

#define DELETED_SUFFIX " (deleted)"

struct build_id
build_id_of (const struct image *image)
{
  struct bytes bytes = image_build_id (image);
  struct build_id id
      = { .size = (uint8_t)min_u64 (bytes.size, BUILD_ID_BYTES) };
  if (id.size > 0)
    memcpy (id.bytes, bytes.data, id.size);
  return id;
}

/* Older recordings pad every id to the full length.  */
bool
has_build_id (const struct image *image, const struct build_id *id)
{
  struct build_id own = build_id_of (image);
  return own.size > 0 && memcmp (own.bytes, id->bytes, BUILD_ID_BYTES) == 0;
}

/* Without a build id, all that a recording tells of a file is its size.  */
static bool
fits (const struct image *image, const struct mapped_file *file)
{
  if (file->build_id.size > 0)
    return has_build_id (image, &file->build_id);
  return file->mapped_end == 0
         || image_mapping_can_end (image, file->mapped_end);
}

char *
build_id_cache_path (const struct build_id *id, const char *name)
{
  const char *cache = getenv ("PERF_BUILDID_DIR"), *home = getenv ("HOME");
  struct build_id_text text = build_id_text (id);
  return text_format ("%s%s/.build-id/%.2s/%s%s%s",
                      cache  ? cache
                      : home ? home
                             : ".",
                      cache ? "" : "/.debug", text.hex, text.hex + 2,
                      name[0] ? "/" : "", name);
}

bool
may_share_kernel (const struct recording_run *run)
{
  struct utsname system;
  return !run->kernel_release
         || (uname (&system) == 0
             && strcmp (system.release, run->kernel_release) == 0);
}

static struct build_id_text
key_of (struct build_id id)
{
  id.size = BUILD_ID_BYTES;
  return build_id_text (&id);
}

/* Take over IMAGE.  Copies of one build are one module.  */
static struct module *
module_of_image (struct modules *modules, struct image *image,
                 struct module module)
{
  struct build_id id = build_id_of (image);
  struct build_id_text text = key_of (id);
  const char *key = id.size > 0 ? text.hex : image->path;
  struct module *known = modules_find (modules, key);
  if (known)
    {
      image_close (image);
      return known;
    }
  module.image = image;
  return modules_add (modules, key, module);
}

/* Why a path gave no module.  Starts zeroed.  */
struct miss
{
  bool is_other_build;
  const char *failure; /* Of a file that is there.  */
};

/* perf's cache may have the debug file too.  */
static struct module *
try_path (const struct search *search, const char *path, struct module module,
          struct miss *miss)
{
  struct arena *strings = &search->modules->strings;
  const struct build_id *id = &search->file->build_id;
  if (access (path, F_OK) != 0 && errno != EACCES)
    return NULL;
  char *cached = build_id_cache_path (id, "debug");
  struct error error = { 0 };
  path = arena_format (strings, "%s", path);
  struct image *image
      = id->size > 0 && access (cached, R_OK) == 0
            ? image_open (path, arena_format (strings, "%s", cached), &error)
            : NULL;
  if (!image)
    image = image_open (path, NULL, &error);
  if (!image)
    miss->failure = arena_format (strings, "%s", error.message);
  error_free (&error);
  free (cached);
  miss->is_other_build = image != NULL;
  if (image && fits (image, search->file))
    return module_of_image (search->modules, image, module);
  image_close (image);
  return NULL;
}

struct module *
objects_try (const struct search *search, const char *path, const char *name,
             enum module_kind kind)
{
  struct miss miss = { 0 };
  path = arena_format (&search->modules->strings, "%s", path);
  return try_path (search, path,
                   (struct module){ .path = path, .name = name, .kind = kind },
                   &miss);
}

static char *
path_beside (const char *other, const char *name)
{
  return text_format ("%.*s%s", (int)(lbasename (other) - other), other, name);
}

/* A build id makes it safe to look anywhere.  The oldest caches have the file
   where newer ones have its folder.  */
static struct module *
try_elsewhere (const struct search *search, struct module module)
{
  const struct build_id *id = &search->file->build_id;
  bool is_vdso = strcmp (module.path, VDSO_PATH) == 0;
  struct miss miss = { 0 };
  char *paths[] = { path_beside (search->program ? search->program->path : "",
                                 module.name),
                    path_beside (search->run->path, module.name),
                    build_id_cache_path (id, is_vdso ? "vdso" : "elf"),
                    build_id_cache_path (id, "") };
  struct module *found = NULL;
  for (size_t i = 0; i < ARRAY_SIZE (paths); i++)
    {
      if (!found)
        found = try_path (search, paths[i], module, &miss);
      free (paths[i]);
    }
  return found;
}

static enum module_kind
kind_of_path (const char *path)
{
  static const char *const system[]
      = { "/usr/bin/", "/usr/sbin/", "/usr/lib",    "/usr/share/",
          "/lib/",     "/lib32/",    "/lib64/",     "/libx32/",
          "/bin/",     "/sbin/",     "/nix/store/", "/gnu/store/",
          "/snap/",    "[" };
  for (size_t i = 0; i < ARRAY_SIZE (system); i++)
    if (starts_with (path, system[i]))
      return MODULE_SYSTEM;
  return MODULE_OWN;
}

/* The user vouches for a program that has no build id to compare.  */
static bool
is_named_program (const struct search *search, const char *name)
{
  const struct module *program = search->program;
  if (!program)
    return false;
  if (search->file->build_id.size > 0)
    return has_build_id (program->image, &search->file->build_id);
  return strcmp (program->name, name) == 0
         && fits (program->image, search->file);
}

static struct module *
try_own_vdso (const struct search *search, struct module module)
{
  if (search->file->build_id.size == 0 && !may_share_kernel (search->run))
    return NULL;
  struct modules *modules = search->modules;
  if (!modules->vdso_path)
    modules->vdso_path = own_vdso_copy (&modules->strings);
  const char *path = modules->vdso_path;
  struct miss miss = { 0 };
  return path ? try_path (search, path, module, &miss) : NULL;
}

static struct found_file
found (const struct search *search, struct module *module)
{
  bool is_newer = search->file->build_id.size == 0
                  && search->run->modified != 0 && module->path[0] != '['
                  && module->image->modified > search->run->modified;
  return (struct found_file){ .module = module,
                              .finding
                              = is_newer ? FINDING_UNSURE : FINDING_FOUND };
}

struct found_file
objects_find (const struct search *search)
{
  struct modules *modules = search->modules;
  const struct mapped_file *file = search->file;
  bool has_id = file->build_id.size > 0;
  struct miss miss = { 0 };
  size_t length = strlen (file->path), suffix = strlen (DELETED_SUFFIX);
  bool is_deleted
      = length > suffix
        && strcmp (file->path + length - suffix, DELETED_SUFFIX) == 0;
  const char *path = arena_text (&modules->strings, file->path,
                                 is_deleted ? length - suffix : length);
  const struct module model = { .path = path,
                                .name = lbasename (path),
                                .kind = kind_of_path (path) };
  if (is_named_program (search, model.name))
    return found (search, search->program);

  struct module *module
      = has_id ? modules_find (modules, key_of (file->build_id).hex) : NULL;
  if (!module && strcmp (path, VDSO_PATH) == 0)
    module = try_own_vdso (search, model);
  else if (!module && path[0] != '[' && (has_id || !is_deleted))
    module = try_path (search, path, model, &miss);
  if (!module && has_id)
    module = try_elsewhere (search, model);
  if (module)
    return found (search, module);

  const char *key = arena_format (&modules->strings, "missing %s", path);
  module = modules_find (modules, key);
  return (struct found_file){
    .module = module ? module : modules_add (modules, key, model),
    .failure = miss.failure,
    .finding = miss.is_other_build ? FINDING_OTHER_BUILD
               : is_deleted        ? FINDING_DELETED
               : miss.failure      ? FINDING_UNREADABLE
               : path[0] == '[' && strcmp (path, VDSO_PATH) != 0
                   ? FINDING_NAMELESS
                   : FINDING_MISSING
  };
}
