/* The notes and errors about whether a program and a profile go together.  */

#ifndef GPROF2_PLACEMENT_CHECKS_H
#define GPROF2_PLACEMENT_CHECKS_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/modules.h"

/* What is checked, and where the findings go.  */
struct checks
{
  const struct module *program;
  const struct profile *profile;
  struct notes *notes;
  struct error *error;
};

bool check_symbols (struct checks checks);

/* Note, or refuse, a profile that is not the program's, whose code is open.
 *IS_MISMATCHED says whether there was such a note.  */
bool check_fit (struct checks checks, bool *is_mismatched);

/* The same for a profile that is to be summed, and so is not shifted.  There
   is a note only if IS_ONLY_CHECK.  */
bool check_fit_for_sum (struct checks checks, bool is_only_check);

/* Note that the profiled code has no debug data, if so.  */
void note_no_lines (struct checks checks, bool is_mismatched);

#endif
