/* The names that compilers and linkers give to the parts, the copies and the
   twins of a function.  */

#ifndef GPROF2_PROGRAM_CLONES_H
#define GPROF2_PROGRAM_CLONES_H

#include "lib/arena.h"

/* Functions that were folded into one have all their names, with this
   between them.  No symbol holds it.  */
#define TWIN_SEPARATOR " = "

/* The first of the twins in *NAMES, which moves to the next, or to NULL.  The
   result is in ARENA or in *NAMES.  */
const char *twins_take (struct arena *arena, const char **names);

/* The length of NAME without the suffixes that compilers give to clones.
   Twins have no one origin, and keep theirs.  */
size_t origin_length (const char *name);

/* NAME without the hashes that make a Rust symbol differ from build to build,
   and from instance to instance.  The result is in ARENA, or is NAME.  */
const char *lasting_name (struct arena *arena, const char *name);

#endif
