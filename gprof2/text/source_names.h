/* The names that languages other than C++ and Rust hide in their symbols.  */

#ifndef GPROF2_TEXT_SOURCE_NAMES_H
#define GPROF2_TEXT_SOURCE_NAMES_H

#include "lib/arena.h"

enum language
{
  LANGUAGE_UNKNOWN,
  LANGUAGE_ADA,
  LANGUAGE_FORTRAN,
  LANGUAGE_GO,
  LANGUAGE_PASCAL,
  LANGUAGE_OTHER
};

/* The language of the source file at PATH, which may be empty.  */
enum language language_of_path (const char *path);

struct source_name
{
  const char *text;  /* With its scopes, each followed by "::".  */
  bool ignores_case; /* TEXT is then in lower case.  */
};

/* The name of the function that SYMBOL is, or was split off from.  SYMBOL
   does not demangle, and its code is in LANGUAGE.  The text is in ARENA.  */
struct source_name source_name_of (struct arena *arena, const char *symbol,
                                   enum language language);

/* NAME in lower case, with "::" for each dot or percent sign.  */
char *source_name_folded (struct arena *arena, const char *name);

#endif
