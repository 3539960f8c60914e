/* This kernel's vdso, as a file that can be opened like any object.  */

#ifndef GPROF2_PROGRAM_OWN_VDSO_H
#define GPROF2_PROGRAM_OWN_VDSO_H

#include "lib/arena.h"

/* The path, in ARENA, of a new copy that lasts until gprof2 ends; or NULL if
   there is no vdso.  */
const char *own_vdso_copy (struct arena *arena);

#endif
