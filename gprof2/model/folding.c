/* Fold clones into their origin, and add up the lines of each.  */

#include "gprof2/model/folding.h"

#include "lib/sort.h"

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

static void
merge_spellings (struct folding *folding)
{
  const struct string_pool *files = &folding->model->files;
  uint32_t *firsts = ids_new (files->entries.count);
  folding->file_of = ids_new (files->entries.count);
  folding->path_of = ids_new (files->entries.count);
  for (uint32_t file = 0; file < files->entries.count; file++)
    {
      char *text = path_simplified (string_pool_text (files, file));
      uint32_t path = string_pool_copy (&folding->paths, text, strlen (text));
      if (firsts[path] == NO_ID)
        firsts[path] = file;
      folding->path_of[file] = path;
      folding->file_of[file] = firsts[path];
      free (text);
    }
  free (firsts);
}

static uint32_t
first_spelling (const struct folding *folding, uint32_t file)
{
  return file == NO_ID ? NO_ID : folding->file_of[file];
}

uint32_t
folding_file_of_span (const struct folding *folding, struct code_span span)
{
  return span.file && span.line ? first_spelling (
             folding,
             string_pool_find (&folding->model->files, span.file->text))
                                : NO_ID;
}

/* A clone may start with code inlined from another file, so its own file is
   better told by its outermost frames.  Return one of those for each function
   whose first instruction misleads.  */
static uint32_t *
find_home_frames (const struct model *model)
{
  uint32_t *homes = ids_new (model->functions.count);
  const struct model_frame *frames = model->frames.items;
  for (uint32_t id = (uint32_t)model->frames.count; id-- > 0;)
    if (frames[id].caller == NO_ID && frames[id].file != NO_ID)
      homes[frames[id].function] = id;
  for (uint32_t id = 0; id < model->frames.count; id++)
    if (frames[id].caller == NO_ID
        && frames[id].file == model->functions.items[frames[id].function].file)
      homes[frames[id].function] = NO_ID;
  return homes;
}

static void
add_functions (struct folding *folding)
{
  const struct model *model = folding->model;
  uint32_t *homes = find_home_frames (model);
  struct id_map known = { 0 };
  folding->function_of = ids_new (model->functions.count);
  for (size_t i = 0; i < model->functions.count; i++)
    {
      const struct model_function *part = &model->functions.items[i];
      const struct model_frame *home
          = homes[i] == NO_ID ? NULL : &model->frames.items[homes[i]];
      uint32_t file = first_spelling (folding, home ? home->file : part->file),
               line = home ? home->line : part->line;
      uint32_t id = folding->function_of[i] = id_map_intern (
          &known, part->origin, file, folding->functions.count);
      if (id == folding->functions.count)
        VECTOR_APPEND (&folding->functions,
                       (struct folded_function){ .name = part->origin,
                                                 .file = file,
                                                 .line = line,
                                                 .kind = part->kind,
                                                 .first_part = NO_ID });
      struct folded_function *function = &folding->functions.items[id];
      if (part->name == part->origin)
        function->line = line;
      function->calls += part->calls + part->self_calls;
      amount_add (&function->self, part->self);
      amount_add (&function->total, part->total);
    }
  folding->next_part = ids_new (model->functions.count);
  for (uint32_t i = (uint32_t)model->functions.count; i-- > 0;)
    {
      uint32_t *first
          = &folding->functions.items[folding->function_of[i]].first_part;
      folding->next_part[i] = *first;
      *first = i;
    }
  id_map_free (&known);
  free (homes);
}

static bool
is_split_part (const struct model *model, uint32_t id)
{
  const struct model_function *function = &model->functions.items[id];
  const char *name = string_pool_text (&model->names, function->name);
  return strstr (name + origin_length (name), ".part") != NULL;
}

/* Parts that call each other, directly or not, were each counted whole.  */
static void
remove_inner_calls (struct folding *folding)
{
  const struct model *model = folding->model;
  for (size_t i = 0; i < model->arcs.count; i++)
    {
      const struct model_arc *arc = &model->arcs.items[i];
      uint32_t id = folding->function_of[arc->caller];
      if (arc->caller == arc->callee
          || id != folding->function_of[arc->callee])
        continue;
      struct folded_function *function = &folding->functions.items[id];
      if (is_split_part (model, arc->callee))
        function->calls -= min_u64 (arc->count, function->calls);
      for (unsigned d = 0; d < model->dimension_count; d++)
        function->total.of[d] -= arc->total.of[d];
    }
  for (size_t i = 0; i < folding->functions.count; i++)
    for (unsigned d = 0; d < model->dimension_count; d++)
      if (folding->functions.items[i].total.of[d] > model->dimensions[d].total)
        folding->functions.items[i].total.of[d] = model->dimensions[d].total;
}

