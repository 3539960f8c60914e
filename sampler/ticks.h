/* Each thread's CPU timer, and the handler that takes a sample.  */

#ifndef SAMPLER_TICKS_H
#define SAMPLER_TICKS_H

#include "sampler/base.h"

/* Install the handler, in front of any that libc has installed since.  */
void ticks_claim_signal (void);

/* Sample the calling thread, whose frames all lie below STACK_TOP.  */
void ticks_start (uintptr_t stack_top);

/* The same in the child of a fork, which inherits no timer.  */
void ticks_restart (void);

void ticks_stop (void);

/* Report the calling thread's time since its last sample.  */
void ticks_send_rest (void);

#endif
