/* The variables that bring the sampler into a program.  Nothing here
   allocates, since it runs after a vfork.  */

#ifndef SAMPLER_ENVIRONMENT_H
#define SAMPLER_ENVIRONMENT_H

#include "sampler/base.h"

/* Remember how ENVIRONMENT brought the sampler in, and return the id of the
   channel, or a negative number.  */
int environment_read (char *const *environment);

/* ENVIRONMENT may be NULL, which is empty.  */
size_t environment_count (char *const *environment);

/* How many words environment_mend needs; at least one.  */
size_t environment_room (char *const *environment);

/* ENVIRONMENT, or a copy of it in ROOM with whichever variable it lacks.  */
char *const *environment_mend (char *const *environment, char **room);

#endif
