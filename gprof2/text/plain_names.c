/* Take the boilerplate and the brackets out of demangled names.  */

#include "gprof2/text/plain_names.h"

#include "lib/vector.h"

#include <safe-ctype.h>

#define OPERATOR "operator"
#define OPERATOR_BYTES (sizeof OPERATOR - 1)

/* The length of the piece at TEXT.  Only a piece of one byte is a bracket:
   those in operator<< and -> are not.  */
static size_t
piece_length (const char *text)
{
  size_t length = 0;
  while (ISIDNUM (text[length]))
    length++;
  if (length == 0)
    return starts_with (text, "->") ? 2 : 1;
  if (length != OPERATOR_BYTES || !starts_with (text, OPERATOR))
    return length;
  const char *symbol = text + length;
  if (starts_with (symbol, "()"))
    return length + 2;
  length += strspn (symbol, "<>=-*");
  return length + (text[length] == ' ');
}

char *
name_collapse (struct arena *arena, const char *name,
               struct bracket_depths kept, const char *filler)
{
  char_vector result = { 0 };
  size_t depth = 0, hidden = 0;
  for (size_t length; *name; name += length)
    {
      length = piece_length (name);
      bool opens = *name == '<' || *name == '(',
           closes = (*name == '>' || *name == ')') && depth > 0;
      depth = depth + opens - closes;
      if (hidden > 0)
        {
          hidden = hidden + opens - closes;
          if (hidden == 0 && filler)
            VECTOR_APPEND (&result, *name);
          continue;
        }
      hidden
          = opens && depth > (*name == '<' ? kept.angles : kept.parentheses);
      if (!hidden || filler)
        VECTOR_EXTEND (&result, name, length);
      if (hidden && filler && name[1] != ')')
        VECTOR_EXTEND (&result, filler, strlen (filler));
    }
  VECTOR_APPEND (&result, '\0');
  char *text = ARENA_COPY_VECTOR (arena, &result);
  free (result.items);
  return text;
}

/* Only a template's name has a return type.  */
static const char *
without_return_type (const char *name)
{
  const char *start = name;
  size_t depth = 0;
  for (const char *c = name; *c; c += piece_length (c))
    if (*c == '(' && depth == 0)
      return c > name && c[-1] == '>' ? start : name;
    else if (*c == '<' || *c == '{')
      depth++;
    else if ((*c == '>' || *c == '}') && depth > 0)
      depth--;
    else if (*c == ' ' && depth == 0)
      start = c + 1;
  return name;
}

/* No replacement is longer than what it replaces.  */
const char *
name_without_boilerplate (struct arena *arena, const char *name)
{
  static const char *const replacements[][2] = {
    { "std::__cxx11::basic_string<char, std::char_traits<char>, "
      "std::allocator<char> >",
      "std::string" },
    { "__cxx11::", "" },
    { "__1::", "" },
    { "[abi:cxx11]", "" },
    { "(anonymous namespace)::", "" },
    { " >", ">" },
  };
  char *result = arena_alloc (arena, strlen (name) + 1), *end = result;
  while (*name)
    {
      size_t i = 0;
      while (i < ARRAY_SIZE (replacements)
             && !starts_with (name, replacements[i][0]))
        i++;
      if (i == ARRAY_SIZE (replacements))
        *end++ = *name++;
      else
        {
          end = stpcpy (end, replacements[i][1]);
          name += strlen (replacements[i][0]);
        }
    }
  *end = '\0';
  return without_return_type (result);
}

const char *
name_plain (struct arena *arena, const char *name)
{
  char *plain = name_collapse (arena, name_without_boilerplate (arena, name),
                               (struct bracket_depths){ 0, 0 }, NULL);
  size_t length = strlen (plain);
  for (const char *word = strrchr (plain, ' ');
       word && (starts_with (word, " const") || starts_with (word, " &"));
       word = strrchr (plain, ' '))
    plain[length = (size_t)(word - plain)] = '\0';
  if (length > 0 && plain[length - 1] == ' ')
    plain[length - 1] = '\0';
  return plain;
}
