/* Look-ups that are the same in every view.  */

#include "gprof2/classic/view/view.h"

#include "lib/sort.h"

/* The signposts stay in the cache, where millions of nodes do not.  */
#define NODES_PER_SIGNPOST 16

size_t
view_count_upto (const struct view *view, uint64_t address)
{
  size_t passed
      = COUNT_UPTO (view->signposts.items, view->signposts.count, address);
  if (passed == 0)
    return 0;
  size_t first = (passed - 1) * NODES_PER_SIGNPOST, count = first;
  for (size_t i = first;
       i < min_u64 (first + NODES_PER_SIGNPOST, view->code_nodes); i++)
    count += view->nodes.items[i].address <= address;
  return count;
}

size_t
view_count_near (const struct view *view, uint64_t address, size_t hint)
{
  const struct node *nodes = view->nodes.items;
  size_t far = hint + NODES_PER_SIGNPOST;
  if (hint == 0 || far >= view->code_nodes || nodes[hint - 1].address > address
      || nodes[far].address <= address)
    return view_count_upto (view, address);
  while (nodes[hint].address <= address)
    hint++;
  return hint;
}

void
view_warm (const struct view *view, uint64_t address)
{
  size_t passed
      = COUNT_UPTO (view->signposts.items, view->signposts.count, address);
  size_t end = min_u64 (passed * NODES_PER_SIGNPOST, view->code_nodes);
  for (size_t i = end - min_u64 (end, NODES_PER_SIGNPOST); i < end; i += 2)
    __builtin_prefetch (&view->nodes.items[i]);
}

uint32_t
view_node_at (const struct view *view, uint64_t address)
{
  if (view->spans.count > 0)
    {
      size_t upto = COUNT_UPTO (view->spans.items, view->spans.count, address);
      return upto > 0 ? view->spans.items[upto - 1].value : NO_ID;
    }
  size_t upto = view_count_upto (view, address);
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
  return (uint32_t)view_count_upto (view, view->symbol_starts.items[next] - 1)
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
view_add_aliases (struct view *view, struct aliases aliases)
{
  for (size_t i = 0; i < aliases.count; i++)
    VECTOR_APPEND (&view->aliases,
                   (struct node_alias){ view->nodes.count,
                                        aliases.items[i].symbol->name });
}

void
view_finish (struct view *view)
{
  view->code_nodes = (uint32_t)view->nodes.count;
  for (size_t i = 0; view->spans.count == 0 && i < view->code_nodes;
       i += NODES_PER_SIGNPOST)
    VECTOR_APPEND (&view->signposts, view->nodes.items[i].address);
  view->unknown = add_codeless_node (view, UNKNOWN_NAME);
  view->indirect = add_codeless_node (view, "<indirect child>");
  view->name_ranks = string_pool_ranks (&view->names);
  for (uint32_t name = 0; name < view->names.entries.count; name++)
    {
      unsigned char first
          = (unsigned char)string_pool_text (&view->names, name)[0];
      view->first_reserved += first < '_';
      view->reserved_count += first == '_';
    }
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
  free (view->aliases.items);
  free (view->spans.items);
  free (view->signposts.items);
  free (view->omissions.items);
  free (view->symbol_starts.items);
  free (view);
}
