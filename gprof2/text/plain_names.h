/* Demangled names with less in them.  Every result is in ARENA.  */

#ifndef GPROF2_TEXT_PLAIN_NAMES_H
#define GPROF2_TEXT_PLAIN_NAMES_H

#include "lib/arena.h"

/* How many levels of each kind of bracket keep their contents.  */
struct bracket_depths
{
  size_t angles, parentheses;
};

/* NAME without its return type and the standard library's inner names.  */
const char *name_without_boilerplate (struct arena *arena, const char *name);

/* NAME with FILLER in the brackets that lie deeper than KEPT.  With a FILLER
   of NULL, the brackets go too.  */
char *name_collapse (struct arena *arena, const char *name,
                     struct bracket_depths kept, const char *filler);

/* NAME without its return type, template arguments, parameters and
   qualifiers.  */
const char *name_plain (struct arena *arena, const char *name);

#endif
