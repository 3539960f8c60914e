/* Turn the registers of a sample from perf's order into DWARF's.  */

#ifndef GPROF2_PROFILE_PERF_REGISTERS_H
#define GPROF2_PROFILE_PERF_REGISTERS_H

#include "gprof2/profile/perf/fields.h"
#include "gprof2/profile/stack_copy.h"

/* Fill COPY from SAMPLE, of ATTR, taken on MACHINE, which may be NULL.  Return
   false if it is of a kind that cannot be unwound.  */
bool registers_fill_copy (struct stack_copy *copy,
                          const struct sample_fields *sample,
                          const struct attr *attr, const char *machine);

#endif
