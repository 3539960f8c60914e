/* Find the source files that debug data names.  */

#ifndef GPROF2_TEXT_SOURCES_H
#define GPROF2_TEXT_SOURCES_H

#include "lib/arena.h"
#include "lib/file.h"

struct source_search
{
  text_vector directories; /* From -I and GPROF_PATH.  */
  text_vector mappings;    /* Each "OLD=NEW", from --source-map.  */
};

/* Open the first regular file among: PATH with a mapped prefix; PATH itself;
   if it is relative, PATH under each directory; its base name under each
   directory.  */
bool source_open (struct file *file, const struct source_search *search,
                  const char *path);

/* Append to PATHS each place where PATH may be looked for, made in STRINGS. */
void source_list_candidates (text_vector *paths,
                             const struct source_search *search,
                             const char *path, struct arena *strings);

#endif
