/* Sample each thread from its start to its end.  */

#ifndef SAMPLER_THREADS_H
#define SAMPLER_THREADS_H

#include "sampler/base.h"

/* Start on the first thread, whose frames lie below STACK_TOP, and from then
   on sample every new one.  */
void threads_start (uintptr_t stack_top);

#endif
