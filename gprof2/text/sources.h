/* Where the source files that debug data names are looked for.  */

#ifndef GPROF2_TEXT_SOURCES_H
#define GPROF2_TEXT_SOURCES_H

#include "lib/arena.h"
#include "lib/file.h"

struct source_search
{
  text_vector directories;      /* From -I and GPROF_PATH.  */
  text_vector mappings;         /* Each "OLD=NEW", from --source-map.  */
  struct source_finder *finder; /* Set by source_finder_open.  */
};

struct source_place
{
  const char *path;
  bool is_sure; /* It was compiled there, or a mapping says so.  */
};

typedef VECTOR (struct source_place) source_places;

/* Append to PLACES, in order of preference: PATH with a mapped prefix; PATH
   itself, if absolute; each tail of it under each directory; and if relative,
   PATH beside PROGRAM, which may be NULL, and in the working directory.  */
void source_list_places (source_places *places,
                         const struct source_search *search, const char *path,
                         const char *program, struct arena *strings);

/* Open the first regular file among: PATH with a mapped prefix; PATH itself;
   if it is relative, PATH under each directory; its base name under each
   directory.  Return its path, made in STRINGS, or NULL.  */
const char *source_open_first (struct file *file,
                               const struct source_search *search,
                               const char *path, struct arena *strings);

#endif
