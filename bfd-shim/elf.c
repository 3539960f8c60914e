/* Read ELF headers and raw symbols.  */

#include "bfd-shim/elf.h"

#include "lib/cursor.h"

#include <elf.h>

struct section_header
{
  uint32_t type, link;
  uint64_t offset, size;
};

static enum machine
machine_numbered (unsigned number)
{
  static const struct
  {
    uint16_t number;
    enum machine machine;
  } machines[] = {
    { EM_386, MACHINE_X86 },       { EM_IAMCU, MACHINE_X86 },
    { EM_X86_64, MACHINE_X86 },    { EM_AARCH64, MACHINE_AARCH64 },
    { EM_ALPHA, MACHINE_ALPHA },   { EM_ARM, MACHINE_ARM },
    { EM_MIPS, MACHINE_MIPS },     { EM_PPC, MACHINE_POWERPC },
    { EM_PPC64, MACHINE_POWERPC }, { EM_RISCV, MACHINE_RISCV },
    { EM_S390, MACHINE_S390 },     { EM_SH, MACHINE_SH },
    { EM_VAX, MACHINE_VAX },
  };
  for (size_t i = 0; i < ARRAY_SIZE (machines); i++)
    if (machines[i].number == number)
      return machines[i].machine;
  return MACHINE_OTHER;
}

static struct section_header
section_at (const struct elf *elf, uint64_t index)
{
  struct section_header header;
  struct cursor in
      = cursor_at (elf->file, elf->sections_offset, elf->big_endian);
  cursor_skip (&in, index * elf->section_header_bytes + 4);
  header.type = cursor_u32 (&in);
  cursor_skip (&in, 2 * (uint64_t)elf->word_bytes); /* Flags and address.  */
  header.offset = cursor_uint (&in, elf->word_bytes);
  header.size = cursor_uint (&in, elf->word_bytes);
  header.link = cursor_u32 (&in);
  return header;
}

static struct bytes
section_bytes (const struct elf *elf, struct section_header header)
{
  struct cursor in = cursor_at (elf->file, header.offset, false);
  in = cursor_take (&in, header.size);
  return (struct bytes){ in.next, cursor_left (&in) };
}

struct elf_segment
elf_segment_at (const struct elf *elf, unsigned index)
{
  struct cursor in
      = cursor_at (elf->file, elf->segments_offset, elf->big_endian);
  cursor_skip (&in, (uint64_t)index * elf->segment_header_bytes);
  struct elf_segment segment = { .type = cursor_u32 (&in) };
  uint32_t flags = elf->word_bytes == 8 ? cursor_u32 (&in) : 0;
  segment.offset = cursor_uint (&in, elf->word_bytes);
  segment.address = cursor_uint (&in, elf->word_bytes);
  cursor_skip (&in, elf->word_bytes); /* The physical address.  */
  segment.file_size = cursor_uint (&in, elf->word_bytes);
  segment.memory_size = cursor_uint (&in, elf->word_bytes);
  if (elf->word_bytes == 4)
    flags = cursor_u32 (&in);
  segment.is_executable = flags & PF_X;
  return in.failed ? (struct elf_segment){ .type = PT_NULL } : segment;
}

static void
survey_segments (struct elf *elf)
{
  uint64_t lowest = UINT64_MAX;
  for (unsigned i = 0; i < elf->segment_count; i++)
    {
      struct elf_segment segment = elf_segment_at (elf, i);
      if (segment.type != PT_LOAD)
        continue;
      lowest = min_u64 (lowest, segment.address);
      if (segment.is_executable && elf->code_end == 0)
        elf->first_code = i;
      if (segment.is_executable)
        elf->code_end = i + 1;
    }
  elf->base = lowest == UINT64_MAX ? 0 : lowest;
}

void
elf_open (struct elf *elf, struct bytes file)
{
  struct cursor in = cursor_at (file, EI_CLASS, false);
  *elf = (struct elf){ .file = file };
  elf->word_bytes = cursor_u8 (&in) == ELFCLASS64 ? 8 : 4;
  elf->big_endian = cursor_u8 (&in) == ELFDATA2MSB;

  in = cursor_at (file, offsetof (Elf32_Ehdr, e_machine), elf->big_endian);
  unsigned machine = cursor_u16 (&in);
  elf->machine = machine_numbered (machine);
  elf->is_x86_64 = machine == EM_X86_64;
  cursor_skip (&in, 4 + elf->word_bytes); /* Version and entry point.  */
  elf->segments_offset = cursor_uint (&in, elf->word_bytes);
  elf->sections_offset = cursor_uint (&in, elf->word_bytes);
  cursor_skip (&in, 4 + 2); /* Flags and header size.  */
  elf->segment_header_bytes = cursor_u16 (&in);
  elf->segment_count = cursor_u16 (&in);
  elf->section_header_bytes = cursor_u16 (&in);
  elf->section_count = cursor_u16 (&in);

  survey_segments (elf);
  /* A count too large for the header is kept in section 0.  */
  if (elf->section_count == 0 && elf->sections_offset != 0)
    elf->section_count = min_u64 (section_at (elf, 0).size, file.size);
}

static unsigned
symbol_bytes (const struct elf *elf)
{
  return elf->word_bytes == 8 ? sizeof (Elf64_Sym) : sizeof (Elf32_Sym);
}

struct elf_symbols
elf_symbol_table (const struct elf *elf, bool dynamic)
{
  struct elf_symbols table = { .elf = elf };
  for (uint64_t i = 0; i < elf->section_count; i++)
    {
      struct section_header header = section_at (elf, i);
      if (header.type != (dynamic ? SHT_DYNSYM : SHT_SYMTAB))
        continue;
      table.entries = section_bytes (elf, header);
      table.strings = string_table_trim (
          section_bytes (elf, section_at (elf, header.link)));
      table.count = table.entries.size / symbol_bytes (elf);
      break;
    }
  return table;
}

struct elf_symbol
elf_symbol_at (const struct elf_symbols *table, size_t index)
{
  const struct elf *elf = table->elf;
  struct cursor in = cursor_at (table->entries, index * symbol_bytes (elf),
                                elf->big_endian);
  struct elf_symbol symbol
      = { .name = string_table_at (table->strings, cursor_u32 (&in)) };
  struct cursor kind = in;
  if (elf->word_bytes == 8)
    cursor_skip (&in, 4);
  else
    cursor_skip (&kind, 8);
  symbol.value = cursor_uint (&in, elf->word_bytes);
  symbol.size = cursor_uint (&in, elf->word_bytes);
  cursor_skip (&kind, 1); /* Type and binding.  */
  uint8_t other = cursor_u8 (&kind);
  symbol.is_hidden = ELF64_ST_VISIBILITY (other) == STV_HIDDEN;
  if (elf->machine == MACHINE_POWERPC)
    symbol.local_entry = (uint8_t)PPC64_LOCAL_ENTRY_OFFSET (other);
  if (in.failed)
    symbol.name = NULL;
  return symbol;
}
