/* A file that has no name until it is complete, so that no way of ending the
   process can leave it behind.  */

#ifndef LIB_DRAFT_H
#define LIB_DRAFT_H

#include "lib/base.h"

/* Those below that return an int give zero, or the cause of failure.  */

/* Set *DRAFT to the descriptor of a new draft, in the folder of NEIGHBOR.  */
int draft_open (int *draft, const char *neighbor);

/* Write all that DRAFT holds to DESCRIPTOR.  */
int draft_copy (int draft, int descriptor);

/* Put DRAFT in the place of DESTINATION, which was its neighbor, in one
   step.  DRAFT stays open.  */
int draft_publish (int draft, const char *destination);

/* Write *REST to DESCRIPTOR, and leave in it what was not written.  */
int descriptor_write (int descriptor, struct bytes *rest);

#endif
