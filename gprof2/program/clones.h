/* The names that compilers give to the parts and copies of a function.  */

#ifndef GPROF2_PROGRAM_CLONES_H
#define GPROF2_PROGRAM_CLONES_H

#include "lib/base.h"

/* The length of NAME without the suffixes that compilers give to clones.  */
size_t origin_length (const char *name);

#endif
