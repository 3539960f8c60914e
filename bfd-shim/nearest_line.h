/* The slow way: ask BFD about every byte.  It serves the debug formats that
   we do not decode, and is the oracle in tests.  */

#ifndef BFD_SHIM_NEAREST_LINE_H
#define BFD_SHIM_NEAREST_LINE_H

#include "bfd-shim/builder.h"
#include "bfd-shim/image.h"

/* The strings are BFD's, and last until the next question.  */
struct nearest_line
{
  const char *file, *function;
  unsigned line;
};

/* Ask about ADDRESS, as an offset from SECTION.  Return false unless the
   answer has a file, a function and a line.  */
bool nearest_line_ask (const struct image *image,
                       const struct section *section, uint64_t address,
                       struct nearest_line *answer);

/* Add the answers for all of IMAGE's code to BUILDER, with their strings
   in ARENA.  */
void nearest_line_sweep (const struct image *image, struct builder *builder,
                         struct arena *arena);

#endif
