/* Read the program's memory without the risk of a fault.  */

#ifndef SAMPLER_PEEK_H
#define SAMPLER_PEEK_H

#include "sampler/base.h"

/* Copy up to SIZE bytes from ADDRESS to TO, and return how many could be read.
   Async-signal-safe; may change errno.  */
size_t peek (void *to, uintptr_t address, size_t size);

#endif
