/* Tell gprof2 which objects are loaded, and where.  */

#ifndef SAMPLER_OBJECTS_H
#define SAMPLER_OBJECTS_H

#include "sampler/base.h"

/* Call this before any of the program's code runs.  */
void objects_prepare (const char *first_argument);

/* A number for the code at ADDRESS, or with zero for the program, that is the
   same in each process of this program.  */
uint64_t objects_kin (uintptr_t address);

/* Send the objects that gprof2 does not know yet, or return false for want of
   room.  Async-signal-safe; may change errno.  */
bool objects_announce (void);

/* This is a new process, of which gprof2 knows nothing.  */
void objects_forget (void);

#endif
