/* Every function of a program, with its true extent.  */

#ifndef GPROF2_PROGRAM_FUNCTIONS_H
#define GPROF2_PROGRAM_FUNCTIONS_H

#include "bfd-shim/image.h"
#include "lib/intervals.h"

/* What stands for code that no symbol names.  */
#define UNKNOWN_NAME "<unknown>"

struct function
{
  uint64_t address, end;
  const struct symbol *symbol; /* The best of its aliases.  */
};

struct functions
{
  VECTOR (struct function) list; /* Sorted by address.  */
  segment_vector spans; /* Addresses to functions; an inner one wins.  */
};

/* Addresses from LOW up to HIGH, all in FUNCTION or all in none (NO_ID).  */
struct function_span
{
  uint64_t low, high;
  uint32_t function;
};

/* Find the functions of IMAGE, or those of LISTED unless that is NULL.  The
   result borrows both.  NO_STATICS merges each static function into the one
   before it.  */
struct functions *functions_new (const struct image *image,
                                 const struct symbol_table *listed,
                                 bool no_statics);

struct function_span functions_span_at (const struct functions *functions,
                                        uint64_t address);

static inline uint32_t
functions_at (const struct functions *functions, uint64_t address)
{
  return functions_span_at (functions, address).function;
}

/* Whether NAME is part of the profiling runtime, or a stub for it.  */
bool is_profiler_name (const char *name);

void functions_free (struct functions *functions);

#endif
