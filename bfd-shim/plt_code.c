/* Recognise the PLT stubs that ld, gold, lld and mold write.  */

#include "bfd-shim/plt_code.h"

#include "bfd-shim/object.h"
#include "lib/cursor.h"

struct stub_reader
{
  const struct image *image;
  struct cursor in;
  struct stub_code stub; /* Its address is given, and its key is wanted.  */
  uint64_t end;          /* The address where IN ends.  */
};

static uint64_t
here (const struct stub_reader *reader)
{
  return reader->end - cursor_left (&reader->in);
}

/* Pass the next SIZE bytes if they are VALUE in the bits of MASK, and then
   store them in WORD unless that is NULL.  */
static bool
take_masked (struct stub_reader *reader, unsigned size, uint32_t mask,
             uint32_t value, uint32_t *word)
{
  struct cursor in = reader->in;
  uint32_t next = (uint32_t)cursor_uint (&in, size);
  if (in.failed || (next & mask) != value)
    return false;
  reader->in = in;
  if (word)
    *word = next;
  return true;
}

static bool
take (struct stub_reader *reader, unsigned size, uint32_t value)
{
  return take_masked (reader, size, UINT32_MAX, value, NULL);
}

static uint64_t
signed_word (uint32_t word)
{
  return (uint64_t)(int64_t)(int32_t)word;
}

static uint64_t
signed_half (uint32_t word)
{
  return (uint64_t)(int64_t)(int16_t)(word & 0xffff);
}

static bool
read_x86 (struct stub_reader *reader)
{
  struct cursor *in = &reader->in;
  /* endbr64 or endbr32; mold's index, in %r11d or %ecx; bnd.  */
  take_masked (reader, 4, 0xfeffffff, 0xfa1e0ff3, NULL);
  if (take (reader, 2, 0xbb41) || take (reader, 1, 0xb9))
    cursor_skip (in, 4);
  take (reader, 1, 0xf2);
  /* A jump through the slot, or a retpoline's load from it.  */
  if (take (reader, 2, 0xa3ff) || take (reader, 3, 0x838b50))
    reader->stub.kind = KEY_GOT_OFFSET;
  else if (!take (reader, 2, 0x25ff) && !take (reader, 3, 0x1d8b4c)
           && !take (reader, 2, 0xa150))
    return false;
  reader->stub.key = signed_word (cursor_u32 (in));
  if (reader->image->files->program.elf.is_x86_64)
    reader->stub.key += here (reader);
  return true;
}

/* bti c; adrp x16; ldr x17 or w17, [x16, #N].  */
static bool
read_aarch64 (struct stub_reader *reader)
{
  uint32_t page, load;
  take (reader, 4, 0xd503245f);
  uint64_t own_page = here (reader) & ~UINT64_C (0xfff);
  if (!take_masked (reader, 4, 0x9f00001f, 0x90000010, &page)
      || !take_masked (reader, 4, 0xbfc003ff, 0xb9400211, &load))
    return false;
  uint32_t pages = (page >> 5 & 0x7ffff) << 2 | (page >> 29 & 3);
  reader->stub.key = own_page + (signed_word (pages << 11) << 1)
                     + ((load >> 10 & 0xfff) << (load >> 30));
  return true;
}

static uint32_t
arm_immediate (uint32_t word)
{
  uint64_t byte = word & 0xff;
  return (uint32_t)((byte << 32 | byte) >> (word >> 7 & 0x1e));
}

/* Of a movw or a movt, with its first halfword in the low bits.  */
static uint32_t
thumb_immediate (uint32_t word)
{
  return (word & 0xf) << 12 | (word >> 10 & 1) << 11 | (word >> 28 & 7) << 8
         | (word >> 16 & 0xff);
}

/* movw ip; movt ip; add ip, pc.  */
static bool
read_thumb (struct stub_reader *reader)
{
  uint32_t low, high;
  if (!take_masked (reader, 4, 0x8f00fbf0, 0x0c00f240, &low)
      || !take_masked (reader, 4, 0x8f00fbf0, 0x0c00f2c0, &high))
    return false;
  reader->stub.key = here (reader) + 4 + thumb_immediate (low)
                     + (thumb_immediate (high) << 16);
  return true;
}

