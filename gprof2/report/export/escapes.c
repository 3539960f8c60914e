/* Keep names, paths and sources as text, whatever bytes they hold.  */

#include "gprof2/report/export/escapes.h"

#include "gprof2/text/source_text.h"

#define FOR_ALL 0xff
#define FOR_JSON (1 << ESCAPE_JSON | 1 << ESCAPE_SCRIPT)

/* For each printable ASCII character, the formats that give it a meaning.  */
static const uint8_t special[0x80] = { ['"'] = FOR_JSON | 1 << ESCAPE_DOT,
                                       ['\\'] = FOR_JSON | 1 << ESCAPE_DOT,
                                       ['&'] = 1 << ESCAPE_DOT,
                                       ['<'] = 1 << ESCAPE_SCRIPT,
                                       [0x7f] = FOR_ALL };

/* The length of the valid multi-byte character at AT, or zero.  */
static size_t
sequence_length (const uint8_t *at, const uint8_t *end)
{
  struct bytes rest = { at, (size_t)(end - at) };
  text_next_character (&rest);
  return rest.data - at > 1 ? (size_t)(rest.data - at) : 0;
}

static void
write_escape (struct writer *out, uint8_t byte, enum escaping escaping)
{
  if (byte == '"' || byte == '\\')
    write_bytes (out, (char[]){ '\\', (char)byte }, 2);
  else if (byte == '&')
    write_text (out, "&amp;");
  else if (byte >= 0xa0)
    write_bytes (out, (uint8_t[]){ 0xc0 | byte >> 6, byte & 0xbf }, 2);
  else
    {
      write_text (out, escaping == ESCAPE_LINE  ? "\\x"
                       : escaping == ESCAPE_DOT ? "\\\\x"
                                                : "\\u00");
      write_hex (out, byte >> 4);
      write_hex (out, byte & 15);
    }
}

/* In a script, only `</' and `<!' start markup, and C++ is full of others. */
static bool
is_harmless_angle (const uint8_t *at, const uint8_t *end)
{
  return *at == '<' && end - at > 1 && at[1] != '/' && at[1] != '!';
}

void
write_escaped_bytes (struct writer *out, struct bytes text,
                     enum escaping escaping)
{
  if (text.size == 0)
    return;
  const uint8_t *unwritten = text.data, *end = text.data + text.size;
  for (const uint8_t *at = text.data; at < end;)
    {
      size_t plain = *at >= 0x80 ? sequence_length (at, end)
                                 : *at >= ' '
                                       && (!(special[*at] >> escaping & 1)
                                           || is_harmless_angle (at, end));
      at += plain;
      if (plain > 0)
        continue;
      write_bytes (out, unwritten, (size_t)(at - unwritten));
      write_escape (out, *at, escaping);
      unwritten = ++at;
    }
  write_bytes (out, unwritten, (size_t)(end - unwritten));
}
