/* A program's separate debug file.  Private to bfd-shim.  */

#ifndef BFD_SHIM_DEBUG_FILE_H
#define BFD_SHIM_DEBUG_FILE_H

#include "bfd-shim/object.h"

/* Open PATH as the debug file of IMAGE, unless it is of another build.  */
bool debug_file_open (struct image *image, const char *path,
                      struct error *error);

/* If IMAGE has no DWARF, look for its debug file by build id and then by
   debuglink.  Failing that, take the symbols in .gnu_debugdata.  */
void debug_file_find (struct image *image);

#endif
