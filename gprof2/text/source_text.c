/* Load source files, and make text safe to show.  */

#include "gprof2/text/source_text.h"

#include "gprof2/text/source_names.h"

#include <safe-ctype.h>
#include <stdio.h>

#define USUAL_LONGEST_LINE 1024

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

size_t
text_cut_length (struct bytes text, size_t most)
{
  if (text.size <= most)
    return text.size;
  while (most > 0 && (text.data[most] & 0xc0) == 0x80)
    most--;
  return most;
}

/* C1 controls, line separators, and the marks that reorder text.  */
static bool
is_wide_control (uint32_t code)
{
  return (code >= 0x80 && code < 0xa0) || (code >= 0x2028 && code <= 0x202e)
         || (code >= 0x2066 && code <= 0x2069);
}

static void
take_plain_text (char_vector *clean, struct bytes *raw)
{
  size_t length = 0;
  while (length < raw->size && ISPRINT (raw->data[length]))
    length++;
  if (length == 0)
    return;
  VECTOR_EXTEND (clean, raw->data, length);
  *raw = (struct bytes){ raw->data + length, raw->size - length };
}

const char *
text_clean (char_vector *clean, struct bytes raw)
{
  clean->count = 0;
  for (take_plain_text (clean, &raw); raw.size > 0;
       take_plain_text (clean, &raw))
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

/* The compilers of C and its relatives, and GNAT, end a line there.  These
   others do not, but then no file of theirs has only CRs.  */
bool
source_has_stray_returns (const char *path, struct bytes text)
{
  enum language language = language_of_path (path);
  bool has_stray = false;
  if (text.size == 0 || !memchr (text.data, '\r', text.size))
    return false;
  for (size_t i = 0; i < text.size && !has_stray; i++)
    has_stray = text.data[i] == '\r'
                && (i + 1 == text.size || text.data[i + 1] != '\n');
  if (!has_stray || !memchr (text.data, '\n', text.size))
    return has_stray;
  return language != LANGUAGE_FORTRAN && language != LANGUAGE_GO
         && !ends_with (path, ".rs") && !ends_with (path, ".s");
}

bool
source_check_text (const struct source_search *search, const char *path,
                   struct bytes text)
{
  if (is_text (text))
    return true;
  source_complain (search, path, "%s", NOT_TEXT);
  return false;
}

bool
source_text_open (struct source_text *text, const struct source_search *search,
                  const char *path, const struct image *image)
{
  struct found_source found = source_find (search, path, image);
  *text = (struct source_text){ .longest_line = USUAL_LONGEST_LINE,
                                .is_refused = found.rival != NULL };
  if (found.rival)
    source_complain (search, path,
                     "not shown, as %s may be its namesake %s; give -I with "
                     "its folder or the top of the tree, or --source-map",
                     found.disputed, found.rival);
  if (!found.path || !file_try_open (&text->file, found.path))
    return false;
  text->is_refused = !source_check_text (search, found.path, text->file.bytes);
  if (text->is_refused)
    return false;
  text->is_stale = text->file.modified > image->modified;
  struct bytes rest = text_without_mark (text->file.bytes), line;
  bool ends_at_returns = source_has_stray_returns (path, rest);
  while (ends_at_returns ? text_next_any_line (&rest, &line)
                         : text_next_line (&rest, &line))
    VECTOR_APPEND (&text->lines, line);
  return true;
}

const char *
source_text_line (struct source_text *text, uint32_t number)
{
  if (number == 0 || number > text->lines.count)
    return "";
  struct bytes line = text->lines.items[number - 1];
  if (line.size <= text->longest_line)
    return text_clean (&text->clean, line);
  line.size = text_cut_length (line, text->longest_line);
  text_clean (&text->clean, line);
  text->clean.count--;
  VECTOR_EXTEND (&text->clean, "...", sizeof "...");
  return text->clean.items;
}

void
source_text_close (struct source_text *text)
{
  file_close (&text->file);
  free (text->lines.items);
  free (text->clean.items);
  *text = (struct source_text){ 0 };
}
