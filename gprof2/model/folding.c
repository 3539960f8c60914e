/* Fold clones into their origin, and add up the lines of each.  */

#include "gprof2/model/folding.h"

#include "gprof2/model/totals.h"
#include "gprof2/program/clones.h"
#include "gprof2/program/system_paths.h"
#include "lib/sort.h"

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
             string_pool_find_hashed (&folding->model->files, *span.file))
                                : NO_ID;
}

uint32_t
folding_last_own_line (const struct folding *folding, uint32_t id,
                       uint32_t limit)
{
  const struct folded_function *function = &folding->functions.items[id];
  uint32_t last = function->line;
  for (uint32_t i = 0; i < function->line_count; i++)
    {
      const struct folded_line *line
          = &folding->lines.items[function->first_line + i];
      if (!line->is_inlined && line->file == function->file
          && line->line > last && line->line <= limit)
        last = line->line;
    }
  return last;
}

static void
add_functions (struct folding *folding)
{
  const struct model *model = folding->model;
  struct id_map known = { 0 };
  struct string_pool names = { 0 };
  folding->function_of = ids_new (model->functions.count);
  for (size_t i = 0; i < model->functions.count; i++)
    {
      const struct model_function *part = &model->functions.items[i];
      uint32_t file = first_spelling (folding, part->file);
      uint32_t object = model->modules.items[part->module].object;
      const char *lasting = lasting_name (
          &folding->arena, string_pool_text (&model->names, part->origin));
      uint32_t id = id_map_intern (
          &known, id_pair (object, string_pool_intern (&names, lasting)), file,
          folding->functions.count);
      folding->function_of[i] = id;
      if (id == folding->functions.count)
        VECTOR_APPEND (&folding->functions,
                       (struct folded_function){
                           .module = object,
                           .name = part->origin,
                           .lasting_name = lasting,
                           .file = file,
                           .line = part->line,
                           .kind = part->kind,
                           .self = amount_new (model, &folding->arena),
                           .first_part = NO_ID });
      struct folded_function *function = &folding->functions.items[id];
      if (part->name == part->origin)
        function->line = part->line;
      amount_add (model, function->self, part->self);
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
  string_pool_free (&names);
}

static bool
is_split_part (const struct model *model, uint32_t id)
{
  const struct model_function *function = &model->functions.items[id];
  const char *name = string_pool_text (&model->names, function->name);
  return strstr (name + origin_length (name), ".part") != NULL;
}

/* A call into its own split part is no call of the function.  */
static void
total_functions (struct folding *folding)
{
  const struct model *model = folding->model;
  for (size_t i = 0; i < model->arcs.count; i++)
    {
      const struct model_arc *arc = &model->arcs.items[i];
      uint32_t id = folding->function_of[arc->callee];
      if (arc->caller == arc->callee || id != folding->function_of[arc->caller]
          || !is_split_part (model, arc->callee))
        folding->functions.items[id].calls += arc->count;
    }
  uint32_t *groups = XNEWVEC (uint32_t, model->frames.count);
  for (size_t i = 0; i < model->frames.count; i++)
    groups[i] = folding->function_of[model->frames.items[i].function];
  struct amounts totals = totals_of_frames (
      model, (struct grouping){ groups, folding->functions.count },
      &folding->arena);
  for (size_t i = 0; i < folding->functions.count; i++)
    folding->functions.items[i].total = amounts_at (totals, i);
  free (groups);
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
list_lines (struct folding *folding)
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
      if (i == 0 || owner != function_key (folding, order[i - 1])
          || place_key (folding, order[i])
                 != place_key (folding, order[i - 1]))
        {
          if (function->line_count++ == 0)
            function->first_line = (uint32_t)folding->lines.count;
          VECTOR_APPEND (&folding->lines,
                         (struct folded_line){
                             .function = owner,
                             .file = first_spelling (folding, frame->file),
                             .line = frame->line,
                             .is_inlined = true,
                             .guest = NO_ID,
                             .author = NO_ID });
        }
      folding->line_of[order[i]] = (uint32_t)folding->lines.count - 1;
      if (frame->caller == NO_ID || frame->name == function->name)
        VECTOR_LAST (&folding->lines).is_inlined = false;
    }
  free (order);
}

static void
find_system_paths (struct folding *folding)
{
  const struct model *model = folding->model;
  folding->is_system = XNEWVEC (bool, folding->paths.entries.count);
  for (uint32_t path = 0; path < folding->paths.entries.count; path++)
    folding->is_system[path]
        = is_system_source (string_pool_text (&folding->paths, path));
  for (uint32_t file = 0; file < model->files.entries.count; file++)
    if (model->modules.items[model->file_modules.items[file]].module->kind
        != MODULE_OWN)
      folding->is_system[folding->path_of[file]] = true;
}

