/* The files that hold parts of a program's DWARF: a supplement that dwz made,
   .dwo files, and a package of those.  Each is checked to be of the same
   build.  Private to bfd-shim.  */

#ifndef BFD_SHIM_COMPANIONS_H
#define BFD_SHIM_COMPANIONS_H

#include "bfd-shim/dwarf/dwarf.h"
#include "bfd-shim/section_set.h"

struct companion
{
  struct object object;
  struct section_set sections;
};

enum companion_status
{
  COMPANION_FOUND,
  COMPANION_MISSING,
  COMPANION_STALE /* There is one, but from another build.  */
};

/* Set the first two; the rest starts zeroed.  */
struct companions
{
  const char *program_path;
  struct object *debug; /* The program, or its separate debug file.  */
  VECTOR (struct companion *) opened;

  struct companion *supplement; /* NULL if there is none.  */
  const char *lost_supplement;  /* The name of one that was needed in vain.  */
  enum companion_status supplement_status;

  bool has_sought_package;
  struct companion *package; /* NULL if there is none.  */
  struct bytes package_index;

  /* The split units that were sought in vain since the last note.  */
  size_t missing_count, stale_count;
  char *first_stale_path;
};

/* Open the supplement, if the debug data names one.  BFD knows of GNU's link
   only; with IS_FOR_BFD, so does this.  */
void companions_open_supplement (struct companions *companions,
                                 bool is_for_bfd);

/* A dwarf_split_fn, whose context is a struct companions.  */
bool companions_open_split (void *context, struct split_name name,
                            struct dwarf_sections *sections);

/* Say what was sought in vain since the last call.  */
void companions_note (struct companions *companions, struct notes *notes);

void companions_close (struct companions *companions);

#endif
