/* The places where a file of debug data may be, in the order to try them.  A
   file that is named through a symbolic link has two folders: the link's, and
   then its own.  Private to bfd-shim.  */

#ifndef BFD_SHIM_DEBUG_PATHS_H
#define BFD_SHIM_DEBUG_PATHS_H

#include "lib/vector.h"

/* Starts zeroed, and holds no path twice.  */
struct debug_paths
{
  VECTOR (char *) list;
};

/* NAME in the folders of the file OWNER.  */
void debug_paths_add_beside (struct debug_paths *paths, const char *owner,
                             const char *name);

/* OWNER's own names, with SUFFIX added.  */
void debug_paths_add_suffixed (struct debug_paths *paths, const char *owner,
                               const char *suffix);

/* The file that a link in OWNER calls NAME: beside it, in .debug/ there, and
   under the system's folder for debug files.  */
void debug_paths_add_linked (struct debug_paths *paths, const char *owner,
                             const char *name);

/* The debug file with the build id ID, which may be empty.  */
void debug_paths_add_build_id (struct debug_paths *paths, struct bytes id);

/* The file that a compiler in DIRECTORY, which may be NULL, wrote as NAME:
   where it was then, or where it may have moved with PROGRAM.  */
void debug_paths_add_compiled (struct debug_paths *paths, const char *program,
                               const char *directory, const char *name);

void debug_paths_free (struct debug_paths *paths);

#endif
