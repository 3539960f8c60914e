/* Read an ELF header and its program headers.  */

#include "gprof2/record/elf_head.h"

#include "gprof2/profile/build_id_note.h"

#include <elf.h>

static bool
names_itself (struct cursor dynamic)
{
  for (; !cursor_at_end (&dynamic); cursor_skip (&dynamic, 8))
    if (cursor_uint (&dynamic, 8) == DT_SONAME)
      return true;
  return false;
}

static void
read_segment (struct elf_head *head, struct cursor entry, struct bytes bytes)
{
  struct elf_code code;
  uint32_t type = cursor_u32 (&entry);
  uint32_t flags = cursor_u32 (&entry);
  code.offset = cursor_uint (&entry, 8);
  code.address = cursor_uint (&entry, 8);
  cursor_skip (&entry, 8);
  code.size = cursor_uint (&entry, 8);
  cursor_skip (&entry, 8);
  uint64_t alignment = cursor_uint (&entry, 8);
  if (entry.failed)
    return;
  struct cursor file = cursor_at (bytes, code.offset, false);
  struct cursor contents = cursor_take (&file, code.size);
  if (type == PT_LOAD && (flags & PF_X))
    VECTOR_APPEND (&head->code, code);
  else if (type == PT_INTERP)
    head->interpreter = cursor_string (&contents);
  else if (type == PT_DYNAMIC)
    head->has_soname = names_itself (contents);
  else if (type == PT_NOTE)
    build_id_note_find (contents, alignment, &head->build_id);
}

bool
elf_head_read (struct elf_head *head, struct bytes bytes)
{
  *head = (struct elf_head){ 0 };
  if (!bytes_start_with (bytes, ELFMAG))
    return false;
  struct cursor in = cursor_at (bytes, EI_CLASS, false);
  head->is_64_bit = cursor_u8 (&in) == ELFCLASS64;
  bool is_big_endian = cursor_u8 (&in) == ELFDATA2MSB;
  in = cursor_at (bytes, offsetof (Elf64_Ehdr, e_machine), is_big_endian);
  head->machine = cursor_u16 (&in);
  if (!head->is_64_bit || is_big_endian)
    return true;

  in = cursor_at (bytes, offsetof (Elf64_Ehdr, e_phoff), false);
  struct cursor table = cursor_at (bytes, cursor_uint (&in, 8), false);
  in = cursor_at (bytes, offsetof (Elf64_Ehdr, e_phentsize), false);
  uint16_t entry_size = cursor_u16 (&in);
  for (uint16_t left = cursor_u16 (&in); left > 0 && !table.failed; left--)
    read_segment (head, cursor_take (&table, entry_size), bytes);
  head->is_whole = !in.failed && !table.failed;
  return true;
}

void
elf_head_free (struct elf_head *head)
{
  free (head->code.items);
}
