/* The DWARF sections of one file, each unpacked when it is first needed.
   Private to bfd-shim.  */

#ifndef BFD_SHIM_SECTION_SET_H
#define BFD_SHIM_SECTION_SET_H

#include "bfd-shim/dwarf/sections.h"
#include "bfd-shim/object.h"

#define SECTION_SET_SIZE 10

/* Zeroed, it stands for a file without DWARF.  */
struct section_set
{
  struct packed packed[SECTION_SET_SIZE];
  bool big_endian;
};

/* Find OBJECT's sections whose names end in SUFFIX.  SET borrows OBJECT, but
   makes no later use of BFD.  */
void section_set_open (struct section_set *set, struct object *object,
                       const char *suffix);

/* The sections that serve NEEDS, a set of dwarf_need.  The others are left
   empty.  They are unpacked on JOBS threads.  */
struct dwarf_sections section_set_take (struct section_set *set,
                                        unsigned needs, unsigned jobs);

/* How many compressed bytes section_set_take would unpack for NEEDS.  */
size_t section_set_work (const struct section_set *set, unsigned needs);

void section_set_close (struct section_set *set);

#endif
