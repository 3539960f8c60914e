/* How to get from a frame's registers to its caller's, on x86-64 and AArch64.
 */

#ifndef BFD_SHIM_FRAME_RULE_H
#define BFD_SHIM_FRAME_RULE_H

#include "lib/base.h"

#define FRAME_REGISTERS 32

/* An operation of a DWARF expression.  */
struct frame_operation
{
  uint64_t first, second;
  uint8_t code;
};

enum recipe_kind
{
  RECIPE_SAVED,   /* The word at OFFSET from the frame's address.  */
  RECIPE_SUM,     /* Register BASE, plus OFFSET.  */
  RECIPE_ADDRESS, /* The word at the address that OPERATIONS give.  */
  RECIPE_VALUE    /* What OPERATIONS give.  */
};

struct recipe
{
  enum recipe_kind kind;
  uint8_t target; /* The caller's register that it yields.  */
  uint8_t base;
  uint32_t operation_count;
  uint64_t offset;
  const struct frame_operation *operations;
};

/* A register without a recipe keeps its value.  */
struct frame_rule
{
  bool is_outermost; /* There is no caller, and nothing else is set.  */
  bool is_signal;    /* The caller was interrupted, so its pc is exact.  */
  uint8_t stack_pointer, return_address; /* Numbers of registers.  */
  struct recipe frame_address;           /* DWARF's CFA.  */
  const struct recipe *recipes;
  uint32_t recipe_count;
};

/* By DWARF's numbers.  */
struct frame_registers
{
  uint64_t values[FRAME_REGISTERS];
  uint32_t known; /* A bit for each.  */
};

/* A little-endian copy of the stack, from ADDRESS up.  */
struct stack_memory
{
  uint64_t address;
  struct bytes bytes;
};

enum frame_step
{
  FRAME_STEPPED,
  FRAME_PAST_MEMORY, /* What it needs lies above the copy.  */
  FRAME_UNKNOWN
};

/* Replace REGISTERS with the caller's, which include the return address.  */
enum frame_step frame_rule_apply (const struct frame_rule *rule,
                                  const struct stack_memory *memory,
                                  struct frame_registers *registers);

#endif
