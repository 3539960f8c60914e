/* Give functions the names that their authors gave them, where symbols alone
   mislead.  This looks only at the code that a profile names, and reads debug
   data only where that code is in doubt:

   - Code without a symbol is named from the debug data.
   - A label that nothing calls joins the function before it.
   - Of aliases, the one that the debug data defines is shown.
   - Twins, which a linker or a compiler folded into one, are shown together.
 */

#ifndef GPROF2_PROGRAM_NAMING_H
#define GPROF2_PROGRAM_NAMING_H

#include "gprof2/program/code.h"

struct naming
{
  struct code *code;
  struct debug_info *debug; /* That of CODE's lines.  Only for naming_apply. */
  /* Whether the code is the user's.  The system's is best known by its public
     names, and by its labels as they stand.  */
  bool is_own;
  bool only_functions;    /* -D: every local label joins its function.  */
  address_vector callees; /* Addresses in what was seen to be called. */

  /* Set by naming_find_doubts; all are sorted.  */
  address_vector doubts; /* What the debug data should be asked about.  */
  address_vector starts; /* Of functions that may have nameless twins.  */
  id_vector labels;      /* Functions that may be mere labels.  */
};

/* Whether SYMBOL's function seems to hold whatever lost its symbol after it.
   If not, any one of its addresses stands for all.  */
bool naming_doubts_end (const struct code *code, const struct symbol *symbol);

/* Find what is in doubt at the COUNT sorted ADDRESSES.  */
void naming_find_doubts (struct naming *naming, const uint64_t *addresses,
                         size_t count);

/* Settle the doubts, and release what NAMING holds.  This renumbers the
   functions of its code.  */
void naming_apply (struct naming *naming);

#endif
