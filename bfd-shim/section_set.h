/* The DWARF sections of one file, each unpacked when it is first needed.
   Private to bfd-shim.  */

#ifndef BFD_SHIM_SECTION_SET_H
#define BFD_SHIM_SECTION_SET_H

#include "bfd-shim/dwarf/sections.h"
#include "bfd-shim/object.h"
#include "lib/parallel.h"

#define SECTION_SET_SIZE 10

/* Zeroed, it stands for a file without DWARF.  */
struct section_set
{
  struct packed packed[SECTION_SET_SIZE];
  bool big_endian;
  struct background *background; /* Unpacks .debug_info, unless NULL...  */
  struct bytes mapped_entries;   /* ...from here, if its file is mapped.  */
};

/* Find OBJECT's sections whose names end in SUFFIX.  SET borrows OBJECT, but
   makes no later use of BFD.  */
void section_set_open (struct section_set *set, struct object *object,
                       const char *suffix);

/* The sections that serve NEEDS, a set of dwarf_need.  The others are left
   empty.  They are unpacked on JOBS threads.  */
struct dwarf_sections section_set_take (struct section_set *set,
                                        unsigned needs, unsigned jobs);

/* Start unpacking .debug_info, if that is worth a thread.  It is one stream,
   and takes longer than all that can be done meanwhile.  Until it is taken,
   that thread counts as one of the jobs of section_set_take.  */
void section_set_expect_entries (struct section_set *set);

void section_set_close (struct section_set *set);

#endif
