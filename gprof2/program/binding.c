/* Bind a recording's files to modules.  */

#include "gprof2/program/binding.h"

#include "bfd-shim/loading.h"
#include "gprof2/program/binding_notes.h"
#include "gprof2/program/kernel.h"
#include "lib/sort.h"

/* Where JIT compilers write their maps, whatever TMPDIR says.  */
#define JIT_MAP_FOLDER "/tmp"

static struct found_file
nameless (struct modules *modules, const char *name, enum module_kind kind,
          enum finding finding)
{
  struct module *module = modules_find (modules, name);
  if (!module)
    {
      name = arena_format (&modules->strings, "%s", name);
      module = modules_add (
          modules, name,
          (struct module){ .path = name, .name = name, .kind = kind });
    }
  return (struct found_file){ .module = module, .finding = finding };
}

/* The entry for KEY, which lasts until the next call.  */
static struct listed_module *
listed_module (struct binding *binding, const char *key, bool *is_new)
{
  uint32_t index = string_pool_copy (&binding->listed_keys, key, strlen (key));
  *is_new = index == binding->listed.count;
  if (*is_new)
    VECTOR_APPEND (&binding->listed, (struct listed_module){ 0 });
  return &binding->listed.items[index];
}

/* Each boot moves the kernel as a whole, and its modules one by one.  */
static struct found_file
find_kernel (struct binding *binding, const struct search *search)
{
  const struct mapped_file *file = search->file;
  struct modules *modules = binding->modules;
  struct module *module = kernel_find_image (search);
  uint64_t anchor
      = module ? kernel_symbol_address (module->image, file->anchor) : 0;
  if (anchor != 0)
    module->kind = MODULE_KERNEL;
  else
    {
      bool is_new;
      struct listed_module *listed = listed_module (
          binding,
          file->build_id.size > 0
              ? arena_format (&modules->strings, "kernel %s",
                              build_id_text (&file->build_id).hex)
              : arena_format (&modules->strings, "kernel at %" PRIx64,
                              file->anchor_address),
          &is_new);
      if (is_new && kernel_find_list (search, &listed->list))
        listed->module
            = modules_add (modules, NULL,
                           (struct module){ .path = KERNEL_PATH,
                                            .name = KERNEL_NAME,
                                            .kind = MODULE_KERNEL });
      module = listed->module;
      anchor = name_list_find (&listed->list, file->anchor);
      if (anchor != file->anchor_address)
        name_list_drop_modules (&listed->list);
    }
  if (anchor == 0)
    return nameless (modules, KERNEL_NAME, MODULE_KERNEL, FINDING_MISSING);
  return (struct found_file){ .module = module,
                              .shift = file->anchor_address - anchor };
}

/* Recordings with and without its build id must come to one module.  */
static struct found_file
bind_kernel (struct binding *binding, struct search search)
{
  struct mapped_file file = *search.file;
  if (strcmp (file.path, KERNEL_PATH) != 0)
    return nameless (binding->modules, file.path, MODULE_ANONYMOUS,
                     FINDING_NAMELESS);
  if (!file.anchor || file.anchor_address == 0)
    return nameless (binding->modules, KERNEL_NAME, MODULE_KERNEL,
                     FINDING_MISSING);
  file.build_id = kernel_build_id (&search);
  search.file = &file;
  return find_kernel (binding, &search);
}

static struct found_file
bind_anonymous (struct binding *binding, const struct mapped_file *file)
{
  struct modules *modules = binding->modules;
  const char *folders[] = { getenv ("TMPDIR"), JIT_MAP_FOLDER };
  const char *name
      = arena_format (&modules->strings, "perf-%" PRId32 ".map", file->pid);
  bool is_new;
  struct listed_module *listed = listed_module (binding, name, &is_new);
  for (size_t i = 0;
       is_new && file->pid != 0 && !listed->module && i < ARRAY_SIZE (folders);
       i++)
    {
      const char *path = arena_format (&modules->strings, "%s/%s",
                                       folders[i] ? folders[i] : "", name);
      if (folders[i] && name_list_read_jit_map (&listed->list, path))
        listed->module = modules_add (
            modules, NULL,
            (struct module){
                .path = path, .name = "[jit]", .kind = MODULE_ANONYMOUS });
    }
  if (listed->module)
    return (struct found_file){ .module = listed->module };
  return nameless (modules, file->pid != 0 ? ANONYMOUS_PATH : file->path,
                   MODULE_ANONYMOUS, FINDING_NAMELESS);
}

