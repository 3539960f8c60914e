/* What the first bytes of an ELF file say: its kind, its code and its build
   id.  They may come from memory, where no library could open them.  */

#ifndef GPROF2_RECORD_ELF_HEAD_H
#define GPROF2_RECORD_ELF_HEAD_H

#include "gprof2/profile/recording.h"

struct elf_code
{
  uint64_t address, size; /* As the linker gave them.  */
  uint64_t offset;        /* In the file.  */
};

/* All but the first two are known only for a little-endian file of 64 bits. */
struct elf_head
{
  bool is_64_bit;
  uint16_t machine;
  bool is_whole;           /* All its program headers were there.  */
  const char *interpreter; /* In the bytes; NULL if it has none.  */
  bool has_soname;
  struct build_id build_id;
  VECTOR (struct elf_code) code;
};

/* Return false if BYTES are not ELF.  Free HEAD in either case.  */
bool elf_head_read (struct elf_head *head, struct bytes bytes);

void elf_head_free (struct elf_head *head);

#endif
