/* The facts about an ELF file that BFD's public interface withholds: symbol
   sizes and visibility, and anything about a target that it reads as
   generic ELF.  Private to bfd-shim.  */

#ifndef BFD_SHIM_ELF_H
#define BFD_SHIM_ELF_H

#include "bfd-shim/image.h"

struct elf
{
  struct bytes file;
  bool big_endian;
  unsigned word_bytes;
  enum machine machine;
  bool is_x86_64; /* With addresses of either size.  */
  uint64_t base;  /* The lowest loaded address.  */
  uint64_t segments_offset;
  unsigned segment_count, segment_header_bytes;
  unsigned first_code, code_end; /* No other segment is executable.  */
  uint64_t sections_offset, section_count;
  unsigned section_header_bytes;
};

struct elf_segment
{
  uint32_t type; /* PT_NULL if its header cannot be read.  */
  bool is_executable;
  uint64_t offset, address;
  uint64_t file_size, memory_size;
};

struct elf_symbols
{
  const struct elf *elf;
  struct bytes entries, strings;
  size_t count; /* With the null symbol that BFD leaves out.  */
};

struct elf_symbol
{
  const char *name; /* NULL if it is out of range.  */
  uint64_t value, size;
  uint8_t local_entry; /* As in struct symbol.  */
  bool is_hidden;
};

/* Parts that cannot be read come out empty.  */
void elf_open (struct elf *elf, struct bytes file);

struct elf_segment elf_segment_at (const struct elf *elf, unsigned index);

struct elf_symbols elf_symbol_table (const struct elf *elf, bool dynamic);

struct elf_symbol elf_symbol_at (const struct elf_symbols *table,
                                 size_t index);

#endif
