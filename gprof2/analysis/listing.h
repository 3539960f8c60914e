/* Costs by source line: what stands beside the source.  */

#ifndef GPROF2_ANALYSIS_LISTING_H
#define GPROF2_ANALYSIS_LISTING_H

#include "gprof2/model/folding.h"

/* A source line, added up over the functions that hold a copy of it.  */
struct listing_line
{
  struct folded_line sum; /* Its function is that of the hottest copy.  */
  uint32_t hottest;       /* That copy, in the folding's lines.  */
  uint32_t copies;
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
  VECTOR (struct listing_file) files; /* Hottest first.  */
  id_vector hot_lines; /* Those with a file and a CHARGED cost, most first.  */
  id_vector library_lines; /* Those with a LIBRARY cost, likewise.  */
};

/* List the COUNT lines of FOLDING that IDS names.  */
void listing_build (struct listing *listing, const struct folding *folding,
                    const uint32_t *ids, size_t count);

void listing_free (struct listing *listing);

/* Where a line's total went: a function that it called or inlined.  */
struct destination
{
  uint64_t line; /* In the folding.  */
  uint32_t name;
  bool is_inlined;
  uint64_t calls; /* Zero if it is inlined.  */
  struct amount total;
};

struct line_details
{
  /* By line, and then the costliest first.  */
  VECTOR (struct destination) destinations;
  uint32_t *names; /* By line: the function in whose text it stands.  */
};

void line_details_build (struct line_details *details,
                         const struct folding *folding);

void line_details_free (struct line_details *details);

#endif
