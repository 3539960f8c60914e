/* Where the sampler's library is.  */

#ifndef GPROF2_RECORD_SAMPLER_FILE_H
#define GPROF2_RECORD_SAMPLER_FILE_H

#include "lib/diagnostics.h"

/* Its whole path, which the caller frees; or NULL.  */
char *sampler_file_find (struct error *error);

#endif
