/* The call graph.  */

#include "gprof2/classic/graph/table_order.h"
#include "gprof2/classic/print/explanations.h"
#include "gprof2/classic/print/page.h"

#define INDEX_COLUMNS 6
#define PERCENT_COLUMNS 5
#define NUMBER_COLUMNS 7
#define TRADITIONAL_CHILDREN_COLUMNS 11
#define INDENT "     "

static int
children_columns (const struct page *page)
{
  return page->settings.traditional ? TRADITIONAL_CHILDREN_COLUMNS
                                    : NUMBER_COLUMNS;
}

static void
write_headings (struct page *page)
{
  struct writer *out = page->out;
  double ticks = page->graph->counted_ticks;
  page_break (page);
  if (!page->settings.traditional)
    write_text (out, page->settings.brief
                         ? "\t\t\tCall graph\n\n"
                         : "\t\t     Call graph (explanation follows)\n\n");
  write_format (out,
                "\ngranularity: each sample hit covers %" PRIu64 " byte(s)",
                page->costs->bin_bytes);
  /* The unit reads "seconds" in any dimension, and parsers expect it.  */
  if (ticks > 0)
    write_format (out, " for %.2f%% of %.2f seconds\n\n", 100 / ticks,
                  ticks / page->costs->rate);
  else
    write_text (out, " no time propagated\n\n");
  write_text (
      out,
      page->settings.traditional
          ? "                                  called/total       parents \n"
            "index  %time    self descendants  called+self    name    "
            "\tindex\n"
            "                                  called/total       children\n\n"
          : "index % time    self  children    called     name\n");
}

static void
write_times (const struct page *page, double ticks, double child_ticks)
{
  write_char (page->out, ' ');
  write_fixed (page->out, ticks / page->costs->rate, NUMBER_COLUMNS, 2);
  write_char (page->out, ' ');
  write_fixed (page->out, child_ticks / page->costs->rate,
               children_columns (page), 2);
  write_char (page->out, ' ');
}

static void
write_margin (const struct page *page)
{
  write_spaces (page->out, INDEX_COLUMNS + 1 + PERCENT_COLUMNS);
}

static void
write_no_times (const struct page *page)
{
  write_spaces (page->out,
                NUMBER_COLUMNS + (size_t)children_columns (page) + 3);
}

static void
write_no_calls (const struct page *page)
{
  write_spaces (page->out, 2 * NUMBER_COLUMNS + 1);
}

/* Write "FIRST", SEPARATOR and "SECOND", or blanks if SEPARATOR is one.  */
static void
write_calls (const struct page *page, uint64_t first, char separator,
             uint64_t second)
{
  write_unsigned (page->out, first, NUMBER_COLUMNS);
  write_char (page->out, separator);
  if (separator == ' ')
    write_spaces (page->out, NUMBER_COLUMNS);
  else
    write_unsigned (page->out, second, -NUMBER_COLUMNS);
}

static void
write_own_calls (const struct page *page, const struct vertex *vertex)
{
  write_calls (page, vertex->calls, vertex->self_calls > 0 ? '+' : ' ',
               vertex->self_calls);
}

static void
end_with_name (const struct page *page, uint32_t node,
               const struct vertex *vertex)
{
  write_text (page->out, INDENT);
  page_write_reference (page, node, vertex);
  write_char (page->out, '\n');
}

static void
write_edges (const struct page *page, const edge_vector *edges,
             bool are_callers)
{
  const struct graph *graph = page->graph;
  for (size_t i = 0; i < edges->count; i++)
    {
      const struct edge *edge = &edges->items[i];
      bool has_times = graph_has_times (graph, edge);
      write_margin (page);
      if (has_times)
        write_times (page, edge->ticks, edge->child_ticks);
      else
        write_no_times (page);
      if (graph->costs->is_recorded && edge->count == 0)
        write_no_calls (page);
      else
        write_calls (
            page, edge->count, has_times ? '/' : ' ',
            graph->costs->is_recorded
                ? graph->received[edge->callee]
                : graph->vertices.items[graph_whole (graph, edge->callee)]
                      .calls);
      const struct vertex *other
          = &graph->vertices.items[are_callers ? edge->caller : edge->callee];
      end_with_name (page, are_callers ? edge->site : other->node, other);
    }
}

/* GNU cuts the index to its column, which drops the bracket from 10000 up
   and digits from 100000.  */
static void
gnu_cuts_long_index (const struct page *page, uint32_t index)
{
  while (index >= 100000)
    index /= 10;
  write_char (page->out, '[');
  write_unsigned (page->out, index, 0);
}

