/* The notes and errors about whether a program and a profile go together.  */

#ifndef GPROF2_PLACEMENT_CHECKS_H
#define GPROF2_PLACEMENT_CHECKS_H

#include "gprof2/cli/inputs.h"

bool check_symbols (const struct inputs *inputs, struct error *error);

/* Note, or refuse, a profile that is not the program's.  */
bool check_fit (struct inputs *inputs, struct command *command);

/* The same for a profile that is only to be summed, and so is not shifted.  */
bool check_fit_for_sum (const struct inputs *inputs, struct command *command);

/* Note a missing rate, and a lack of samples.  */
void note_sampling (const struct profile *profile, struct notes *notes);

/* Note that the profiled code has no debug data, if so.  */
void note_no_lines (const struct inputs *inputs, struct notes *notes);

#endif
