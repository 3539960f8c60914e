/* Find the module, the function and the inline path of each location.  */

#include "gprof2/model/places.h"

#include "gprof2/program/clones.h"
#include "lib/sort.h"

/* A location, and what holds it in its module.  */
struct entry
{
  uint64_t address;
  uint32_t module;
  uint32_t function; /* In the module's code, or NO_ID.  */
  uint64_t gap;      /* Without a function: where the nameless code starts.  */
  bool needs_spot;
};

struct placing
{
  struct model *model;
  struct entry *entries; /* By location.  */
  struct place *places;  /* Likewise.  */
  size_t count;
  struct id_map modules, frames;
  struct string_pool objects;
  id_vector first_modules; /* By object.  */
  id_vector path;
};

/* ID is that of MODULE, which is new.  */
static uint32_t
object_of (struct placing *placing, const struct module *module, uint32_t id)
{
  uint32_t index = string_pool_intern (
      &placing->objects, module->name[0] == '[' ? module->name : module->path);
  if (index == placing->first_modules.count)
    VECTOR_APPEND (&placing->first_modules, id);
  return placing->first_modules.items[index];
}

static uint32_t
intern_module (struct placing *placing, const struct module *module)
{
  struct model *model = placing->model;
  uint32_t id = id_map_intern (&placing->modules, (uintptr_t)module, 0,
                               model->modules.count);
  if (id == model->modules.count)
    VECTOR_APPEND (
        &model->modules,
        (struct model_module){ .module = module,
                               .object = object_of (placing, module, id),
                               .self = amount_new (model, &model->arena) });
  return id;
}

/* A library's nameless code is told apart by the symbols around it, or its
   start-up code and its leaves would make one cycle of the whole program.  */
static struct entry
entry_at (struct placing *placing, struct module_address at)
{
  struct entry entry = { .address = at.address,
                         .module = intern_module (placing, at.module),
                         .function = NO_ID };
  if (!at.module->has_code)
    return entry;
  struct function_span span
      = functions_span_at (at.module->code.functions, at.address);
  entry.function = span.function;
  if (span.function == NO_ID && placing->model->coverage == COVERS_PROCESSES
      && at.module->kind != MODULE_KERNEL
      && at.module->kind != MODULE_ANONYMOUS)
    entry.gap = span.low;
  return entry;
}

static uint64_t
address_key (const void *context, uint32_t id)
{
  return ((const struct entry *)context)[id].address;
}

static uint64_t
module_key (const void *context, uint32_t id)
{
  return ((const struct entry *)context)[id].module;
}

static uint64_t
function_key (const void *context, uint32_t id)
{
  const struct entry *entry = (const struct entry *)context + id;
  return id_pair (entry->module, entry->function);
}

static uint32_t
intern_file (struct model *model, uint32_t module,
             const struct hashed_text *file)
{
  if (!file)
    return NO_ID;
  uint32_t id = string_pool_intern_hashed (&model->files, *file);
  if (id == model->file_modules.count)
    VECTOR_APPEND (&model->file_modules, module);
  return id;
}

/* A library's own table has the default version after a name: pow@@GLIBC.  */
static uint32_t
intern_name (struct model *model, const char *name)
{
  const char *version = strstr (name, "@@");
  return version && version > name && name[0] != '?'
                 && model->coverage == COVERS_PROCESSES
             ? string_pool_copy (&model->names, name, (size_t)(version - name))
             : string_pool_intern (&model->names, name);
}

/* A function may start with code that was inlined from another file.  It is
   then where that was called.  */
static struct line_span
start_of_function (const struct module *module, uint64_t address)
{
  struct line_span start
      = line_map_find (module->code.lines, address, address);
  struct scope_ref innermost = module_scope_at (module, address);
  const struct debug_unit *unit = innermost.unit;
  const struct scope *call = NULL;
  for (uint32_t id = innermost.scope; unit && unit->scopes[id].caller != NO_ID;
       id = unit->scopes[id].caller)
    call = &unit->scopes[id];
  if (!call || call->call_file == NO_ID || call->call_line == 0)
    return start;
  const struct hashed_text *file = &unit->files[call->call_file].path;
  if (start.file && strcmp (start.file->text, file->text) == 0)
    return start;
  return (struct line_span){ .file = file, .line = call->call_line };
}

