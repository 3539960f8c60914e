/* Unwind copies of stacks by the call-frame rules of the recording's objects.
 */

#ifndef GPROF2_PROGRAM_UNWIND_H
#define GPROF2_PROGRAM_UNWIND_H

#include "gprof2/profile/stack_copy.h"
#include "gprof2/program/binding.h"

/* The result borrows BINDING, whose recording may still grow.  */
struct unwinder *unwinder_new (struct binding *binding);

/* What a reader calls, for as long as UNWINDER lasts.  */
struct unwinding unwinder_hook (struct unwinder *unwinder);

void unwinder_free (struct unwinder *unwinder);

#endif