static bool
read_arm (struct stub_reader *reader)
{
  uint32_t word;
  /* Thumb callers enter at bx pc.  */
  take_masked (reader, 4, 0xffff, 0x4778, NULL);
  uint64_t pc = here (reader) + 8;
  if (take (reader, 4, 0xe59fc004)) /* ldr ip, a distance from the next.  */
    {
      cursor_skip (&reader->in, 8);
      reader->in.big_endian = reader->image->big_endian;
      reader->stub.key = pc + 4 + cursor_u32 (&reader->in);
      return true;
    }
  /* add ip, pc, #N; one or two of add ip, ip, #N; ldr pc, [ip, #N]!  */
  if (!take_masked (reader, 4, 0xfffff000, 0xe28fc000, &word))
    return read_thumb (reader);
  reader->stub.key = pc + arm_immediate (word);
  for (int i = 0; i < 2; i++)
    if (take_masked (reader, 4, 0xfffff000, 0xe28cc000, &word))
      reader->stub.key += arm_immediate (word);
  if (!take_masked (reader, 4, 0xfffff000, 0xe5bcf000, &word))
    return false;
  reader->stub.key += word & 0xfff;
  return true;
}

static bool
read_mips (struct stub_reader *reader)
{
  uint32_t high, low;
  /* In .plt: lui t7; lw or ld t9, N(t7).  */
  if (take_masked (reader, 4, 0xffff0000, 0x3c0f0000, &high)
      && take_masked (reader, 4, 0xafff0000, 0x8df90000, &low))
    {
      reader->stub.key = signed_word (high << 16) + signed_half (low);
      return true;
    }
  /* In .MIPS.stubs: t9 from the GOT; move t7, ra; jalr t9; li t8, N.  */
  if (!take_masked (reader, 4, 0xafffffff, 0x8f998010, NULL))
    return false;
  cursor_skip (&reader->in, 4);
  high = 0;
  take_masked (reader, 4, 0xffff0000, 0x3c180000, &high);
  cursor_skip (&reader->in, 4);
  reader->stub.kind = KEY_SYMBOL;
  reader->stub.key = high << 16 | (cursor_u32 (&reader->in) & 0xffff);
  return true;
}

/* auipc t3; lw or ld t3, N(t3).  */
static bool
read_riscv (struct stub_reader *reader)
{
  uint32_t high, load;
  if (!take_masked (reader, 4, 0xfff, 0xe17, &high)
      || !take_masked (reader, 4, 0xfefff, 0xe2e03, &load))
    return false;
  reader->stub.key = reader->stub.address + signed_word (high & 0xfffff000)
                     + ((load >> 20) ^ 0x800) - 0x800;
  return true;
}

/* larl %r1.  */
static bool
read_s390 (struct stub_reader *reader)
{
  if (!take (reader, 2, 0xc010))
    return false;
  reader->stub.key
      = reader->stub.address + 2 * signed_word (cursor_u32 (&reader->in));
  return true;
}

struct stub_style
{
  enum machine machine;
  unsigned alignment;
  bool is_little_endian; /* Even where data is not.  */
  bool (*read) (struct stub_reader *reader);
};

static const struct stub_style styles[] = {
  { MACHINE_AARCH64, 4, true, read_aarch64 },
  { MACHINE_ARM, 4, true, read_arm },
  { MACHINE_MIPS, 4, false, read_mips },
  { MACHINE_RISCV, 4, true, read_riscv },
  { MACHINE_S390, 16, false, read_s390 },
  { MACHINE_X86, 8, true, read_x86 },
};

bool
plt_code_read (const struct image *image, const struct section *table,
               stub_code_vector *stubs)
{
  const struct stub_style *style = styles;
  while (style->machine != image->machine)
    if (++style == styles + ARRAY_SIZE (styles))
      return false;
  uint64_t passed = 0;
  for (size_t offset = 0; offset < table->contents.size;
       offset += style->alignment)
    {
      struct stub_reader reader
          = { image,
              cursor_at (table->contents, offset,
                         image->big_endian && !style->is_little_endian),
              { .address = table->address + offset },
              table->address + table->contents.size };
      if (reader.stub.address < passed || !style->read (&reader)
          || reader.in.failed)
        continue;
      VECTOR_APPEND (stubs, reader.stub);
      passed = here (&reader);
    }
  return true;
}
