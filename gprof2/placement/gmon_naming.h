/* Settle the names of the functions that a gmon.out touches.  */

#ifndef GPROF2_PLACEMENT_GMON_NAMING_H
#define GPROF2_PLACEMENT_GMON_NAMING_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/program/modules.h"

/* Do this before placing PROFILE, which belongs to PROGRAM: placement reads
   only the instructions of known functions.  ONLY_FUNCTIONS is -D.  */
void gmon_name_functions (struct module *program,
                          const struct modules *modules,
                          const struct profile *profile, bool only_functions);

#endif
