/* Demangled names with less in them.  Every result is in ARENA.  */

#ifndef GPROF2_TEXT_PLAIN_NAMES_H
#define GPROF2_TEXT_PLAIN_NAMES_H

#include "lib/arena.h"

/* How many levels of each kind of bracket keep their contents.  */
struct bracket_depths
{
  size_t angles, parentheses;
};

/* The first WANTED in NAME that is in no brackets, or NULL.  */
const char *name_find_outside (const char *name, const char *wanted);

/* NAME with TYPE::f for Rust's <TYPE as TRAIT>::f and <impl TRAIT for
   TYPE>::f; or with TRAIT::f, if BY_TRAIT or the type has no name.  Any other
   NAME is returned itself.  */
const char *name_of_rust_method (struct arena *arena, const char *name,
                                 bool by_trait);

/* NAME without its return type, its ABI tags and the standard library's inner
   names.  */
const char *name_without_boilerplate (struct arena *arena, const char *name);

/* NAME with FILLER in the brackets that lie deeper than KEPT.  With a FILLER
   of NULL, the brackets go too.  */
char *name_collapse (struct arena *arena, const char *name,
                     struct bracket_depths kept, const char *filler);

/* NAME without its return type, template arguments, parameters and
   qualifiers.  */
const char *name_plain (struct arena *arena, const char *name);

/* The name of GUEST, which was inlined in HOST.  GCC calls a lambda no more
   than operator(), but the template that it was passed to has its name.  */
const char *name_of_guest (struct arena *arena, const char *guest,
                           const char *host);

#endif
