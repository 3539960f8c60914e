/* The flat profile.  */

#include "gprof2/classic/graph/table_order.h"
#include "gprof2/classic/print/explanations.h"
#include "gprof2/classic/print/page.h"

struct unit
{
  char prefix;
  double scale;
};

/* The unit in which the longest call has one to three digits.  With no time
   at all, GNU is left with the largest.  */
static struct unit
unit_for_calls (const struct page *page)
{
  static const struct unit units[]
      = { { 'T', 1e-12 }, { 'G', 1e-9 }, { 'M', 1e-6 }, { 'K', 1e-3 },
          { ' ', 1 },     { 'm', 1e3 },  { 'u', 1e6 },  { 'n', 1e9 },
          { 'p', 1e12 },  { 'f', 1e15 }, { 'a', 1e18 } };
  if (page->settings.traditional)
    return (struct unit){ 'm', 1e3 };
  double longest = table_order_longest_call (page->graph) / page->costs->rate;
  size_t i = 0;
  while (longest > 0 && i + 1 < ARRAY_SIZE (units)
         && units[i].scale * longest < 1)
    i++;
  return units[i];
}

static void
write_title (struct page *page)
{
  const struct costs *costs = page->costs;
  page_break (page);
  if (!page->settings.traditional)
    write_format (page->out, "Flat profile:\n\nEach sample counts as %g %s.\n",
                  1 / costs->rate,
                  costs->long_unit ? costs->long_unit : costs->dimension.name);
  else
    {
      if (!page->settings.brief)
        {
          write_text (page->out, "\n\n\nflat profile:\n");
          explain_flat (page->out, page->costs->is_recorded);
        }
      write_format (page->out,
                    "\ngranularity: each sample hit covers %" PRIu64
                    " byte(s)",
                    costs->bin_bytes);
      if (costs->total_ticks > 0)
        write_format (page->out, " for %.2f%% of %.2f %s\n\n",
                      100 / costs->total_ticks,
                      costs->total_ticks / costs->rate, costs->dimension.name);
    }
  if (costs->total_ticks <= 0)
    write_text (page->out, " no time accumulated\n\n");
}

static void
write_headings (const struct page *page, char prefix)
{
  const struct dimension *dimension = &page->costs->dimension;
  char per_call[] = "  /call";
  per_call[0] = prefix;
  per_call[1] = dimension->abbreviation;
  write_text (
      page->out,
      "  %   cumulative   self              self     total           \n");
  write_format (page->out, " time %9.9s  %8.8s    calls %8s %8s  name    \n",
                dimension->name, dimension->name, per_call, per_call);
}

static void
write_column (struct writer *out, double value, int width)
{
  write_char (out, ' ');
  write_fixed (out, value, width, 2);
}

static const struct vertex *
vertex_of (const struct page *page, const struct flat_row *row)
{
  return &page->graph->vertices
              .items[page->graph->vertex_of_entry[row->entry]];
}

static void
write_row (const struct page *page, const struct flat_row *row, double scale)
{
  struct writer *out = page->out;
  const struct vertex *vertex = row->calls > 0 || page->settings.traditional
                                    ? vertex_of (page, row)
                                    : NULL;
  bool traditional = page->settings.traditional;
  double rate = page->costs->rate,
         total = page->costs->total_ticks > 0 ? page->costs->total_ticks : 1;
  write_fixed (out, 100 * row->ticks / total, traditional ? 5 : 6,
               traditional ? 1 : 2);
  write_column (out, row->cumulative_ticks / rate, traditional ? 10 : 9);
  write_column (out, row->ticks / rate, 8);
  if (row->calls == 0)
    write_text (out, "                             ");
  else
    {
      write_char (out, ' ');
      write_unsigned (out, row->calls, 8);
      write_column (out, scale * row->ticks / rate / (double)row->calls, 8);
      write_column (out,
                    scale * (vertex->ticks + vertex->child_ticks) / rate
                        / (double)row->calls,
                    8);
      write_text (out, "  ");
    }
  if (traditional)
    page_write_reference (page, row->node, vertex);
  else
    page_write_name (page, row->node);
  write_char (out, '\n');
}

struct table
{
  flat_rows rows;
  struct unit unit;
};

static void
write_batch (const struct page *page, const void *context, size_t first,
             size_t end)
{
  const struct table *table = context;
  const struct flat_row *rows = table->rows.items;
  id_vector nodes = { 0 };
  VECTOR_RESERVE (&nodes, end - first);
  for (size_t i = first; i < end; i++)
    {
      VECTOR_APPEND (&nodes, rows[i].node);
      if (rows[i].calls > 0)
        __builtin_prefetch (&vertex_of (page, &rows[i])->ticks);
    }
  page_warm_names (page, &nodes);
  free (nodes.items);
  for (size_t i = first; i < end; i++)
    write_row (page, &rows[i], table->unit.scale);
}

void
report_flat (struct page *page, flat_rows rows)
{
  struct table table = { rows, unit_for_calls (page) };
  write_title (page);
  write_headings (page, table.unit.prefix);
  page_write_rows (page, &table, table.rows.count, write_batch);

  if (!page->settings.brief && !page->settings.traditional)
    explain_flat (page->out, page->costs->is_recorded);
}
