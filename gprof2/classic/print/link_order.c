/* The suggested link orders, for -r and -R.  */

#include "gprof2/classic/graph/ordering.h"
#include "gprof2/classic/graph/table_order.h"
#include "gprof2/classic/print/page.h"

static void
write_and_free (struct writer *out, text_vector names)
{
  for (size_t i = 0; i < names.count; i++)
    {
      write_text (out, names.items[i]);
      write_char (out, '\n');
    }
  free ((void *)names.items);
}

void
report_function_order (const struct page *page, bool follows_graph)
{
  const struct graph *graph = page->graph;
  bool *was_printed = XCNEWVEC (bool, graph->node_vertices);
  for (uint32_t id = 0; follows_graph && id < graph->node_vertices; id++)
    was_printed[id] = table_order_has_entry (graph, id, page->settings.by_line,
                                             page->settings.lists_idle);
  write_and_free (page->out, ordering_of_functions (graph, was_printed));
  free (was_printed);
}

void
report_file_order (const struct page *page, const struct link_map *map)
{
  write_and_free (page->out, ordering_of_files (page->graph, map));
}
