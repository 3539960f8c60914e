/* Build the precise view: a node for each function, and with -l one for each
   source line that is in it.  */

#include "gprof2/classic/view/precise_view.h"

struct building
{
  const struct precise_view_request *request;
  struct view *view;
  uint32_t *entries;   /* By function: its node.  */
  struct id_map lines; /* Entry, file and line to a node.  */
};

static uint32_t
intern_file (struct view *view, const struct hashed_text *file)
{
  return file ? string_pool_intern_hashed (&view->files, *file) : NO_ID;
}

/* With -R, the functions of an object file share a node.  */
static void
add_entries (struct building *building)
{
  const struct precise_view_request *request = building->request;
  const struct functions *functions = request->code->functions;
  struct view *view = building->view;
  struct id_map objects = { 0 };
  VECTOR_RESERVE (&view->nodes, functions->list.count + VIEW_CODELESS_NODES);
  for (size_t i = 0; i < functions->list.count; i++)
    {
      const struct function *function = &functions->list.items[i];
      const struct link_entry *linked
          = request->link_map
                ? link_map_find (request->link_map, function->symbol->name)
                : NULL;
      uint32_t name = string_pool_intern (
          &view->names, linked ? linked->object : function->symbol->name);
      uint32_t id = (uint32_t)view->nodes.count;
      building->entries[i]
          = linked ? id_map_intern (&objects, name, 0, id) : id;
      if (building->entries[i] != id)
        continue;
      view_add_aliases (view,
                        functions_aliases (functions, function->address));
      struct line_span at = line_map_find (
          request->code->lines, function->address, function->address);
      VECTOR_APPEND (&view->nodes,
                     (struct node){ .address = function->address,
                                    .name = name,
                                    .is_function = true,
                                    .is_static = function->symbol->is_local,
                                    .is_symbol = true,
                                    .is_object_file = linked != NULL,
                                    .file = intern_file (view, at.file),
                                    .line = at.line,
                                    .function = id });
    }
  id_map_free (&objects);
}

static uint32_t
line_node (struct building *building, uint32_t entry, uint64_t address,
           struct code_span span)
{
  struct view *view = building->view;
  struct node node = view->nodes.items[entry];
  uint32_t file = intern_file (view, span.file);
  if (file == node.file && span.line == node.line)
    return entry;
  uint32_t id = id_map_intern (&building->lines, entry,
                               id_pair (file, span.line), view->nodes.count);
  if (id == view->nodes.count)
    VECTOR_APPEND (&view->nodes, (struct node){ .address = address,
                                                .name = node.name,
                                                .is_static = node.is_static,
                                                .file = file,
                                                .line = span.line,
                                                .function = entry });
  return id;
}

static void
add_lines (struct building *building, uint32_t entry, uint64_t low,
           uint64_t high)
{
  for (struct code_span span; low < high; low = span.high)
    {
      span = code_span_at (building->request->code, low, GRAIN_LINE);
      VECTOR_APPEND (
          &building->view->spans,
          (struct segment){ low, line_node (building, entry, low, span) });
    }
}

/* Which functions are to be divided into lines.  The caller frees this.  */
static bool *
choose_divided (const struct precise_view_request *request)
{
  const struct functions *functions = request->code->functions;
  const struct placement *placement = request->placement;
  bool *divided = XNEWVEC (bool, functions->list.count);
  memset (divided, request->by_line && !placement,
          functions->list.count * sizeof *divided);
  size_t samples
      = request->by_line && placement ? placement->samples.count : 0;
  size_t calls = request->by_line && placement ? placement->calls.count : 0;
  for (size_t i = 0; i < samples + calls; i++)
    {
      uint32_t function = functions_at (
          functions, i < samples ? placement->samples.items[i].address
                                 : placement->calls.items[i - samples].from);
      if (function != NO_ID)
        divided[function] = true;
    }
  return divided;
}

struct view *
precise_view_new (const struct precise_view_request *request)
{
  const struct functions *functions = request->code->functions;
  struct view *view = XCNEW (struct view);
  struct building building
      = { request, view, XNEWVEC (uint32_t, functions->list.count), { 0 } };
  view->image = request->code->image;
  add_entries (&building);

  bool *divided = choose_divided (request);
  for (size_t i = 0; i < functions->spans.count; i++)
    {
      struct segment span = functions->spans.items[i];
      if (span.value != NO_ID && divided[span.value])
        add_lines (&building, building.entries[span.value], span.low,
                   functions->spans.items[i + 1].low);
      else
        VECTOR_APPEND (
            &view->spans,
            (struct segment){ span.low, span.value == NO_ID
                                            ? NO_ID
                                            : building.entries[span.value] });
    }
  free (divided);
  free (building.entries);
  id_map_free (&building.lines);
  view_finish (view);
  return view;
}
