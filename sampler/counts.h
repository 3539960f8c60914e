/* The call counts of a program that was built with -pg.  */

#ifndef SAMPLER_COUNTS_H
#define SAMPLER_COUNTS_H

#include "sampler/base.h"

/* In the child of a fork: drop the calls that the parent will report.  */
void counts_restart (void);

#endif
