/* Walk ELF notes.  */

#include "gprof2/profile/build_id_note.h"

#include <elf.h>

void
build_id_note_find (struct cursor notes, uint64_t alignment,
                    struct build_id *id)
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
      if (!value.failed && type == NT_GNU_BUILD_ID
          && strcmp (cursor_string (&name), ELF_NOTE_GNU) == 0)
        {
          id->size = (uint8_t)min_u64 (size, BUILD_ID_BYTES);
          memcpy (id->bytes, value.next, id->size);
          return;
        }
      cursor_skip (&notes, (uint64_t)(start - notes.next) & slack);
    }
}
