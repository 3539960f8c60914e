/* Costs by source line: what stands beside the source.  */

#ifndef GPROF2_ANALYSIS_LISTING_H
#define GPROF2_ANALYSIS_LISTING_H

#include "gprof2/model/folding.h"

/* A source line, added up over the functions that hold a copy of it.  */
struct listing_line
{
  /* Its function is that of the hottest copy.  With several copies, its total
     is zero until listing_find_totals.  */
  struct folded_line sum;
  uint32_t hottest; /* That copy, in the folding's lines.  */
  uint32_t copies;
  uint32_t caller; /* The copy that has the most LIBRARY cost.  */
};

struct listing_file
{
  uint32_t file; /* NO_ID for the code that has no line.  */
  uint32_t first_line, line_count;
  struct amount charged;
};

struct listing
{
  VECTOR (struct listing_line) lines; /* By file and line.  */
  VECTOR (struct listing_file)
  files;               /* The user's, then the others; by heat.  */
  id_vector hot_lines; /* Those with a file and a CHARGED cost, most first.  */
  id_vector library_lines; /* Those with a LIBRARY cost, likewise.  */
  struct arena arena;
};

/* List the COUNT lines of FOLDING that IDS names.  */
void listing_build (struct listing *listing, const struct folding *folding,
                    const uint32_t *ids, size_t count);

/* Find the totals of the lines that have several copies.  IDS and COUNT are as
   before.  This looks at the whole model.  */
void listing_find_totals (struct listing *listing,
                          const struct folding *folding, const uint32_t *ids,
                          size_t count);

void listing_free (struct listing *listing);

#endif
