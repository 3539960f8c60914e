/* Open, decode and release modules.  */

#include "gprof2/program/modules.h"

#include "lib/file.h"
#include "lib/sort.h"

static bool
is_same_path (const char *a, const char *b)
{
  return a == b || (a && b && strcmp (a, b) == 0);
}

static bool
is_named_as (const struct module *module, struct program_files files)
{
  return is_same_path (module->named.image, files.image)
         && is_same_path (module->named.debug, files.debug)
         && is_same_path (module->named.symbols, files.symbols);
}

struct module *
modules_open_bare_program (struct modules *modules, struct program_files files,
                           struct error *error)
{
  for (size_t i = 0; i < modules->list.count; i++)
    if (is_named_as (modules->list.items[i], files))
      return modules->list.items[i];
  struct image *image = image_open_bare (files.image, files.debug, error);
  if (!image)
    return NULL;
  return modules_add (modules, NULL,
                      (struct module){ .path = files.image,
                                       .name = lbasename (files.image),
                                       .kind = MODULE_OWN,
                                       .image = image,
                                       .named = files });
}

struct module *
modules_open_program (struct modules *modules, struct program_files files,
                      struct error *error)
{
  struct module *module = modules_open_bare_program (modules, files, error);
  return module && image_read_symbols (module->image, error) ? module : NULL;
}

struct module *
modules_add (struct modules *modules, const char *key, struct module module)
{
  struct module *copy = xmemdup (&module, sizeof module, sizeof module);
  VECTOR_APPEND (&modules->list, copy);
  if (key)
    {
      string_pool_copy (&modules->keys, key, strlen (key));
      VECTOR_APPEND (&modules->by_key, copy);
    }
  return copy;
}

struct module *
modules_find (const struct modules *modules, const char *key)
{
  uint32_t index = string_pool_find (&modules->keys, key);
  return index == NO_ID ? NULL : modules->by_key.items[index];
}

void
module_open_listed (struct module *module)
{
  static const struct image no_image = { .path = "", .address_bytes = 8 };
  module->has_code = true;
  code_open (&module->code, &no_image, NULL, &module->listed.table, false);
}

bool
module_read_listed (struct module *module, struct error *error)
{
  const char *path = module->named.symbols;
  struct file file;
  struct bytes text;
  if (!path || module->listed.table.symbols.count > 0)
    return true;
  bool ok = file_open_text (&file, path, &text, error)
            && symbol_file_parse (&module->listed, path, text, module->image,
                                  error);
  file_close (&file);
  return ok;
}

unsigned
modules_idle_jobs (const struct modules *modules)
{
  unsigned jobs = modules->jobs;
  for (size_t i = 0; i < modules->list.count && jobs > 1; i++)
    jobs -= debug_info_is_busy (modules->list.items[i]->debug);
  return jobs;
}

struct function_search
{
  struct module *module;
  bool no_statics;
  struct error *error;
};

static void
find_functions (void *context)
{
  const struct function_search *search = context;
  struct module *module = search->module;
  const struct symbol_table *listed = &module->listed.table;
  if (image_read_symbols (module->image, search->error))
    module->code.functions = functions_new (
        module->image, listed->symbols.count > 0 ? listed : NULL,
        search->no_statics);
}

bool
module_open_code (struct module *module, const struct modules *modules,
                  const enum debug_detail *detail, bool no_statics,
                  struct error *error)
{
  struct function_search search = { module, no_statics, error };
  if (module->has_code)
    return true;
  if (detail)
    module->debug = debug_info_read (
        module->image, *detail, modules_idle_jobs (modules), modules->notes,
        (struct errand){ find_functions, &search });
  else
    find_functions (&search);
  if (!module->code.functions)
    return false;
  module->code.image = module->image;
  module->code.lines = line_map_new (module->image, module->debug);
  module->has_code = true;
  return true;
}

void
module_name_functions (struct module *module, const struct modules *modules,
                       struct naming *naming, const uint64_t *addresses,
                       size_t count)
{
  naming->code = &module->code;
  naming->is_own = module->kind == MODULE_OWN;
  naming_find_doubts (naming, addresses, count);
  if (naming->doubts.count > 0 && !module->debug)
    {
      module->debug = debug_info_read (module->image, DEBUG_LINES,
                                       modules_idle_jobs (modules),
                                       modules->notes, (struct errand){ 0 });
      line_map_free (module->code.lines);
      module->code.lines = line_map_new (module->image, module->debug);
    }
  naming->debug = module->debug;
  naming_apply (naming);
}

/* The scope at a function's start tells its file, whatever was sampled.  */
static void
touch_function_starts (struct module *module)
{
  const struct functions *functions = module->code.functions;
  struct function_span span = { 0 };
  for (size_t i = 0, count = module->touched.count; i < count; i++)
    if (module->touched.items[i] >= span.high)
      {
        span = functions_span_at (functions, module->touched.items[i]);
        if (span.function != NO_ID)
          VECTOR_APPEND (&module->touched,
                         functions->list.items[span.function].address);
      }
  SORT_KEYED (&module->touched);
}

static void
find_scopes (struct module *module)
{
  touch_function_starts (module);
  const uint64_t *addresses = module->touched.items;
  module->scopes = line_map_read_scopes (module->code.lines, addresses,
                                         module->touched.count);
  module->innermost = line_map_find_scopes (module->code.lines, module->scopes,
                                            addresses, module->touched.count);
}

void
modules_decode (struct modules *modules, bool with_scopes, bool no_statics)
{
  const enum debug_detail detail
      = with_scopes ? DEBUG_LINES_BEFORE_SCOPES : DEBUG_LINES;
  for (size_t i = 0; i < modules->list.count; i++)
    {
      struct module *module = modules->list.items[i];
      if (!module->image || module->touched.count == 0)
        continue;
      SORT_KEYED (&module->touched);
      /* This cannot fail: no image is still bare when it is touched.  */
      module_open_code (module, modules, &detail, no_statics,
                        &(struct error){ 0 });
      module_name_functions (module, modules, &(struct naming){ 0 },
                             module->touched.items, module->touched.count);
      if (with_scopes)
        find_scopes (module);
    }
}

struct scope_ref
module_scope_at (const struct module *module, uint64_t address)
{
  if (!module->innermost)
    return (struct scope_ref){ 0 };
  return module->innermost[COUNT_UPTO (module->touched.items,
                                       module->touched.count, address)
                           - 1];
}

static void
module_free (struct module *module)
{
  free (module->innermost);
  debug_info_free (module->scopes);
  free (module->touched.items);
  code_close (&module->code);
  debug_info_free (module->debug);
  symbol_file_free (&module->listed);
  image_close (module->image);
  free (module);
}

void
modules_free (struct modules *modules)
{
  for (size_t i = 0; i < modules->list.count; i++)
    module_free (modules->list.items[i]);
  free ((void *)modules->list.items);
  free ((void *)modules->by_key.items);
  string_pool_free (&modules->keys);
  arena_free (&modules->strings);
}
