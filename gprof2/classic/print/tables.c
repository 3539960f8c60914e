/* Put the main tables in order: BSD's layout has the call graph first.  */

#include "gprof2/classic/print/tables.h"

void
report_tables (struct page *page, const flat_rows *flat, bool has_graph)
{
  if (has_graph && page->settings.traditional)
    report_call_graph (page);
  if (flat)
    report_flat (page, *flat);
  if (has_graph && !page->settings.traditional)
    report_call_graph (page);
  if (has_graph)
    report_index (page);
}
