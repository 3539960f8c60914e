/* Recognise calls and padding on each machine.  */

#include "bfd-shim/machines.h"

#include "lib/cursor.h"

/* The WIDTH bits of WORD from bit LOW.  */
static uint64_t
bits (uint64_t word, unsigned low, unsigned width)
{
  return word >> low & ((UINT64_C (1) << width) - 1);
}

static uint64_t
sign_extend (uint64_t value, unsigned width)
{
  uint64_t sign = UINT64_C (1) << (width - 1);
  return (bits (value, 0, width) ^ sign) - sign;
}

/* The instruction that IN has read from CODE.  */
static struct instruction
found (const struct machine_code *code, struct cursor in,
       enum instruction_kind kind, uint64_t offset)
{
  return (struct instruction){
    .target = code->address + offset,
    .length = in.failed ? 0 : (uint8_t)(in.next - code->bytes.data),
    .kind = kind
  };
}

static struct instruction
found_other (const struct machine_code *code, struct cursor in,
             bool is_indirect_call, bool is_padding)
{
  return found (code, in,
                is_indirect_call ? INSTRUCTION_INDIRECT_CALL
                : is_padding     ? INSTRUCTION_PADDING
                                 : INSTRUCTION_PLAIN,
                0);
}

static struct instruction
found_jump (const struct machine_code *code, struct cursor in, uint64_t offset)
{
  struct instruction jump = found (code, in, INSTRUCTION_PLAIN, offset);
  jump.is_jump = true;
  return jump;
}

static struct instruction
decode_aarch64 (const struct machine_code *code)
{
  struct cursor in = cursor_at (code->bytes, 0, false);
  uint32_t word = cursor_u32 (&in);
  if (word >> 26 == 0x25) /* bl */
    return found (code, in, INSTRUCTION_DIRECT_CALL,
                  sign_extend (word, 26) << 2);
  if (word >> 26 == 0x05) /* b */
    return found_jump (code, in, sign_extend (word, 26) << 2);
  /* blr and its authenticated forms; nop.  */
  return found_other (code, in, (word & 0xfefff000) == 0xd63f0000,
                      word == 0xd503201f || word == 0);
}

static struct instruction
decode_thumb (const struct machine_code *code)
{
  struct cursor in = cursor_at (code->bytes, 0, false);
  uint32_t first = cursor_u16 (&in);
  if (first < 0xe800) /* blx to a register; nop.  */
    return found_other (code, in, (first & 0xff87) == 0x4780, first == 0xbf00);
  uint32_t second = cursor_u16 (&in);
  if (first >> 11 != 0x1e || second >> 14 != 3)
    return found_other (code, in, false, first == 0xf3af && second == 0x8000);
  /* bl, or blx, which counts from a whole word.  */
  uint64_t sign = bits (first, 10, 1);
  uint64_t offset = sign << 24 | (bits (~second, 13, 1) ^ sign) << 23
                    | (bits (~second, 11, 1) ^ sign) << 22
                    | bits (first, 0, 10) << 12 | bits (second, 0, 11) << 1;
  return found (code, in, INSTRUCTION_DIRECT_CALL,
                sign_extend (offset, 25) + 4
                    - (bits (second, 12, 1) ? 0 : code->address & 2));
}

static struct instruction
decode_arm (const struct machine_code *code)
{
  if (code->thumb)
    return decode_thumb (code);
  struct cursor in = cursor_at (code->bytes, 0, false);
  uint32_t word = cursor_u32 (&in);
  bool is_blx = word >> 25 == 0x7d;
  if (is_blx || bits (word, 24, 4) == 0xb) /* Or bl.  */
    return found (code, in, INSTRUCTION_DIRECT_CALL,
                  (sign_extend (word, 24) << 2) + 8
                      + (is_blx ? bits (word, 24, 1) << 1 : 0));
  /* blx to a register; nop.  */
  return found_other (code, in, (word & 0x0ffffff0) == 0x012fff30,
                      word == 0xe320f000);
}

/* A nop is no padding here: it fills delay slots.  */
static struct instruction
decode_mips (const struct machine_code *code)
{
  struct cursor in = cursor_at (code->bytes, 0, code->big_endian);
  uint32_t word = cursor_u32 (&in);
  struct instruction instruction;
  if (word >> 26 == 3) /* jal */
    instruction
        = found (code, in, INSTRUCTION_DIRECT_CALL,
                 (bits (word, 0, 26) << 2) - bits (code->address, 0, 28));
  else if (word >> 16 == 0x0411) /* bal */
    instruction = found (code, in, INSTRUCTION_DIRECT_CALL,
                         (sign_extend (word, 16) << 2) + 4);
  else /* jalr */
    instruction
        = found_other (code, in, (word & 0xfc00f83f) == 0x0000f809, false);
  instruction.delay = instruction.kind == INSTRUCTION_PLAIN ? 0 : 4;
  return instruction;
}