static void
write_primary_start (const struct page *page, const struct vertex *vertex)
{
  size_t width = page_index_width (vertex);
  if (width > INDEX_COLUMNS && page->view->oddities.cuts_long_indexes)
    gnu_cuts_long_index (page, vertex->index);
  else
    page_write_index (page, vertex);
  write_spaces (page->out, 1 + INDEX_COLUMNS - min_u64 (width, INDEX_COLUMNS));
  write_fixed (
      page->out,
      100 * vertex_total (vertex)
          / (page->graph->counted_ticks > 0 ? page->graph->counted_ticks : 1),
      PERCENT_COLUMNS, 1);
  write_times (page, vertex->counted_ticks, vertex->counted_child_ticks);
}

static void
write_cycle (const struct page *page, const struct vertex *cycle)
{
  write_primary_start (page, cycle);
  if (page->costs->is_recorded)
    write_no_calls (page);
  else
    write_own_calls (page, cycle);
  write_format (page->out, " <cycle %" PRIu32 " as a whole> [%" PRIu32 "]\n",
                cycle->cycle, cycle->index);
  id_vector members = table_order_members (page->graph, cycle->cycle);
  for (size_t i = 0; i < members.count; i++)
    {
      const struct vertex *member
          = &page->graph->vertices.items[members.items[i]];
      write_margin (page);
      write_times (page, member->counted_ticks, member->counted_child_ticks);
      if (page->costs->is_recorded)
        write_calls (page, page->graph->received[members.items[i]], ' ', 0);
      else
        write_own_calls (page, member);
      end_with_name (page, member->node, member);
    }
  free (members.items);
}

static void
write_function (const struct page *page, uint32_t id, edge_vector *edges)
{
  const struct vertex *vertex = &page->graph->vertices.items[id];
  table_order_callers (page->graph, id, edges);
  write_edges (page, edges, true);
  if (edges->count == 0)
    {
      write_margin (page);
      write_no_times (page);
      write_no_calls (page);
      write_text (page->out, INDENT "<spontaneous>\n");
    }
  write_primary_start (page, vertex);
  if (vertex->calls + vertex->self_calls == 0)
    write_no_calls (page);
  else
    write_own_calls (page, vertex);
  write_char (page->out, ' ');
  page_write_reference (page, vertex->node, vertex);
  write_char (page->out, '\n');
  table_order_callees (page->graph, id, edges);
  write_edges (page, edges, false);
}

static void
append_list (id_vector *ids, struct id_list list)
{
  for (uint32_t i = 0; i < list.count; i++)
    VECTOR_APPEND (ids, list.ids[i]);
}

/* Touch all that the COUNT entries of VERTICES will read, a level at a time.
 */
static void
warm_entries (const struct page *page, const uint32_t *vertices, size_t count)
{
  const struct graph *graph = page->graph;
  id_vector edges = { 0 }, named = { 0 };
  for (size_t i = 0; i < count; i++)
    if (vertices[i] < graph->node_vertices)
      {
        __builtin_prefetch (id_lists_at (graph->in, vertices[i]).ids);
        __builtin_prefetch (id_lists_at (graph->out, vertices[i]).ids);
        VECTOR_APPEND (&named, vertices[i]);
      }
  for (size_t i = 0; i < named.count; i++)
    {
      append_list (&edges, id_lists_at (graph->in, named.items[i]));
      append_list (&edges, id_lists_at (graph->out, named.items[i]));
    }
  for (size_t i = 0; i < edges.count; i++)
    {
      VECTOR_APPEND (&named, graph->edges[edges.items[i]].caller);
      VECTOR_APPEND (&named, graph->edges[edges.items[i]].callee);
    }
  for (size_t i = 0; i < named.count; i++)
    {
      const struct vertex *vertex = &graph->vertices.items[named.items[i]];
      __builtin_prefetch (&vertex->counted_child_ticks);
      named.items[i] = vertex->node;
    }
  page_warm_names (page, &named);
  free (edges.items);
  free (named.items);
}

static void
write_batch (const struct page *page, const void *rows, size_t first,
             size_t end)
{
  const uint32_t *ids = rows;
  edge_vector edges = { 0 };
  warm_entries (page, ids + first, end - first);
  for (size_t i = first; i < end; i++)
    {
      if (ids[i] < page->graph->node_vertices)
        write_function (page, ids[i], &edges);
      else
        write_cycle (page, &page->graph->vertices.items[ids[i]]);
      if (page->settings.traditional)
        write_char (page->out, '\n');
      write_text (page->out,
                  "-----------------------------------------------\n");
      if (page->settings.traditional)
        write_char (page->out, '\n');
    }
  free (edges.items);
}

void
report_call_graph (struct page *page)
{
  const struct page_settings *settings = &page->settings;
  id_vector entries = table_order_entries (page->graph, settings->by_line,
                                           settings->lists_idle);
  if (!settings->brief && settings->traditional)
    explain_call_graph (page->out, true, page->costs->is_recorded);
  write_headings (page);
  page_write_rows (page, entries.items, entries.count, write_batch);
  free (entries.items);
  if (!settings->brief && !settings->traditional)
    explain_call_graph (page->out, false, page->costs->is_recorded);
}
