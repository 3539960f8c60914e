/* Follow a frame's recipes, and evaluate the expressions in them.  */

#include "bfd-shim/frame_rule.h"

#include "lib/cursor.h"

#include <dwarf.h>

/* Compilers' expressions go three deep.  */
#define DEEPEST_EXPRESSION 16

struct evaluation
{
  const struct frame_registers *registers;
  const struct stack_memory *memory;
  uint64_t frame_address;
  enum frame_step outcome; /* Sticks at the first failure.  */
  uint64_t stack[DEEPEST_EXPRESSION];
  size_t depth;
};

static uint64_t
fail (struct evaluation *evaluation, enum frame_step why)
{
  if (evaluation->outcome == FRAME_STEPPED)
    evaluation->outcome = why;
  return 0;
}

static uint64_t
get_register (struct evaluation *evaluation, uint64_t number)
{
  const struct frame_registers *registers = evaluation->registers;
  return number < FRAME_REGISTERS && (registers->known >> number & 1)
             ? registers->values[number]
             : fail (evaluation, FRAME_UNKNOWN);
}

static uint64_t
load (struct evaluation *evaluation, uint64_t address)
{
  const struct stack_memory *memory = evaluation->memory;
  struct cursor in
      = cursor_at (memory->bytes, address - memory->address, false);
  uint64_t value = cursor_uint (&in, 8);
  if (!in.failed)
    return value;
  return fail (evaluation,
               address < memory->address ? FRAME_UNKNOWN : FRAME_PAST_MEMORY);
}

static void
push (struct evaluation *evaluation, uint64_t value)
{
  if (evaluation->depth == DEEPEST_EXPRESSION)
    fail (evaluation, FRAME_UNKNOWN);
  else
    evaluation->stack[evaluation->depth++] = value;
}

static uint64_t
pop (struct evaluation *evaluation)
{
  return evaluation->depth > 0 ? evaluation->stack[--evaluation->depth]
                               : fail (evaluation, FRAME_UNKNOWN);
}

static uint64_t
combine (struct evaluation *evaluation, uint8_t code)
{
  uint64_t right = pop (evaluation), left = pop (evaluation);
  switch (code)
    {
    case DW_OP_plus:
      return left + right;
    case DW_OP_minus:
      return left - right;
    case DW_OP_mul:
      return left * right;
    case DW_OP_and:
      return left & right;
    case DW_OP_or:
      return left | right;
    case DW_OP_shl:
      return right < 64 ? left << right : 0;
    case DW_OP_shr:
      return right < 64 ? left >> right : 0;
    case DW_OP_ge:
      return (int64_t)left >= (int64_t)right;
    default:
      return fail (evaluation, FRAME_UNKNOWN);
    }
}

/* These are what PLTs, signal frames and realigned stacks use.  */
static void
operate (struct evaluation *evaluation,
         const struct frame_operation *operation)
{
  uint8_t code = operation->code;
  if (code >= DW_OP_lit0 && code <= DW_OP_lit31)
    push (evaluation, code - DW_OP_lit0);
  else if (code >= DW_OP_const1u && code <= DW_OP_consts)
    push (evaluation, operation->first);
  else if (code >= DW_OP_breg0 && code <= DW_OP_breg31)
    push (evaluation,
          get_register (evaluation, code - DW_OP_breg0) + operation->first);
  else if (code == DW_OP_bregx)
    push (evaluation,
          get_register (evaluation, operation->first) + operation->second);
  else if (code == DW_OP_call_frame_cfa)
    push (evaluation, evaluation->frame_address);
  else if (code == DW_OP_plus_uconst)
    push (evaluation, pop (evaluation) + operation->first);
  else if (code == DW_OP_deref)
    push (evaluation, load (evaluation, pop (evaluation)));
  else if (code == DW_OP_drop)
    pop (evaluation);
  else
    push (evaluation, combine (evaluation, code));
}

/* In an epilogue, a register that is already restored has its slot below the
   stack pointer, and so below the copy.  */
static uint64_t
load_saved (struct evaluation *evaluation, uint64_t address, uint8_t target)
{
  return address < evaluation->memory->address
             ? get_register (evaluation, target)
             : load (evaluation, address);
}

static uint64_t
follow (struct evaluation *evaluation, const struct recipe *recipe)
{
  evaluation->outcome = FRAME_STEPPED;
  if (recipe->kind == RECIPE_SAVED)
    return load_saved (evaluation, evaluation->frame_address + recipe->offset,
                       recipe->target);
  if (recipe->kind == RECIPE_SUM)
    return get_register (evaluation, recipe->base) + recipe->offset;
  evaluation->depth = 0;
  for (uint32_t i = 0; i < recipe->operation_count; i++)
    operate (evaluation, &recipe->operations[i]);
  uint64_t result = pop (evaluation);
  return recipe->kind == RECIPE_VALUE
             ? result
             : load_saved (evaluation, result, recipe->target);
}

/* A register that cannot be recovered matters only once a rule needs it.  */
enum frame_step
frame_rule_apply (const struct frame_rule *rule,
                  const struct stack_memory *memory,
                  struct frame_registers *registers)
{
  const struct frame_registers callee = *registers;
  struct evaluation evaluation;
  evaluation.registers = &callee;
  evaluation.memory = memory;
  evaluation.frame_address = 0;
  evaluation.frame_address = follow (&evaluation, &rule->frame_address);
  if (evaluation.outcome != FRAME_STEPPED)
    return evaluation.outcome;
  registers->values[rule->stack_pointer] = evaluation.frame_address;
  registers->known |= UINT32_C (1) << rule->stack_pointer;
  for (uint32_t i = 0; i < rule->recipe_count; i++)
    {
      const struct recipe *recipe = &rule->recipes[i];
      uint32_t bit = UINT32_C (1) << recipe->target;
      registers->values[recipe->target] = follow (&evaluation, recipe);
      if (evaluation.outcome == FRAME_STEPPED)
        registers->known |= bit;
      else if (recipe->target == rule->return_address)
        return evaluation.outcome;
      else
        registers->known &= ~bit;
    }
  return registers->known >> rule->return_address & 1 ? FRAME_STEPPED
                                                      : FRAME_UNKNOWN;
}
