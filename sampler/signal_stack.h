/* A stack for the handler, since a thread's own may have no room for it.  */

#ifndef SAMPLER_SIGNAL_STACK_H
#define SAMPLER_SIGNAL_STACK_H

#include "sampler/base.h"

/* NULL if there is no memory.  Until it is used, it may hold anything.  */
void *signal_stack_new (void);

void signal_stack_free (void *memory);

/* Give MEMORY to the calling thread.  */
void signal_stack_use (void *memory);

/* Free the calling thread's.  */
void signal_stack_drop (void);

#endif
