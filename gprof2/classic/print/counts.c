/* Execution counts, for -C.  */

#include "gprof2/classic/print/page.h"
#include "lib/sort.h"

/* By file and line where both nodes have one, and otherwise by address.
   That is no order, so the result depends on how the sort merges.  */
static int
gnu_compares_places (const void *context, uint32_t left, uint32_t right)
{
  const struct view *view = context;
  const struct node *a = &view->nodes.items[left],
                    *b = &view->nodes.items[right];
  if (a->file != NO_ID && b->file != NO_ID)
    {
      if (a->file != b->file)
        return strcmp (string_pool_text (&view->files, a->file),
                       string_pool_text (&view->files, b->file));
      if (a->line != b->line)
        return COMPARE (a->line, b->line);
    }
  return COMPARE (a->address, b->address);
}

static void
write_count (const struct page *page, uint32_t id, uint64_t address,
             uint64_t count)
{
  const struct view *view = page->view;
  const struct node *node = &view->nodes.items[id];
  if (count > 0 || page->settings.lists_idle)
    write_format (
        page->out, "%s:%d: (%s:0x%" PRIx64 ") %" PRIu64 " executions\n",
        node->file == NO_ID ? UNKNOWN_NAME
                            : string_pool_text (&view->files, node->file),
        (int)node->line, view_name (view, id),
        view_printed_address (view, address), count);
}

void
report_counts (struct page *page)
{
  id_vector nodes = { 0 };
  for (uint32_t id = 0; id < page->view->code_nodes; id++)
    if (selection_accepts (page->costs->selection, TOPIC_COUNTS, id))
      VECTOR_APPEND (&nodes, id);
  sort_ids (nodes.items, nodes.count, gnu_compares_places, page->view);
  page_break (page);
  for (size_t i = 0; i < nodes.count; i++)
    {
      uint32_t id = nodes.items[i];
      const struct node_block *blocks;
      size_t block_count = costs_blocks_of (page->costs, id, &blocks);
      write_count (page, id, page->view->nodes.items[id].address,
                   costs_of (page->costs, id).calls);
      for (size_t j = 0; j < block_count; j++)
        write_count (page, id, blocks[j].block.address, blocks[j].block.count);
    }
  free (nodes.items);
}
