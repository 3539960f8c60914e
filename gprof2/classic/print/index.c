/* The index of the call graph, by name, in three columns.  */

#include "gprof2/classic/graph/table_order.h"
#include "gprof2/classic/print/page.h"

#include <stdio.h>

#define COLUMN_COUNT 3
#define LABEL_BYTES 32

/* Where in its column an index ends.  */
#define INDEX_END 5

static const char *
cycle_label (const struct vertex *cycle, char *label)
{
  snprintf (label, LABEL_BYTES, "<cycle %" PRIu32 ">", cycle->cycle);
  return label;
}

static void
write_traditional_cell (const struct page *page, const struct vertex *vertex)
{
  char index[LABEL_BYTES], label[LABEL_BYTES];
  snprintf (index, sizeof index,
            vertex->is_chosen ? "[%" PRIu32 "]" : "(%" PRIu32 ")",
            vertex->index);
  write_format (page->out, "%6.*s %-19.19s",
                page->view->oddities.cuts_long_indexes ? 6 : LABEL_BYTES,
                index,
                vertex->node == NO_ID ? cycle_label (vertex, label)
                                      : view_name (page->view, vertex->node));
}

/* Return the column after the cell, which starts at COLUMN and belongs at
   START.  As in GNU's layout, the blanks around the index do not count.  */
static size_t
write_cell (const struct page *page, const struct vertex *vertex,
            size_t column, size_t start)
{
  size_t indexed = column + page_index_width (vertex);
  column = max_u64 (indexed, start + INDEX_END);
  write_spaces (page->out, column - indexed + 1);
  page_write_index (page, vertex);
  write_char (page->out, ' ');
  if (vertex->node == NO_ID)
    {
      char label[LABEL_BYTES];
      write_text (page->out, cycle_label (vertex, label));
      return column + strlen (label);
    }
  const struct node *node = &page->view->nodes.items[vertex->node];
  column += page_write_name (page, vertex->node);
  if (page->settings.by_line || !node->is_static || node->file == NO_ID)
    return column;
  write_text (page->out, " (");
  write_text (page->out, page->file_labels[node->file]);
  write_char (page->out, ')');
  return column + strlen (" ()") + strlen (page->file_labels[node->file]);
}

static size_t
height_of (const id_vector *cells)
{
  return (cells->count + COLUMN_COUNT - 1) / COLUMN_COUNT;
}

static void
write_batch (const struct page *page, const void *rows, size_t first,
             size_t end)
{
  const id_vector *cells = rows;
  const struct vertex *vertices = page->graph->vertices.items;
  size_t height = height_of (cells),
         width = (size_t)(page->settings.width - 1) / COLUMN_COUNT;
  id_vector nodes = { 0 };
  for (size_t row = first; row < end; row++)
    for (size_t cell = row; cell < cells->count; cell += height)
      if (cells->items[cell] < page->graph->node_vertices)
        VECTOR_APPEND (&nodes, vertices[cells->items[cell]].node);
  page_warm_names (page, &nodes);
  free (nodes.items);

  for (size_t row = first; row < end; row++)
    {
      for (size_t cell = row, column = 0, start = 0; cell < cells->count;
           cell += height, start += width)
        if (page->settings.traditional)
          write_traditional_cell (page, &vertices[cells->items[cell]]);
        else
          column = write_cell (page, &vertices[cells->items[cell]], column,
                               start);
      write_char (page->out, '\n');
    }
}

void
report_index (const struct page *page)
{
  id_vector cells = table_order_index (page->graph, page->settings.lists_idle);
  write_text (page->out, "\f\nIndex by function name\n\n");
  page_write_rows (page, &cells, height_of (&cells), write_batch);
  free (cells.items);
}
