/* Look-ups that are the same in every view.  */

#include "gprof2/view/view.h"

#include "lib/sort.h"

uint32_t
view_node_at (const struct view *view, uint64_t address)
{
  if (view->spans.count > 0)
    {
      size_t upto = COUNT_UPTO (view->spans.items, view->spans.count, address);
      return upto > 0 ? view->spans.items[upto - 1].value : NO_ID;
    }
  size_t upto = COUNT_UPTO (view->nodes.items, view->code_nodes, address);
  return upto == 0
                 || (upto == view->code_nodes && address > view->last_address)
             ? NO_ID
             : (uint32_t)upto - 1;
}

uint32_t
view_last_covered (const struct view *view, uint32_t node)
{
  if (view->symbol_starts.count == 0 || !view->nodes.items[node].is_symbol)
    return node;
  size_t next
      = COUNT_UPTO (view->symbol_starts.items, view->symbol_starts.count,
                    view->nodes.items[node].address);
  if (next == view->symbol_starts.count)
    return view->code_nodes - 1;
  return (uint32_t)COUNT_UPTO (view->nodes.items, view->code_nodes,
                               view->symbol_starts.items[next] - 1)
         - 1;
}

static uint32_t
add_codeless_node (struct view *view, const char *name)
{
  uint32_t id = (uint32_t)view->nodes.count;
  VECTOR_APPEND (&view->nodes, (struct node){ .name = string_pool_intern (
                                                  &view->names, name),
                                              .is_function = true,
                                              .file = NO_ID,
                                              .function = id });
  return id;
}

void
view_finish (struct view *view)
{
  view->code_nodes = (uint32_t)view->nodes.count;
  view->unknown = add_codeless_node (view, UNKNOWN_NAME);
  view->indirect = add_codeless_node (view, "<indirect child>");
  view->name_ranks = string_pool_ranks (&view->names);
}

void
view_free (struct view *view)
{
  if (!view)
    return;
  string_pool_free (&view->names);
  string_pool_free (&view->files);
  free (view->name_ranks);
  free (view->nodes.items);
  free (view->spans.items);
  free (view->symbol_starts.items);
  free (view);
}
