/* Make a node of each function and each frame.  */

#include "gprof2/classic/view/model_view.h"

static uint32_t
copy_file (struct view *view, const struct model *model, uint32_t file)
{
  return file == NO_ID ? NO_ID
                       : string_pool_intern_hashed (
                           &view->files, model->files.entries.items[file]);
}

static void
add_functions (struct view *view, const struct model *model)
{
  for (uint32_t id = 0; id < model->functions.count; id++)
    {
      const struct model_function *function = &model->functions.items[id];
      uint32_t name = string_pool_intern_hashed (
          &view->names, model->names.entries.items[function->name]);
      view_add_aliases (view, model_aliases_of (model, id));
      VECTOR_APPEND (
          &view->nodes,
          (struct node){ .address = function->address,
                         .name = name,
                         .is_function = true,
                         .is_static = function->is_static,
                         .is_symbol = true,
                         .file = copy_file (view, model, function->file),
                         .line = function->line,
                         .function = id });
    }
}

/* A line's address is the lowest at which it was seen.  */
static uint32_t
add_line (struct view *view, const struct model *model,
          const struct model_spot *spot)
{
  const struct model_frame *frame = &model->frames.items[spot->frame];
  struct node entry = view->nodes.items[frame->function];
  uint32_t file = copy_file (view, model, frame->file);
  if (file == entry.file && frame->line == entry.line)
    return frame->function;
  VECTOR_APPEND (&view->nodes, (struct node){ .address = spot->address,
                                              .name = entry.name,
                                              .is_static = entry.is_static,
                                              .file = file,
                                              .line = frame->line,
                                              .function = frame->function });
  return (uint32_t)view->nodes.count - 1;
}

struct view *
model_view_new (const struct model *model, bool by_line, uint32_t **node_of)
{
  struct view *view = XCNEW (struct view);
  view->image = model->abi;
  add_functions (view, model);
  *node_of = ids_new (model->frames.count);
  for (size_t i = 0; i < model->spots.count; i++)
    {
      const struct model_spot *spot = &model->spots.items[i];
      uint32_t *node = &(*node_of)[spot->frame];
      if (*node == NO_ID)
        *node = by_line ? add_line (view, model, spot)
                        : model->frames.items[spot->frame].function;
    }
  view_finish (view);
  return view;
}
