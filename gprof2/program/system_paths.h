/* Tell a library's sources from the user's, by their paths.  */

#ifndef GPROF2_PROGRAM_SYSTEM_PATHS_H
#define GPROF2_PROGRAM_SYSTEM_PATHS_H

#include "lib/base.h"

bool is_system_source (const char *path);

#endif
