/* Answer as bfd_find_nearest_line does, from the decoded units.  Like BFD's,
   the answers depend on the questions asked before.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_LOCATOR_H
#define GPROF2_CLASSIC_GNU_GNU_LOCATOR_H

#include "gprof2/classic/gnu/gnu_units.h"

struct gnu_location
{
  uint32_t name, file, line;
};

/* DISTANCE in whole steps of a sweep.  */
static inline uint64_t
gnu_round_to_step (uint64_t distance, unsigned step)
{
  return (distance + step - 1) & ~(uint64_t)(step - 1);
}

static inline bool
gnu_location_equal (struct gnu_location a, struct gnu_location b)
{
  return a.line == b.line && a.name == b.name && a.file == b.file;
}

/* It holds from ADDRESS on.  */
struct gnu_answer
{
  uint64_t address;
  struct gnu_location location;
  bool continues; /* Since the answer before, only the line has changed.  */
};

typedef VECTOR (struct gnu_answer) gnu_answer_vector;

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

/* Ask about every STEP-th address of RANGE, where STEP is a power of two.  Set
   FOUND to the accepted answers that differ from the one before.  */
void gnu_locator_sweep (struct gnu_locator *locator,
                        struct address_range range, unsigned step,
                        gnu_answer_vector *found);

/* Start loading what the questions for the unit ID will read.  */
void gnu_locator_warm (const struct gnu_locator *locator, uint32_t id);

/* Forget the questions that UNIT answered, and the last symbol found.  */
void gnu_locator_forget (struct gnu_locator *locator, uint32_t unit);

void gnu_locator_free (struct gnu_locator *locator);

#endif
