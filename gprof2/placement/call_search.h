/* Find the calls to a few known addresses.  */

#ifndef GPROF2_PLACEMENT_CALL_SEARCH_H
#define GPROF2_PLACEMENT_CALL_SEARCH_H

#include "gprof2/program/code.h"

struct call_target
{
  uint64_t address;
  uint32_t tag; /* The searcher's own.  */
  bool is_slot; /* ADDRESS holds a pointer to the function.  */
};

typedef VECTOR (struct call_target) target_vector;

struct found_call
{
  uint64_t address; /* Of the instruction.  */
  uint32_t tag;     /* Its target's.  */
};

typedef VECTOR (struct found_call) found_calls;

/* The calls and jumps to TARGETS, which are sorted, that lie from LOW up to
   HIGH.  Those through a slot are found only on x86.  The caller frees the
   items.  */
found_calls call_search (const struct code *code, const target_vector *targets,
                         uint64_t low, uint64_t high);

#endif
