/* Find the source files that debug data names.  */

#ifndef GPROF2_TEXT_SOURCES_H
#define GPROF2_TEXT_SOURCES_H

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

#endif
