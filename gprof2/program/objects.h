/* Find the file that a recording means, in the very build that ran.  */

#ifndef GPROF2_PROGRAM_OBJECTS_H
#define GPROF2_PROGRAM_OBJECTS_H

#include "gprof2/profile/recording.h"
#include "gprof2/program/modules.h"

enum finding
{
  FINDING_FOUND,
  FINDING_UNSURE, /* It has no build id to check, and is newer.  */
  FINDING_MISSING,
  FINDING_DELETED,     /* It is missing, and was so while it ran.  */
  FINDING_UNREADABLE,  /* It is there, but cannot be opened.  */
  FINDING_OTHER_BUILD, /* Only another build was found.  */
  FINDING_NAMELESS     /* It is code that no file would name.  */
};

struct found_file
{
  struct module *module; /* Without an image or names, unless it was found.  */
  uint64_t shift; /* For the kernel: how far it ran from its addresses. */
  enum finding finding;
  const char *failure; /* If it is unreadable: "PATH: cause".  */
};

/* What is sought, and what may help.  */
struct search
{
  struct modules *modules;
  const struct mapped_file *file;
  const struct recording_run *run;
  struct module *program; /* The one that the user named, or NULL.  */
};

/* For a file of MAPPED_USER, which may be the vdso.  */
struct found_file objects_find (const struct search *search);

/* As much of it as a recording holds.  */
struct build_id build_id_of (const struct image *image);

/* Whether IMAGE has the build id ID, which is known.  */
bool has_build_id (const struct image *image, const struct build_id *id);

/* The module of the file at PATH if that has the sought build id, or NULL.
   It is called NAME.  */
struct module *objects_try (const struct search *search, const char *path,
                            const char *name, enum module_kind kind);

/* The path of ID's file called NAME in perf's cache, which the caller frees.
 */
char *build_id_cache_path (const struct build_id *id, const char *name);

/* Whether nothing says that RUN had another kernel than this machine.  */
bool may_share_kernel (const struct recording_run *run);

#endif
