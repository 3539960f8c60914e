/* Why a program cannot be sampled.  */

#ifndef GPROF2_RECORD_OBSTACLES_H
#define GPROF2_RECORD_OBSTACLES_H

#include "lib/base.h"

/* What keeps the loader from preloading the sampler into the program that a
   shell would run for NAME, as "PATH: cause; way out"; or NULL.  A relative
   NAME is in FOLDER, unless that is empty.  The caller frees the result.  */
char *obstacle_of_program (const char *name, const char *folder);

#endif