static struct model_function
describe_known (struct model *model, const struct entry *entry)
{
  const struct module *module = model->modules.items[entry->module].module;
  const struct function *function
      = &module->code.functions->list.items[entry->function];
  const char *name = function->symbol->name;
  struct line_span start = start_of_function (module, function->address);
  struct model_function result
      = { .file = intern_file (model, entry->module, start.file),
          .line = start.line,
          .address = function->address,
          .size = function->end - function->address,
          .kind = is_profiler_name (name)     ? FUNCTION_PROFILER
                  : function->symbol->is_stub ? FUNCTION_STUB
                                              : FUNCTION_OWN,
          .is_static = function->symbol->is_local };
  result.name = intern_name (model, name);
  name = string_pool_text (&model->names, result.name);
  result.origin = string_pool_copy (&model->names, name, origin_length (name));
  return result;
}

/* IS_ALONE says that the module has no other such row.  */
static struct model_function
describe_unknown (struct model *model, const struct entry *entry,
                  bool is_alone)
{
  const char *module = model->modules.items[entry->module].module->name;
  const char *name = model->coverage != COVERS_PROCESSES ? UNKNOWN_NAME
                     : module[0] == '['                  ? module
                     : is_alone
                         ? arena_format (&model->arena, "[%s]", module)
                         : arena_format (&model->arena, "[%s+0x%" PRIx64 "]",
                                         module, entry->gap);
  uint32_t id = string_pool_intern (&model->names, name);
  return (struct model_function){
    .name = id, .origin = id, .file = NO_ID, .kind = FUNCTION_UNKNOWN
  };
}

static bool
is_same_function (const struct placing *placing, uint32_t a, uint32_t b)
{
  const struct entry *entries = placing->entries;
  return function_key (entries, a) == function_key (entries, b)
         && (entries[a].gap == entries[b].gap
             || placing->model->modules.items[entries[a].module]
                        .module->name[0]
                    == '[');
}

/* BY_ADDRESS lists the locations.  */
static void
add_functions (struct placing *placing, const uint32_t *by_address)
{
  struct model *model = placing->model;
  const struct entry *entries = placing->entries;
  size_t count = placing->count;
  uint32_t *order
      = xmemdup (by_address, count * sizeof *order, count * sizeof *order);
  sort_ids_by_key (order, count, function_key, entries);
  for (size_t first = 0, end; first < count; first = end)
    {
      const struct entry *entry = &entries[order[first]];
      uint64_t key = function_key (entries, order[first]);
      for (end = first;
           end < count && is_same_function (placing, order[first], order[end]);
           end++)
        placing->places[order[end]].function
            = (uint32_t)model->functions.count;
      bool is_alone
          = (first == 0 || function_key (entries, order[first - 1]) != key)
            && (end == count || function_key (entries, order[end]) != key);
      struct model_function function
          = entry->function == NO_ID
                ? describe_unknown (model, entry, is_alone)
                : describe_known (model, entry);
      function.module = entry->module;
      function.self = amount_new (model, &model->arena);
      VECTOR_APPEND (&model->functions, function);
    }
  free (order);
}

static uint32_t
intern_frame (struct placing *placing, struct model_frame frame,
              const struct hashed_text *file, uint32_t line)
{
  struct model *model = placing->model;
  frame.file
      = intern_file (model, model->functions.items[frame.function].module,
                     line ? file : NULL);
  frame.line = frame.file == NO_ID ? 0 : line;
  uint64_t context = frame.caller == NO_ID
                         ? id_pair (NO_ID, frame.function)
                         : id_pair (frame.caller, frame.name);
  uint32_t id
      = id_map_intern (&placing->frames, context,
                       id_pair (frame.file, frame.line), model->frames.count);
  if (id == model->frames.count)
    {
      frame.self = amount_new (model, &model->arena);
      VECTOR_APPEND (&model->frames, frame);
    }
  return id;
}

