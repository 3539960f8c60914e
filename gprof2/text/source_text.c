/* Load source files, and make text safe to show.  */

#include "gprof2/text/source_text.h"

#include <stdio.h>

uint32_t
text_next_character (struct bytes *text)
{
  static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
  const uint8_t *data = text->data;
  size_t length = data[0] < 0xc0 || data[0] >= 0xf8 ? 1
                  : data[0] < 0xe0                  ? 2
                  : data[0] < 0xf0                  ? 3
                                                    : 4,
         used = 1;
  uint32_t code = data[0] & (0x7fU >> length);
  while (used < length && used < text->size && (data[used] & 0xc0) == 0x80)
    code = code << 6 | (data[used++] & 0x3f);
  if (length == 1 || used < length || code < least[length] || code > 0x10ffff
      || (code >= 0xd800 && code <= 0xdfff))
    {
      code = data[0];
      used = 1;
    }
  *text = (struct bytes){ data + used, text->size - used };
  return code;
}

/* C1 controls, line separators, and the marks that reorder text.  */
static bool
is_wide_control (uint32_t code)
{
  return (code >= 0x80 && code < 0xa0) || (code >= 0x2028 && code <= 0x202e)
         || (code >= 0x2066 && code <= 0x2069);
}

const char *
text_clean (char_vector *clean, struct bytes raw)
{
  clean->count = 0;
  while (raw.size > 0)
    {
      const uint8_t *start = raw.data;
      uint32_t code = text_next_character (&raw);
      size_t length = (size_t)(raw.data - start);
      char piece[sizeof "<U+FFFFFFFF>"];
      if ((code < ' ' && code != '\t') || code == 0x7f)
        length = (size_t)sprintf (piece, "^%c", (int)(code ^ 0x40));
      else if (is_wide_control (code))
        length = (size_t)sprintf (piece, "<U+%04X>", (unsigned)code);
      else if (code >= 0x80 && length == 1)
        {
          piece[0] = (char)(0xc0 | code >> 6);
          piece[length++] = (char)(0x80 | (code & 0x3f));
        }
      else
        memcpy (piece, start, length);
      VECTOR_EXTEND (clean, piece, length);
    }
  VECTOR_APPEND (clean, '\0');
  return clean->items;
}

/* Compilers also count the lines of a file that has only carriage returns.  */
static void
split_at_returns (struct source_text *text, struct bytes rest)
{
  for (const uint8_t *end; rest.size > 0;)
    {
      end = memchr (rest.data, '\r', rest.size);
      size_t size = end ? (size_t)(end - rest.data) : rest.size;
      VECTOR_APPEND (&text->lines, (struct bytes){ rest.data, size });
      size += end != NULL;
      rest = (struct bytes){ rest.data + size, rest.size - size };
    }
}

bool
source_text_open (struct source_text *text, const struct source_search *search,
                  const char *path, const struct image *image)
{
  *text = (struct source_text){ 0 };
  if (!source_open (&text->file, search, path))
    return false;
  text->is_stale = text->file.modified > image->modified;
  struct bytes rest = text_without_mark (text->file.bytes), line;
  if (rest.size > 0 && !memchr (rest.data, '\n', rest.size))
    split_at_returns (text, rest);
  else
    while (text_next_line (&rest, &line))
      VECTOR_APPEND (&text->lines, line);
  return true;
}

const char *
source_text_line (struct source_text *text, uint32_t number)
{
  return number == 0 || number > text->lines.count
             ? ""
             : text_clean (&text->clean, text->lines.items[number - 1]);
}

void
source_text_close (struct source_text *text)
{
  file_close (&text->file);
  free (text->lines.items);
  free (text->clean.items);
  *text = (struct source_text){ 0 };
}
