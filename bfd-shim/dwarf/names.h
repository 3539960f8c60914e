/* Find the name of a function entry, through its origins and
   specifications, in whatever unit or file they lie.  */

#ifndef BFD_SHIM_DWARF_NAMES_H
#define BFD_SHIM_DWARF_NAMES_H

#include "bfd-shim/dwarf/unit.h"

/* An origin, and the name that it is yet to give.  */
struct awaited_name
{
  struct dwarf_value origin;
  uint32_t name;
};

/* One thread's state.  Starts zeroed.  */
struct name_finder
{
  struct id_map known;  /* Origin to name, within the current unit.  */
  struct id_map opened; /* File and offset to an index in OTHERS.  */
  VECTOR (struct awaited_name) awaited;
  VECTOR (struct dwarf_unit *) others; /* NULL for a damaged one.  */
  bool failed;                         /* A reference led nowhere...  */
  bool lacks_supplement;               /* ...or into a missing dwz file.  */
};

/* Get ready for another unit.  */
void name_finder_reset (struct name_finder *finder);

/* Name ENTRY of UNIT.  Return an id in BUILDER's names, which is blank
   until name_finder_finish.  */
uint32_t name_finder_find (struct name_finder *finder,
                           const struct dwarf_unit *unit,
                           const struct entry *entry, struct builder *builder);

/* Fill in those names, and give NO_ID to the scopes that have none.  */
void name_finder_finish (struct name_finder *finder,
                         const struct dwarf_unit *unit,
                         struct builder *builder);

void name_finder_free (struct name_finder *finder);

#endif
