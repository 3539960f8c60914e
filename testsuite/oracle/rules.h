/* The differences from bfd_find_nearest_line that are tolerated.  */

#ifndef TESTSUITE_ORACLE_RULES_H
#define TESTSUITE_ORACLE_RULES_H

#include "bfd-shim/nearest_line.h"

/* Two answers for ADDRESS.  No answer has line zero and empty names.  */
struct difference
{
  const struct image *image;
  const struct debug_info *debug;
  uint64_t address;
  struct nearest_line ours, theirs;
  size_t answered; /* How often BFD has had an answer so far.  */
};

/* The name of the rule that explains the two lines, or NULL.  */
const char *rule_for_lines (const struct difference *difference);

/* Likewise for the two files, where the lines agree.  */
const char *rule_for_files (const struct difference *difference);

/* Likewise for the two functions.  */
const char *rule_for_functions (const struct difference *difference);

#endif
