/* A stage of model_new: what is at each location of a recording.  */

#ifndef GPROF2_MODEL_PLACES_H
#define GPROF2_MODEL_PLACES_H

#include "gprof2/model/model.h"
#include "gprof2/program/binding.h"

struct place
{
  uint32_t function;
  uint32_t spot; /* NO_ID for a location that only takes counted calls.  */
};

/* Fill MODEL's modules, functions, frames and spots, with no costs.  Return
   the place of each location, which the caller frees.  */
struct place *places_add (struct model *model,
                          const struct recording *recording,
                          const struct module_address *addresses,
                          const struct module *program);

#endif