static uint64_t
place_key (const void *context, uint32_t id)
{
  const struct folding *folding = context;
  const struct model_frame *frame = &folding->model->frames.items[id];
  return id_pair (first_spelling (folding, frame->file), frame->line);
}

static uint64_t
function_key (const void *context, uint32_t id)
{
  const struct folding *folding = context;
  return folding->function_of[folding->model->frames.items[id].function];
}

static void
list_lines (struct folding *folding, struct id_map *ids)
{
  const struct model *model = folding->model;
  uint32_t *order = ids_in_order (model->frames.count);
  sort_ids_by_key (order, model->frames.count, place_key, folding);
  sort_ids_by_key (order, model->frames.count, function_key, folding);
  folding->line_of = ids_new (model->frames.count);
  for (size_t i = 0; i < model->frames.count; i++)
    {
      const struct model_frame *frame = &model->frames.items[order[i]];
      uint32_t owner = folding->function_of[frame->function];
      struct folded_function *function = &folding->functions.items[owner];
      uint32_t id = folding->line_of[order[i]] = id_map_intern (
          ids, owner, place_key (folding, order[i]), folding->lines.count);
      if (id == folding->lines.count)
        {
          if (function->line_count++ == 0)
            function->first_line = id;
          VECTOR_APPEND (&folding->lines,
                         (struct folded_line){
                             .function = owner,
                             .file = first_spelling (folding, frame->file),
                             .line = frame->line,
                             .is_inlined = true });
        }
      if (frame->caller == NO_ID || frame->name == function->name)
        folding->lines.items[id].is_inlined = false;
    }
  free (order);
}

static void
add_line_costs (struct folding *folding, const struct id_map *ids)
{
  const struct model *model = folding->model;
  for (size_t i = 0; i < model->lines.count; i++)
    {
      const struct model_line *part = &model->lines.items[i];
      struct folded_line *line = &folding->lines.items[id_map_find (
          ids, folding->function_of[part->function],
          id_pair (first_spelling (folding, part->file), part->line))];
      line->calls += part->calls;
      amount_add (&line->self, part->self);
      amount_add (&line->total, part->total);
    }
}

static bool
is_system_path (const char *path)
{
  static const char *const prefixes[]
      = { "/usr/include/", "/usr/local/include/", "/usr/lib/", "/rustc/" };
  static const char *const infixes[]
      = { "/include/c++/", "/lib/gcc/", "/lib/clang/", "/sysroot/usr/" };
  for (size_t i = 0; i < ARRAY_SIZE (prefixes); i++)
    if (starts_with (path, prefixes[i]))
      return true;
  for (size_t i = 0; i < ARRAY_SIZE (infixes); i++)
    if (strstr (path, infixes[i]))
      return true;
  return false;
}

/* Charge each frame to the innermost of the user's frames on its inline path,
   or to itself if there is none.  */
static void
charge_lines (struct folding *folding)
{
  const struct model *model = folding->model;
  folding->is_system = XNEWVEC (bool, folding->paths.entries.count);
  uint32_t *users = ids_new (model->frames.count);
  for (uint32_t path = 0; path < folding->paths.entries.count; path++)
    folding->is_system[path]
        = is_system_path (string_pool_text (&folding->paths, path));
  for (uint32_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      if (frame->file != NO_ID && !folding_is_system (folding, frame->file))
        users[id] = id;
      else if (frame->caller != NO_ID)
        users[id] = users[frame->caller];
      uint32_t line = folding->line_of[users[id] == NO_ID ? id : users[id]];
      amount_add (&folding->lines.items[line].charged, frame->self);
      if (users[id] != NO_ID && folding_is_system (folding, frame->file))
        amount_add (&folding->lines.items[line].library, frame->self);
    }
  for (size_t i = 0; i < model->calls.count; i++)
    {
      const struct model_call *call = &model->calls.items[i];
      uint32_t user = users[call->frame],
               callee = folding->function_of[call->callee];
      if (user != NO_ID
          && folding_is_system (folding,
                                folding->functions.items[callee].file))
        amount_add (&folding->lines.items[folding->line_of[user]].library,
                    call->total);
    }
  free (users);
}

struct folding *
folding_new (const struct model *model)
{
  struct folding *folding = XCNEW (struct folding);
  struct id_map line_ids = { 0 };
  folding->model = model;
  merge_spellings (folding);
  add_functions (folding);
  remove_inner_calls (folding);
  list_lines (folding, &line_ids);
  add_line_costs (folding, &line_ids);
  charge_lines (folding);
  id_map_free (&line_ids);
  return folding;
}

void
folding_free (struct folding *folding)
{
  if (!folding)
    return;
  free (folding->functions.items);
  free (folding->lines.items);
  free (folding->function_of);
  free (folding->next_part);
  free (folding->line_of);
  free (folding->file_of);
  free (folding->path_of);
  free (folding->is_system);
  string_pool_free (&folding->paths);
  free (folding);
}
