/* A thread's registers and the top of its stack, and the way that a reader,
   which knows no symbols, has them unwound.  */

#ifndef GPROF2_PROFILE_STACK_COPY_H
#define GPROF2_PROFILE_STACK_COPY_H

#include "gprof2/profile/address_space.h"

enum register_set
{
  REGISTERS_X86_64,
  REGISTERS_AARCH64
};

#define STACK_COPY_REGISTERS 32

struct stack_copy
{
  enum register_set set;
  uint64_t pc;
  uint64_t registers[STACK_COPY_REGISTERS]; /* By DWARF's numbers.  */
  uint32_t known;                           /* A bit for each of those.  */
  uint64_t memory_address; /* The stack pointer, or a little below it.  */
  struct bytes memory;     /* Little-endian.  */
};

typedef VECTOR (struct location) location_vector;

enum unwind_end
{
  UNWIND_WHOLE,     /* It reached the outermost frame.  */
  UNWIND_PAST_COPY, /* The stack is deeper than the copy.  */
  UNWIND_STUCK      /* An object, a rule or a register is missing.  */
};

/* Append to CHAIN the callers of COPY's pc, from the innermost, as SPACE maps
   them.  */
typedef enum unwind_end unwind_fn (void *context,
                                   const struct address_space *space,
                                   const struct stack_copy *copy,
                                   location_vector *chain);

struct unwinding
{
  unwind_fn *unwind;
  void *context;
};

#endif
