/* Choose the right source file, or none.  */

#ifndef GPROF2_TEXT_SOURCE_FINDER_H
#define GPROF2_TEXT_SOURCE_FINDER_H

#include "gprof2/program/modules.h"
#include "gprof2/text/sources.h"

struct found_source
{
  const char *path; /* NULL if there is none.  */
  /* Otherwise, a file that was passed over because it is, or may as well be,
     the source RIVAL; or NULL.  */
  const char *disputed, *rival;
};

/* GIVEN, with a finder for the sources of MODULES, whose notes it adds to.
   The result borrows both.  */
struct source_search source_finder_open (const struct source_search *given,
                                         const struct modules *modules);

/* Find PATH, a source of IMAGE.  The result lasts as long as the finder.  */
struct found_source source_find (const struct source_search *search,
                                 const char *path, const struct image *image);

/* Whether another file than TAKEN is found for PATH, or none because of a
   rival.  PATH may have a needless prefix, as BFD gives some.  */
bool source_is_mistaken (const struct source_search *search, const char *path,
                         const struct image *image, const char *taken);

/* Note COMPLAINT about PATH, unless there have been several such notes.  */
void source_complain (const struct source_search *search, const char *path,
                      const char *complaint, ...) ATTRIBUTE_PRINTF_3;

void source_finder_close (struct source_search *search);

#endif
