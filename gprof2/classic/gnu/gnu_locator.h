/* Answer as bfd_find_nearest_line does, from the decoded units.  Like BFD's,
   the answers depend on the questions asked before.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_LOCATOR_H
#define GPROF2_CLASSIC_GNU_GNU_LOCATOR_H

#include "gprof2/classic/gnu/gnu_units.h"

struct gnu_location
{
  uint32_t name, file, line;
};

static inline bool
gnu_location_equal (struct gnu_location a, struct gnu_location b)
{
  return a.line == b.line && a.name == b.name && a.file == b.file;
}

/* The locator borrows its arguments, and adds the strings of its answers to
   NAMES and FILES.  IMAGE must have a .text section, and DEBUG scopes.  */
struct gnu_locator *gnu_locator_new (const struct image *image,
                                     const struct debug_info *debug,
                                     struct string_pool *names,
                                     struct string_pool *files, unsigned jobs);

/* The same with UNITS built already, which locators on several threads may
   share.  */
struct gnu_locator *gnu_locator_sharing (const struct gnu_units *units,
                                         const struct image *image,
                                         const struct debug_info *debug,
                                         struct string_pool *names,
                                         struct string_pool *files);

/* Ask about ADDRESS, and return whether GNU gprof accepts the answer.  Asking
   about every address from there up to *UNTIL would change nothing.  */
bool gnu_locate (struct gnu_locator *locator, uint64_t address,
                 struct gnu_location *location, uint64_t *until);

/* Forget the questions that UNIT answered, and the last symbol found.  */
void gnu_locator_forget (struct gnu_locator *locator, uint32_t unit);

void gnu_locator_free (struct gnu_locator *locator);

#endif
