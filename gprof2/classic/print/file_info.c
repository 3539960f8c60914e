/* What each profile file holds, for -i.  */

#include "gprof2/classic/print/page.h"

static void
write_records (struct writer *out, size_t count, const char *kind)
{
  write_format (out, "\t%zu %s record%s\n", count, kind,
                count == 1 ? "" : "s");
}

void
report_file_info (struct page *page, const struct profile *profile)
{
  for (size_t i = 0; i < profile->files.count; i++)
    {
      const struct profile_file *file = &profile->files.items[i];
      write_format (page->out, "File `%s' (version %" PRIu32 ") contains:\n",
                    file->path, file->version);
      write_records (page->out, file->histogram_records, "histogram");
      write_records (page->out, file->arc_records, "call-graph");
      write_records (page->out, file->block_records, "basic-block count");
    }
  page->is_started = true;
}
