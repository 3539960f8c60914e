/* Tell the debug data of real code from the leftovers of discarded code.
   Linkers move those to address zero, or to their offset in the discarded
   section; in firmware and in position-independent programs, real code is
   there too.  Private to bfd-shim.  */

#ifndef BFD_SHIM_LEFTOVERS_H
#define BFD_SHIM_LEFTOVERS_H

#include "bfd-shim/debug_data.h"
#include "bfd-shim/image.h"

struct low_symbol
{
  uint64_t address;
  const struct symbol *symbol;
};

struct leftovers
{
  const struct image *image;
  uint64_t reach;                      /* No leftover ends past this.  */
  VECTOR (struct low_symbol) symbols;  /* Those up to REACH, sorted.  */
  const struct line_sequence *at_zero; /* The real one, or NULL.  */
};

/* How likely a function's range is to be real, from most to least.  */
enum credit
{
  CREDIT_FULL,  /* It is out of reach, or a symbol has its name and extent.  */
  CREDIT_FITS,  /* A symbol has its extent.  */
  CREDIT_LEAST, /* It is among the code.  */
  CREDIT_NONE
};

/* LEFTOVERS borrows the other two.  */
void leftovers_find (struct leftovers *leftovers, const struct image *image,
                     const struct debug_info *debug);

bool leftovers_include (const struct leftovers *leftovers,
                        const struct debug_unit *unit,
                        const struct line_sequence *sequence);

/* NAME may be NULL.  */
enum credit leftovers_judge (const struct leftovers *leftovers,
                             struct address_range range, const char *name);

void leftovers_free (struct leftovers *leftovers);

#endif
