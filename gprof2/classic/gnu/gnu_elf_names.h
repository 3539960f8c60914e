/* The ELF symbol that BFD names where the debug data names no function.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_ELF_NAMES_H
#define GPROF2_CLASSIC_GNU_GNU_ELF_NAMES_H

#include "bfd-shim/image.h"

struct elf_name_candidate
{
  uint64_t offset; /* From the start of .text.  */
  uint64_t size;   /* At least one.  */
  const struct symbol *symbol;
};

/* Set IMAGE; the rest starts zeroed.  */
struct elf_names
{
  const struct image *image;
  bool is_sorted;
  VECTOR (struct elf_name_candidate) candidates;
  size_t hint;                    /* Where the last search ended.  */
  struct elf_name_candidate last; /* BFD's cache, on which answers depend.  */
};

/* The symbol for ADDRESS, or NULL.  Lower *UNTIL to where a rising sweep
   could get another answer.  */
const struct symbol *elf_names_find (struct elf_names *names, uint64_t address,
                                     uint64_t *until);

/* On PowerPC ELFv1 BFD names the descriptor, which has the size, and not the
   entry point.  */
static inline const char *
bfd_names_descriptor (const struct symbol *symbol)
{
  return symbol->name + symbol->has_descriptor;
}

void elf_names_free (struct elf_names *names);

#endif