static struct found_file
bind (struct binding *binding, const struct mapped_file *file)
{
  if (file->kind == MAPPED_LINKED)
    return (struct found_file){ .module = binding->program };
  const struct search search
      = { binding->modules, file, &binding->recording->runs.items[file->run],
          binding->program };
  return file->kind == MAPPED_USER     ? objects_find (&search)
         : file->kind == MAPPED_KERNEL ? bind_kernel (binding, search)
                                       : bind_anonymous (binding, file);
}

/* The unwinder may have asked before a pipe gave the build id.  */
static const struct found_file *
found_file_of (struct binding *binding, uint32_t id)
{
  const struct mapped_file *file = &binding->recording->files.items[id];
  while (binding->by_file.count <= id)
    VECTOR_APPEND (&binding->by_file, (struct bound_file){ 0 });
  struct bound_file *bound = &binding->by_file.items[id];
  const struct module *before = bound->found.module;
  bool has_build_id = file->build_id.size > 0;
  if (!before || bound->had_build_id != has_build_id)
    {
      bound->found = bind (binding, file);
      bound->had_build_id = has_build_id;
      bound->was_mistaken
          = before && before->image && before != bound->found.module;
    }
  return &bound->found;
}

struct module *
binding_module (struct binding *binding, uint32_t file)
{
  return found_file_of (binding, file)->module;
}

struct module_address
binding_address (struct binding *binding, struct location location)
{
  const struct found_file *found = found_file_of (binding, location.file);
  struct module_address at = { 0, found->module };
  if (found->finding != FINDING_FOUND && found->finding != FINDING_UNSURE)
    return at;
  if (binding->recording->files.items[location.file].kind == MAPPED_USER)
    at.address = image_address_at_offset (at.module->image, location.position);
  else
    at.address = location.position - found->shift;
  return at;
}

static void
name_listed_modules (struct binding *binding)
{
  for (size_t i = 0; i < binding->listed.count; i++)
    {
      struct listed_module *listed = &binding->listed.items[i];
      struct module *module = listed->module;
      if (!module || module->has_code)
        continue;
      SORT_KEYED (&module->touched);
      name_list_select (&listed->list, module->touched.items,
                        module->touched.count, &module->listed);
      module_open_listed (module);
      name_list_free (&listed->list);
    }
}

struct module_address *
binding_touch_all (struct binding *binding)
{
  const struct recording *recording = binding->recording;
  struct module_address *places
      = XNEWVEC (struct module_address, recording->locations.count);
  struct found_file *used
      = XCNEWVEC (struct found_file, recording->files.count);
  for (size_t i = 0; i < recording->locations.count; i++)
    {
      struct location location = recording->locations.items[i];
      places[i] = binding_address (binding, location);
      VECTOR_APPEND (&places[i].module->touched, places[i].address);
      used[location.file] = binding->by_file.items[location.file].found;
    }
  name_listed_modules (binding);
  binding_notes_add (recording, used, binding->program,
                     binding->modules->notes);
  for (size_t i = 0; i < binding->by_file.count; i++)
    if (binding->by_file.items[i].was_mistaken)
      notes_add (binding->modules->notes,
                 "%s: the callers of its code may be wrong, as another build "
                 "was used before the pipe gave its build id; name the "
                 "recording's file instead",
                 recording->files.items[i].path);
  free (used);
  return places;
}

void
binding_free (struct binding *binding)
{
  for (size_t i = 0; i < binding->listed.count; i++)
    name_list_free (&binding->listed.items[i].list);
  free (binding->listed.items);
  free (binding->by_file.items);
  string_pool_free (&binding->listed_keys);
}
