/* The functions that the sampler stands in front of.  */

#ifndef SAMPLER_NEXT_H
#define SAMPLER_NEXT_H

#include "sampler/base.h"

enum next
{
  NEXT_CHDIR,
  NEXT_DLCLOSE,
  NEXT_EXECVE,
  NEXT_EXECVPE,
  NEXT_EXIT,
  NEXT_FCHDIR,
  NEXT_FEXECVE,
  NEXT_MCLEANUP,
  NEXT_MONSTARTUP,
  NEXT_POSIX_SPAWN,
  NEXT_POSIX_SPAWNP,
  NEXT_PTHREAD_CANCEL,
  NEXT_PTHREAD_CREATE,
  NEXT_THRD_CREATE,
  NEXT_COUNT
};

typedef void any_function (void);

any_function *next_function (enum next which);

/* The definition of FUNCTION that comes after the sampler's.  */
#define NEXT(which, function) ((__typeof__ (&(function)))next_function (which))

/* Look up now those that may be called where the loader must not be: in a
   signal handler, or after a fork.  */
void next_prepare (void);

#endif
