/* The flat profile.  */

#include "gprof2/analysis/rows.h"
#include "gprof2/report/explanations.h"
#include "gprof2/report/page.h"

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
  double longest = rows_longest_call (page->graph) / page->costs->rate;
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
                  1 / costs->rate, costs->dimension.name);
  else
    {
      if (!page->settings.brief)
        {
          write_text (page->out, "\n\n\nflat profile:\n");
          explain_flat (page->out);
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

static void
write_row (const struct page *page, const struct cost *cost, double cumulative,
           double scale)
{
  struct writer *out = page->out;
  bool traditional = page->settings.traditional;
  double rate = page->costs->rate,
         total = page->costs->total_ticks > 0 ? page->costs->total_ticks : 1;
  write_fixed (out, 100 * cost->ticks / total, traditional ? 5 : 6,
               traditional ? 1 : 2);
  write_column (out, cumulative / rate, traditional ? 10 : 9);
  write_column (out, cost->ticks / rate, 8);
  if (cost->calls == 0)
    write_text (out, "                             ");
  else
    {
      write_char (out, ' ');
      write_unsigned (out, cost->calls, 8);
      write_column (out, scale * cost->ticks / rate / (double)cost->calls, 8);
      write_column (out,
                    scale * rows_total_ticks (page->graph, cost) / rate
                        / (double)cost->calls,
                    8);
      write_text (out, "  ");
    }
  if (traditional)
    page_write_reference (page, (uint32_t)cost->node);
  else
    page_write_name (page, (uint32_t)cost->node);
  write_char (out, '\n');
}

void
report_flat (struct page *page)
{
  struct unit unit = unit_for_calls (page);
  id_vector rows = rows_flat (page->costs, page->settings.lists_idle);
  double cumulative = 0;
  write_title (page);
  write_headings (page, unit.prefix);
  for (size_t i = 0; i < rows.count; i++)
    {
      const struct cost *cost = &page->costs->entries.items[rows.items[i]];
      cumulative += cost->ticks;
      write_row (page, cost, cumulative, unit.scale);
    }
  free (rows.items);
  if (!page->settings.brief && !page->settings.traditional)
    explain_flat (page->out);
}
