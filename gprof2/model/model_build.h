/* From a recording to its model.  */

#ifndef GPROF2_MODEL_MODEL_BUILD_H
#define GPROF2_MODEL_MODEL_BUILD_H

#include "gprof2/model/model.h"
#include "gprof2/program/binding.h"

/* Each event widens every cost, and no report could show more.  */
#define MOST_DIMENSIONS 64

/* PLACES are the addresses of RECORDING's locations, in decoded modules.
   PROGRAM is the one that the user named, or NULL.  The model borrows all
   three, and the modules.  Return NULL if there are too many events.  */
struct model *model_new (const struct recording *recording,
                         const struct module_address *places,
                         const struct module *program, struct error *error);

void model_free (struct model *model);

#endif
