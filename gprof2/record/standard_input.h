/* Give each run of a program the same standard input, where that can be.  */

#ifndef GPROF2_RECORD_STANDARD_INPUT_H
#define GPROF2_RECORD_STANDARD_INPUT_H

#include "lib/base.h"

#include <sys/types.h>

/* How it stood before the first run.  */
struct standard_input
{
  off_t offset;    /* Negative unless it is a file.  */
  int piped_bytes; /* Those that were waiting, if it is a pipe.  */
};

struct standard_input standard_input_mark (void);

/* Do nothing unless it is a file.  */
void standard_input_rewind (struct standard_input mark);

/* Whether a run is known to have read from it, as a pipe.  */
bool standard_input_was_drained (struct standard_input mark);

#endif
