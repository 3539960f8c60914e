/* The fuzz targets.  Each takes any bytes, and aborts if a promise of the code
   under test is broken.  */

#ifndef TESTSUITE_FUZZ_TARGETS_H
#define TESTSUITE_FUZZ_TARGETS_H

#include "gprof2/classic/gnu/gnu_view.h"

#define REQUIRE(condition)                                                    \
  ((condition) ? (void)0 : fuzz_fail (#condition, __FILE__, __LINE__))

struct fuzz_target
{
  const char *name;
  void (*run) (struct bytes input);
};

/* The last has no name.  */
extern const struct fuzz_target fuzz_targets[];

void fuzz_dwarf (struct bytes input);
void fuzz_link_map (struct bytes input);
void fuzz_profile (struct bytes input);
void fuzz_recording (struct bytes input);
void fuzz_stabs (struct bytes input);
void fuzz_symbols (struct bytes input);
void fuzz_symspec (struct bytes input);
void fuzz_unwinder (struct bytes input);

_Noreturn void fuzz_fail (const char *what, const char *file, int line);

/* Remove the first byte of *INPUT, which holds a target's settings.  */
uint8_t fuzz_take_flags (struct bytes *input);

/* A program with a few functions, from START to well past the seeds' code.
   Release it with fake_image_free.  */
struct image *fuzz_image_new (uint64_t start);

/* Build and check the view of REQUEST, which needs no profile.  */
void fuzz_gnu_view (struct gnu_view_request request);

#endif
