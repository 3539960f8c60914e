/* Say when GNU gprof's report is plausible but wrong.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_NOTES_H
#define GPROF2_CLASSIC_GNU_GNU_NOTES_H

#include "gprof2/classic/gnu/misplacement.h"

/* Add a note for each way in which the view of REQUEST misleads.  Names are
   demangled in STYLE.  */
void note_gnu_errors (const struct misplacement_request *request, int style,
                      struct notes *notes);

#endif