static void
total_lines (struct folding *folding)
{
  const struct model *model = folding->model;
  struct grouping lines = { folding->line_of, folding->lines.count };
  struct amounts totals = totals_of_frames (model, lines, &folding->arena);
  uint64_t *calls = totals_count_calls (model, lines);
  for (size_t i = 0; i < folding->lines.count; i++)
    {
      struct folded_line *line = &folding->lines.items[i];
      line->calls = calls[i];
      line->total = amounts_at (totals, i);
      line->self = amount_new (model, &folding->arena);
      line->charged = amount_new (model, &folding->arena);
    }
  free (calls);
}

/* Charge each frame to the innermost of the user's frames on its inline path,
   or to itself if there is none.  */
static void
charge_lines (struct folding *folding)
{
  const struct model *model = folding->model;
  struct folded_line *lines = folding->lines.items;
  uint32_t *users = ids_new (model->frames.count);
  folding->payer_of = XNEWVEC (uint32_t, model->frames.count);
  for (uint32_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      if (folding_is_users (folding, frame->file))
        users[id] = id;
      else if (frame->caller != NO_ID)
        users[id] = users[frame->caller];
      folding->payer_of[id]
          = folding->line_of[users[id] == NO_ID ? id : users[id]];
      amount_add (model, lines[folding->line_of[id]].self, frame->self);
      amount_add (model, lines[folding->payer_of[id]].charged, frame->self);
    }
  free (users);
}

/* A user's function is known by its lines, and not by the function that the
   compiler put it in.  */
static void
find_guests (struct folding *folding)
{
  const struct model *model = folding->model;
  uint32_t *outermost = ids_new (model->frames.count); /* Of the user's.  */
  for (uint32_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      struct folded_line *line = &folding->lines.items[folding->line_of[id]];
      struct folded_function *host = &folding->functions.items[line->function];
      if (frame->caller != NO_ID)
        outermost[id] = outermost[frame->caller];
      if (!folding_is_users (folding, frame->file))
        continue;
      if (outermost[id] == NO_ID)
        outermost[id] = id;
      host->has_users_code = true;
      const struct model_frame *guest = &model->frames.items[outermost[id]];
      if (guest->caller != NO_ID && folding_is_system (folding, host->file))
        line->guest = guest->name;
    }
  free (outermost);
}

/* GCC calls every lambda operator(), which tells less than the name of the
   function around it.  */
static void
find_authors (struct folding *folding)
{
  const struct model *model = folding->model;
  uint32_t *authors = ids_new (model->frames.count);
  for (uint32_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      struct folded_line *line = &folding->lines.items[folding->line_of[id]];
      if (frame->caller == NO_ID)
        continue;
      authors[id] = authors[frame->caller];
      if (!folding_is_users (folding, frame->file))
        continue;
      if (!starts_with (string_pool_text (&model->names, frame->name),
                        "operator()"))
        authors[id] = frame->name;
      if (line->is_inlined && line->author == NO_ID)
        line->author = authors[id];
    }
  free (authors);
}

/* In one file, code without lines may be anyone's.  Among all the objects of
   a process, it is not what the user is working on.  */
static bool
is_library_code (const struct folding *folding,
                 const struct model_frame *frame)
{
  const struct model *model = folding->model;
  return model->functions.items[frame->function].kind != FUNCTION_PROFILER
         && (frame->file == NO_ID ? model->coverage == COVERS_PROCESSES
                                  : folding_is_system (folding, frame->file));
}

static void
charge_library_code (struct folding *folding)
{
  const struct model *model = folding->model;
  uint32_t nobody = (uint32_t)folding->lines.count;
  uint32_t *groups = XNEWVEC (uint32_t, model->frames.count);
  for (size_t id = 0; id < model->frames.count; id++)
    {
      const struct model_frame *frame = &model->frames.items[id];
      groups[id] = is_library_code (folding, frame) ? NO_ID
                   : folding_is_users (folding, frame->file)
                       ? folding->line_of[id]
                       : nobody;
    }
  struct amounts costs = totals_beneath (
      model, (struct grouping){ groups, (size_t)nobody + 1 }, &folding->arena);
  for (size_t i = 0; i < folding->lines.count; i++)
    folding->lines.items[i].library = amounts_at (costs, i);
  free (groups);
}

struct folding *
folding_new (const struct model *model)
{
  struct folding *folding = XCNEW (struct folding);
  folding->model = model;
  merge_spellings (folding);
  find_system_paths (folding);
  add_functions (folding);
  total_functions (folding);
  list_lines (folding);
  total_lines (folding);
  charge_lines (folding);
  find_guests (folding);
  find_authors (folding);
  charge_library_code (folding);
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
  free (folding->payer_of);
  free (folding->file_of);
  free (folding->path_of);
  free (folding->is_system);
  string_pool_free (&folding->paths);
  arena_free (&folding->arena);
  free (folding);
}
