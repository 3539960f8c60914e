/* Several symbols at one address are aliases, which name one function, or
   twins: equal functions that a linker or a compiler folded into one.  No
   profile can tell which twin ran, so their names are shown together.  */

#ifndef GPROF2_PROGRAM_TWINS_H
#define GPROF2_PROGRAM_TWINS_H

#include "bfd-shim/debug_info.h"
#include "gprof2/program/functions.h"

/* Whether the function ID has another name that is worth looking into.  */
bool twins_are_possible (const struct functions *functions,
                         const struct image *image, uint32_t id);

/* For each of the COUNT sorted ADDRESSES, whether DEBUG has the lines of
   several functions there.  DEBUG may be NULL.  The caller frees the array. */
bool *twins_find_folded (const struct debug_info *debug,
                         const uint64_t *addresses, size_t count);

/* Whether a linker may have dropped the symbol of a twin of SYMBOL.  False for
   an inline function, which has its own copies in the debug data.  */
bool twins_may_be_nameless (const struct functions *functions,
                            const struct image *image,
                            const struct symbol *symbol);

/* Whether a symbol of FUNCTION is what the debug data calls DEFINED.  */
bool twins_include (const struct functions *functions,
                    const struct image *image, const struct function *function,
                    const char *defined);

/* Whether the name that the debug data gives the function ID could change how
   it is shown.  */
bool twins_need_definition (const struct functions *functions,
                            const struct image *image, uint32_t id);

struct twin_evidence
{
  const char *defined; /* The name that the debug data gives, or NULL.  */
  bool is_folded;      /* As twins_find_folded says.  */
};

/* The symbol to show for the function ID: one of its own, or one that is made
   up of its twins' names.  */
const struct symbol *twins_choose_symbol (struct functions *functions,
                                          const struct image *image,
                                          uint32_t id,
                                          struct twin_evidence evidence);

#endif
