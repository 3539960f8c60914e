/* Which of the names that a user typed mean a given symbol.

   A name means a function if it is the symbol, or the name in the source with
   any number of its scopes, and with or without its template arguments and its
   parameters.  It also means what the compiler split off that function:
   clones, OpenMP regions, coroutine bodies and closures.  The cost for a
   symbol does not depend on how many names are wanted.  */

#ifndef GPROF2_TEXT_WANTED_NAMES_H
#define GPROF2_TEXT_WANTED_NAMES_H

#include "bfd-shim/image.h"
#include "lib/string_pool.h"

/* Zeroed, it wants nothing.  */
struct wanted_names
{
  struct string_pool exact;  /* Without spaces.  Its ids are the names'.  */
  struct string_pool folded; /* The same, for languages that ignore case.  */
  id_vector last_alike;      /* By id in FOLDED: the last name that is it.  */
  id_vector previous_alike;  /* By name: the one before, or NO_ID.  */
  bool has_brackets;
};

/* The id of TEXT.  Ids count up from zero.  */
uint32_t wanted_names_add (struct wanted_names *wanted, const char *text);

/* Append to FOUND the id of each name that means SYMBOL, unless it is there.
   SYMBOL is in IMAGE, which may be NULL, and comes from the source file at
   PATH, which may be empty.  */
void wanted_names_find (const struct wanted_names *wanted,
                        const struct image *image, const char *symbol,
                        const char *path, id_vector *found);

/* The same for a name that is demangled already.  */
void wanted_names_find_text (const struct wanted_names *wanted,
                             const char *text, id_vector *found);

void wanted_names_free (struct wanted_names *wanted);

#endif
