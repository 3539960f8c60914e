/* Say when GNU gprof's report is plausible but wrong.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_NOTES_H
#define GPROF2_CLASSIC_GNU_GNU_NOTES_H

#include "gprof2/cli/inputs.h"

/* VIEW is GNU's, and CONSERVES is as in struct gnu_sharer.  Unless the report
   SHOWS_CALLERS, a wrong caller does no harm.  */
void note_gnu_errors (struct command *command, const struct inputs *inputs,
                      const struct view *view, bool conserves,
                      bool shows_callers);

#endif
