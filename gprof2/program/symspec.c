/* Parse symspecs.  */

#include "gprof2/program/symspec.h"

#include <safe-ctype.h>

/* TEXT is cut up in place.  */
static struct pattern
parse_pattern (char *text)
{
  struct pattern pattern = { 0 };
  char *colon = strrchr (text, ':');
  if (!colon && strchr (text, '.'))
    return (struct pattern){ .file = text };
  if (colon)
    {
      *colon = '\0';
      pattern.file = colon > text ? text : NULL;
      text = colon + 1;
    }
  if (ISDIGIT (text[0]))
    pattern.line = (uint32_t)strtoul (text, NULL, 10);
  else if (text[0])
    pattern.function = text;
  return pattern;
}

struct parsed_symspec
symspec_parse (const char *text, struct arena *arena)
{
  char *copy = arena_text (arena, text, strlen (text)),
       *slash = strchr (copy, '/');
  struct parsed_symspec parsed = { .has_callee = slash != NULL };
  if (slash)
    {
      *slash = '\0';
      parsed.callee = parse_pattern (slash + 1);
    }
  parsed.caller = parse_pattern (copy);
  return parsed;
}
