/* Source lines with their costs beside them.  */

#ifndef GPROF2_REPORT_TERMINAL_EXCERPTS_H
#define GPROF2_REPORT_TERMINAL_EXCERPTS_H

#include "gprof2/analysis/line_details.h"
#include "gprof2/analysis/listing.h"
#include "gprof2/text/source_text.h"
#include "gprof2/report/terminal/assembly.h"
#include "gprof2/report/terminal/figures.h"

struct loaded_source
{
  struct source_text text;
  bool is_tried, is_missing;
};

enum listed_code
{
  ALL_CODE,
  CODE_WITH_LINES,
  USERS_CODE /* The library code in a function is added up in one row.  */
};

struct excerpts
{
  struct screen *screen;
  const struct document *document;
  const struct folding *folding;
  const struct line_details *details;
  struct assembly *assembly;     /* NULL without --asm.  */
  struct loaded_source *sources; /* By file, and zeroed at first.  */
  enum listed_code listed;
};

/* Write the lines of LISTING, which are those of the folded FUNCTION, each
   with a few lines around it.  */
void excerpts_write_function (struct excerpts *excerpts,
                              const struct listing *listing,
                              uint32_t function);

/* Write every line of FILE, which is one of LISTING's.  */
void excerpts_write_file (struct excerpts *excerpts,
                          const struct listing *listing,
                          const struct listing_file *file);

/* Add a note for sources that were missing or stale, and release them.  */
void excerpts_close (struct excerpts *excerpts);

#endif
