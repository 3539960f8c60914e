/* Parse symspecs.  */

#include "gprof2/program/symspec.h"

#include "gprof2/program/clones.h"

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

/* TEXT is cut up in place.  */
static struct pattern
parse_scoped_pattern (char *text)
{
  struct pattern pattern = { 0 };
  char *colon = strchr (text, ':');
  while (colon && (colon[1] == ':' || starts_with (colon, ":cxx11]")))
    colon = strchr (colon + 2, ':');
  if (colon)
    {
      *colon = '\0';
      pattern.file = colon > text ? text : NULL;
      text = colon + 1;
    }
  if (text[strspn (text, "0123456789")])
    pattern.function = text;
  else
    pattern.line = (uint32_t)strtoul (text, NULL, 10);
  return pattern;
}

/* The first slash that is not the name of C++'s or Ada's operator.  */
static char *
find_separator (char *text)
{
  char *slash = strchr (text, '/');
  while (slash
         && ((slash > text && slash[-1] == '"' && strchr ("\"=", slash[1]))
             || (slash - text >= 8 && starts_with (slash - 8, "operator"))))
    slash = strchr (slash + 1, '/');
  return slash;
}

/* COPY is cut at SLASH, unless that is NULL.  */
static struct parsed_symspec
parse_pair (char *copy, char *slash, struct pattern (*parse) (char *text))
{
  struct parsed_symspec parsed = { .has_callee = slash != NULL };
  if (slash)
    {
      *slash = '\0';
      parsed.callee = parse (slash + 1);
    }
  parsed.caller = parse (copy);
  return parsed;
}

struct parsed_symspec
symspec_parse (const char *text, struct arena *arena)
{
  char *copy = arena_text (arena, text, strlen (text));
  return parse_pair (copy, strchr (copy, '/'), parse_pattern);
}

struct parsed_symspec
symspec_parse_scoped (const char *text, struct arena *arena)
{
  char *copy = arena_text (arena, text, strlen (text));
  return parse_pair (copy, find_separator (copy), parse_scoped_pattern);
}

size_t
pattern_readings (const char *text, struct arena *arena,
                  struct pattern readings[MOST_READINGS])
{
  struct pattern pattern
      = parse_scoped_pattern (arena_text (arena, text, strlen (text)));
  const char *name = pattern.function;
  size_t count = 0;
  if (name && strcmp (name, text) == 0)
    readings[count++] = (struct pattern){ .file = name };
  if (name)
    pattern.function = arena_text (arena, name, origin_length (name));
  readings[count++] = pattern;
  return count;
}