static struct instruction
decode_powerpc (const struct machine_code *code)
{
  struct cursor in = cursor_at (code->bytes, 0, code->big_endian);
  uint32_t word = cursor_u32 (&in);
  if ((word & 0xfc000003) == 0x48000001) /* bl */
    return found (code, in, INSTRUCTION_DIRECT_CALL,
                  sign_extend (word - 1, 26));
  /* bctrl and blrl; nop.  */
  return found_other (code, in, word == 0x4e800421 || word == 0x4e800021,
                      word == 0x60000000 || word == 0);
}

static struct instruction
decode_riscv (const struct machine_code *code)
{
  struct cursor in = cursor_at (code->bytes, 0, false);
  uint32_t word = cursor_u16 (&in);
  if (bits (word, 0, 2) != 3)
    {
      /* c.jalr, and c.jal as a call to somewhere; c.nop.  */
      bool is_call
          = ((word & 0xf07f) == 0x9002 && word != 0x9002)
            || (code->address_bytes == 4 && (word & 0xe003) == 0x2001);
      return found_other (code, in, is_call, word == 1 || word == 0);
    }
  word |= (uint32_t)cursor_u16 (&in) << 16;
  if (bits (word, 0, 12) == 0x0ef) /* jal ra */
    return found (
        code, in, INSTRUCTION_DIRECT_CALL,
        sign_extend (bits (word, 31, 1) << 20 | bits (word, 12, 8) << 12
                         | bits (word, 20, 1) << 11 | bits (word, 21, 10) << 1,
                     21));
  /* jalr ra; nop.  */
  return found_other (code, in, bits (word, 0, 15) == 0x0e7, word == 0x13);
}

static struct instruction
decode_s390 (const struct machine_code *code)
{
  struct cursor in = cursor_at (code->bytes, 0, true);
  uint32_t first = cursor_u16 (&in);
  unsigned more = first >> 14 == 0 ? 0 : first >> 14 == 3 ? 4 : 2;
  uint64_t operand = cursor_uint (&in, more);
  if (first == 0xc0e5 || first == 0xa7e5) /* brasl and bras, through r14.  */
    return found (code, in, INSTRUCTION_DIRECT_CALL,
                  sign_extend (operand, first == 0xc0e5 ? 32 : 16) << 1);
  /* basr; nopr.  */
  return found_other (code, in, first >> 4 == 0x0de, first >> 4 == 0x070);
}

machine_decoder *
machine_decoder_for (enum machine machine)
{
  switch (machine)
    {
    case MACHINE_AARCH64:
      return decode_aarch64;
    case MACHINE_ARM:
      return decode_arm;
    case MACHINE_MIPS:
      return decode_mips;
    case MACHINE_POWERPC:
      return decode_powerpc;
    case MACHINE_RISCV:
      return decode_riscv;
    case MACHINE_S390:
      return decode_s390;
    default:
      return NULL;
    }
}

/* Size and segment overrides, and bnd.  */
static bool
is_x86_prefix (uint8_t byte)
{
  return byte == 0x66 || byte == 0x67 || byte == 0x2e || byte == 0x3e
         || byte == 0xf2;
}

/* 32-bit assemblers pad with "lea 0(%esi),%esi".  IN is after the opcode.  */
static bool
is_idle_lea (struct cursor in)
{
  uint8_t operands = cursor_u8 (&in);
  bool is_esi
      = operands == 0x76 || operands == 0xb6
        || ((operands == 0x74 || operands == 0xb4) && cursor_u8 (&in) == 0x26);
  return is_esi && cursor_left (&in) <= 4
         && cursor_uint (&in, (unsigned)cursor_left (&in)) == 0;
}

struct instruction
machine_classify_x86 (const struct machine_code *code)
{
  struct cursor in = cursor_at (code->bytes, 0, false),
                whole = cursor_at (code->bytes, code->bytes.size, false);
  uint8_t opcode = cursor_u8 (&in);
  while (is_x86_prefix (opcode))
    opcode = cursor_u8 (&in);
  bool has_rex = code->address_bytes == 8 && opcode >> 4 == 4;
  if (has_rex)
    opcode = cursor_u8 (&in);
  if (opcode == 0xe8 && cursor_left (&in) == 4)
    return found (code, whole, INSTRUCTION_DIRECT_CALL,
                  code->bytes.size + sign_extend (cursor_u32 (&in), 32));
  unsigned left = (unsigned)cursor_left (&in);
  if ((opcode == 0xe9 && left == 4) || (opcode == 0xeb && left == 1))
    return found_jump (code, whole,
                       code->bytes.size
                           + sign_extend (cursor_uint (&in, left), 8 * left));
  if (opcode == 0x8d)
    return found_other (code, whole, false,
                        code->address_bytes == 4 && is_idle_lea (in));
  uint8_t second = cursor_u8 (&in);
  if (opcode == 0xff && second == 0x15 && code->address_bytes == 8)
    return found (code, whole, INSTRUCTION_INDIRECT_CALL,
                  code->bytes.size + sign_extend (cursor_u32 (&in), 32));
  return found_other (code, whole, opcode == 0xff && bits (second, 3, 3) == 2,
                      (opcode == 0x90 && !has_rex) || opcode == 0xcc
                          || (opcode == 0x0f && second == 0x1f));
}
