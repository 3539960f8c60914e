/* Find where a PE file keeps the names of its symbols.  */

#include "bfd-shim/coff.h"

#include "lib/cursor.h"

#define HEADER_POINTER_OFFSET 0x3c
#define PE_SIGNATURE 0x4550
#define SYMBOL_BYTES 18

struct coff_names
coff_names_read (struct bytes file, size_t count)
{
  struct coff_names result = { 0 };
  struct cursor in = cursor_at (file, HEADER_POINTER_OFFSET, false);
  in = cursor_at (file, cursor_u32 (&in), false);
  if (cursor_u32 (&in) != PE_SIGNATURE)
    return result;
  cursor_skip (&in, 8); /* The machine, the sections and the date.  */
  struct cursor rest = cursor_at (file, cursor_u32 (&in), false);
  struct cursor symbols
      = cursor_take (&rest, (uint64_t)cursor_u32 (&in) * SYMBOL_BYTES);
  struct cursor size = rest;
  rest = cursor_take (&rest, cursor_u32 (&size));
  struct bytes strings
      = string_table_trim ((struct bytes){ rest.next, cursor_left (&rest) });

  while (!cursor_at_end (&symbols))
    {
      bool is_long = cursor_u32 (&symbols) == 0;
      uint32_t offset = cursor_u32 (&symbols);
      cursor_skip (&symbols, 9); /* The value, section, type and class.  */
      cursor_skip (&symbols, (uint64_t)cursor_u8 (&symbols) * SYMBOL_BYTES);
      VECTOR_APPEND (&result.names, is_long && offset > 0
                                        ? string_table_at (strings, offset)
                                        : NULL);
    }
  if (result.names.count == count)
    result.strings = strings;
  else
    result.names.count = 0;
  return result;
}
