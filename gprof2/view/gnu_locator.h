/* Answer as bfd_find_nearest_line does, from the decoded units.  Like BFD's,
   the answers depend on the questions asked before.  */

#ifndef GPROF2_VIEW_GNU_LOCATOR_H
#define GPROF2_VIEW_GNU_LOCATOR_H

#include "bfd-shim/debug_info.h"

struct gnu_location
{
  uint32_t name, file, line;
};

/* The locator borrows its arguments, and adds the strings of its answers to
   NAMES and FILES.  IMAGE must have a .text section, and DEBUG scopes.  */
struct gnu_locator *gnu_locator_new (const struct image *image,
                                     const struct debug_info *debug,
                                     struct string_pool *names,
                                     struct string_pool *files, unsigned jobs);

/* Ask about ADDRESS, and return whether GNU gprof accepts the answer.  Asking
   about every address from there up to *UNTIL would change nothing.  */
bool gnu_locate (struct gnu_locator *locator, uint64_t address,
                 struct gnu_location *location, uint64_t *until);

/* Roughly how many different answers a sweep can get, at most.  */
size_t gnu_locator_answer_count (const struct gnu_locator *locator);

void gnu_locator_free (struct gnu_locator *locator);

#endif
