/* The numbers that perf gives the registers of x86-64 and AArch64.  */

#include "gprof2/profile/perf/registers.h"

enum
{
  X86_PC = 8,
  X86_REGISTERS = 24,
  X86_DWARF_SP = 7,
  AARCH64_SP = 31,
  AARCH64_PC = 32,
  AARCH64_VECTOR_SIZE = 46,
  NOT_KEPT = -1
};

/* What --call-graph dwarf asks for.  */
#define X86_64_USUAL_MASK UINT64_C (0xff0fff)
#define AARCH64_USUAL_MASK UINT64_C (0x1ffffffff)

static int
dwarf_number (enum register_set set, unsigned number)
{
  /* ax, bx, cx, dx, si, di, bp, sp; the pc, flags and segments; r8 to r15.  */
  static const int8_t first_eight[] = { 0, 3, 2, 1, 4, 5, 6, 7 };
  if (set == REGISTERS_AARCH64)
    return number <= AARCH64_SP ? (int)number : NOT_KEPT;
  if (number < ARRAY_SIZE (first_eight))
    return first_eight[number];
  return number >= 16 && number < X86_REGISTERS ? (int)number - 8 : NOT_KEPT;
}

/* A file that is killed, or comes by a pipe, has not yet named its machine. */
static bool
choose_set (enum register_set *set, uint64_t mask, const char *machine)
{
  bool is_x86
      = machine ? strcmp (machine, "x86_64") == 0 : mask == X86_64_USUAL_MASK;
  bool is_arm = machine ? strcmp (machine, "aarch64") == 0
                              || strcmp (machine, "arm64") == 0
                        : (mask & ~(UINT64_C (1) << AARCH64_VECTOR_SIZE))
                              == AARCH64_USUAL_MASK;
  *set = is_x86 ? REGISTERS_X86_64 : REGISTERS_AARCH64;
  return is_x86 || is_arm;
}

bool
registers_fill_copy (struct stack_copy *copy,
                     const struct sample_fields *sample,
                     const struct attr *attr, const char *machine)
{
  struct cursor in = sample->registers;
  uint64_t mask = attr->user_registers;
  *copy = (struct stack_copy){ .memory = sample->stack };
  if (sample->register_abi != REGISTER_ABI_64 || in.big_endian
      || !choose_set (&copy->set, mask, machine))
    return false;
  bool is_x86 = copy->set == REGISTERS_X86_64;
  unsigned pc = is_x86 ? X86_PC : AARCH64_PC,
           sp = is_x86 ? X86_DWARF_SP : AARCH64_SP;
  for (uint64_t rest = mask; rest != 0; rest &= rest - 1)
    {
      unsigned number = (unsigned)__builtin_ctzll (rest);
      uint64_t value = cursor_uint (&in, 8);
      int place = dwarf_number (copy->set, number);
      if (number == pc)
        copy->pc = value;
      else if (place != NOT_KEPT)
        {
          copy->registers[place] = value;
          copy->known |= UINT32_C (1) << place;
        }
    }
  copy->memory_address = copy->registers[sp];
  return (mask >> pc & 1) && (copy->known >> sp & 1);
}
