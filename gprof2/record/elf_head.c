/* Read an ELF header and its program headers.  */

#include "gprof2/record/elf_head.h"

#include "lib/cursor.h"

/* These are restated, since not every system has elf.h.  */
enum
{
  CLASS_OFFSET = 4,
  CLASS_64 = 2,
  ORDER_BIG = 2,
  MACHINE_OFFSET = 18,
  TABLE_OFFSET = 32,
  ENTRY_SIZE_OFFSET = 54,
  SEGMENT_LOAD = 1,
  SEGMENT_DYNAMIC = 2,
  SEGMENT_INTERPRETER = 3,
  SEGMENT_NOTE = 4,
  SEGMENT_IS_CODE = 1,
  DYNAMIC_SONAME = 14,
  NOTE_BUILD_ID = 3
};

static void
find_build_id (struct cursor notes, uint64_t alignment, struct build_id *id)
{
  const uint8_t *start = notes.next;
  uint64_t slack = alignment == 8 ? 7 : 3;
  while (!cursor_at_end (&notes))
    {
      uint32_t name_size = cursor_u32 (&notes);
      uint32_t size = cursor_u32 (&notes);
      uint32_t type = cursor_u32 (&notes);
      struct cursor name = cursor_take (&notes, name_size);
      cursor_skip (&notes, (uint64_t)(start - notes.next) & slack);
      struct cursor value = cursor_take (&notes, size);
      if (!value.failed && type == NOTE_BUILD_ID
          && strcmp (cursor_string (&name), "GNU") == 0)
        {
          id->size = (uint8_t)min_u64 (size, BUILD_ID_BYTES);
          memcpy (id->bytes, value.next, id->size);
          return;
        }
      cursor_skip (&notes, (uint64_t)(start - notes.next) & slack);
    }
}

static bool
names_itself (struct cursor dynamic)
{
  for (; !cursor_at_end (&dynamic); cursor_skip (&dynamic, 8))
    if (cursor_uint (&dynamic, 8) == DYNAMIC_SONAME)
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
  if (type == SEGMENT_LOAD && (flags & SEGMENT_IS_CODE))
    VECTOR_APPEND (&head->code, code);
  else if (type == SEGMENT_INTERPRETER)
    head->interpreter = cursor_string (&contents);
  else if (type == SEGMENT_DYNAMIC)
    head->has_soname = names_itself (contents);
  else if (type == SEGMENT_NOTE)
    find_build_id (contents, alignment, &head->build_id);
}

bool
elf_head_read (struct elf_head *head, struct bytes bytes)
{
  *head = (struct elf_head){ 0 };
  if (!bytes_start_with (bytes, "\177ELF"))
    return false;
  struct cursor in = cursor_at (bytes, CLASS_OFFSET, false);
  head->is_64_bit = cursor_u8 (&in) == CLASS_64;
  bool is_big_endian = cursor_u8 (&in) == ORDER_BIG;
  in = cursor_at (bytes, MACHINE_OFFSET, is_big_endian);
  head->machine = cursor_u16 (&in);
  if (!head->is_64_bit || is_big_endian)
    return true;

  in = cursor_at (bytes, TABLE_OFFSET, false);
  struct cursor table = cursor_at (bytes, cursor_uint (&in, 8), false);
  in = cursor_at (bytes, ENTRY_SIZE_OFFSET, false);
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
