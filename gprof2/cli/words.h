/* The words of the command line, with each @FILE replaced by those in FILE. */

#ifndef GPROF2_CLI_WORDS_H
#define GPROF2_CLI_WORDS_H

#include "lib/arena.h"
#include "lib/diagnostics.h"

#define MOST_NESTED_FILES 32
#define MOST_EXPANDED_FILES 2000

typedef VECTOR (char *) word_vector;

/* Append the COUNT GIVEN words to WORDS, and the files that were read to
   PATHS, all copied into ARENA.  A word that names no file stays as it is,
   and so does all that follows --run.  */
bool words_expand (word_vector *words, char *const *given, size_t count,
                   text_vector *paths, struct arena *arena,
                   struct error *error);

/* Split TEXT at blanks, with quotes and backslashes as in a shell.  The words
   go in ARENA.  */
word_vector words_split (const char *text, struct arena *arena);

#endif
