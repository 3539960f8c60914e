/* A stage of model_new: the calls, the stacks and the samples on them.  */

#ifndef GPROF2_MODEL_STACKS_H
#define GPROF2_MODEL_STACKS_H

#include "gprof2/model/places.h"

/* Fill those tables of MODEL, with no totals.  PLACES is by location.  */
void stacks_add (struct model *model, const struct recording *recording,
                 const struct place *places);

#endif