/* Each inlined scope gives its caller's line, and the line table gives the
   innermost.  */
static uint32_t
frame_at (struct placing *placing, const struct entry *entry,
          uint32_t function)
{
  struct model *model = placing->model;
  const struct module *module = model->modules.items[entry->module].module;
  struct model_frame frame = { .function = function,
                               .name = model->functions.items[function].name,
                               .caller = NO_ID };
  if (entry->function == NO_ID)
    return intern_frame (placing, frame, NULL, 0);
  struct scope_ref innermost = module_scope_at (module, entry->address);
  const struct debug_unit *unit = innermost.unit;
  placing->path.count = 0;
  for (uint32_t id = innermost.scope; unit && unit->scopes[id].caller != NO_ID;
       id = unit->scopes[id].caller)
    VECTOR_APPEND (&placing->path, id);
  while (unit && placing->path.count > 0)
    {
      const struct scope *scope
          = &unit->scopes[placing->path.items[--placing->path.count]];
      frame.caller = intern_frame (placing, frame,
                                   scope->call_file == NO_ID
                                       ? NULL
                                       : &unit->files[scope->call_file].path,
                                   scope->call_line);
      frame.name = scope->name == NO_ID
                       ? string_pool_intern (&model->names, UNKNOWN_NAME)
                       : string_pool_intern_hashed (
                           &model->names, unit->names[scope->name].name);
    }
  struct code_span span
      = code_span_at (&module->code, entry->address, GRAIN_LINE);
  return intern_frame (placing, frame, span.file, span.line);
}

static void
add_spots (struct placing *placing, const uint32_t *order)
{
  struct model *model = placing->model;
  for (size_t i = 0; i < placing->count; i++)
    {
      const struct entry *entry = &placing->entries[order[i]];
      struct place *place = &placing->places[order[i]];
      struct model_module *module = &model->modules.items[entry->module];
      place->spot = NO_ID;
      if (!entry->needs_spot)
        continue;
      if (module->spot_count == 0)
        module->first_spot = (uint32_t)model->spots.count;
      if (module->spot_count == 0
          || VECTOR_LAST (&model->spots).address != entry->address)
        {
          struct model_spot spot
              = { .address = entry->address,
                  .frame = frame_at (placing, entry, place->function) };
          spot.self = amount_new (model, &model->arena);
          VECTOR_APPEND (&model->spots, spot);
          module->spot_count++;
        }
      place->spot = (uint32_t)model->spots.count - 1;
    }
}

struct place *
places_add (struct model *model, const struct recording *recording,
            const struct module_address *addresses,
            const struct module *program)
{
  size_t count = recording->locations.count;
  struct placing placing = { .model = model,
                             .entries = XNEWVEC (struct entry, count),
                             .places = XNEWVEC (struct place, count),
                             .count = count };
  if (program)
    intern_module (&placing, program);
  for (size_t i = 0; i < count; i++)
    placing.entries[i] = entry_at (&placing, addresses[i]);
  for (size_t i = 0; i < recording->stacks.count; i++)
    placing.entries[recording->stacks.items[i].location].needs_spot = true;
  for (size_t i = 0; i < recording->calls.count; i++)
    placing.entries[recording->calls.items[i].from].needs_spot = true;

  uint32_t *order = ids_in_order (count);
  sort_ids_by_key (order, count, address_key, placing.entries);
  if (model->modules.count > 1)
    sort_ids_by_key (order, count, module_key, placing.entries);
  add_functions (&placing, order);
  add_spots (&placing, order);

  free (order);
  free (placing.entries);
  free (placing.path.items);
  free (placing.first_modules.items);
  string_pool_free (&placing.objects);
  id_map_free (&placing.modules);
  id_map_free (&placing.frames);
  return placing.places;
}
