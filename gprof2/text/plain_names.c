/* Take the boilerplate and the brackets out of demangled names.  */

#include "gprof2/text/plain_names.h"

#include "gprof2/program/clones.h"
#include "lib/vector.h"

#include <safe-ctype.h>

#define OPERATOR "operator"
#define OPERATOR_BYTES (sizeof OPERATOR - 1)

/* How many times a Rust path may start with <TYPE as TRAIT>.  */
#define MOST_NESTED_IMPLS 4

/* How many mentions of a lambda in one name are compared.  */
#define MOST_LAMBDAS 64

/* The length of the piece at TEXT.  Only a piece of one byte is a bracket:
   those in operator<< and -> are not.  */
static inline size_t
piece_length (const char *text)
{
  size_t length = 0;
  while (ISIDNUM (text[length]))
    length++;
  if (length == 0)
    return text[0] == '-' && text[1] == '>' ? 2 : 1;
  if (length != OPERATOR_BYTES || !starts_with (text, OPERATOR))
    return length;
  const char *symbol = text + length;
  if (starts_with (symbol, "()"))
    return length + 2;
  /* A later < opens the arguments, as in operator-<T>.  */
  length += strspn (symbol, "<");
  length += strspn (text + length, ">=-*");
  return length + (text[length] == ' ');
}

const char *
name_find_outside (const char *name, const char *wanted)
{
  size_t depth = 0;
  for (; *name; name += piece_length (name))
    if (depth == 0 && *name == *wanted && starts_with (name, wanted))
      return name;
    else if (strchr ("<({[", *name))
      depth++;
    else if (strchr (">)}]", *name) && depth > 0)
      depth--;
  return NULL;
}

/* The length of the qualifiers at TEXT, which follows a list of parameters. */
static size_t
qualifiers_length (const char *text)
{
  size_t length = 0;
  while (starts_with (text + length, " const")
         || starts_with (text + length, " volatile")
         || starts_with (text + length, " &"))
    length += 1 + strspn (text + length + 1, "&acegilnostv");
  return length;
}

char *
name_collapse (struct arena *arena, const char *name,
               struct bracket_depths kept, const char *filler)
{
  char_vector result = { 0 };
  size_t depth = 0, hidden = 0;
  VECTOR_RESERVE (&result, strlen (name) + 1);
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
          else if (hidden == 0 && *name == ')')
            length += qualifiers_length (name + 1);
          continue;
        }
      hidden
          = opens && depth > (*name == '<' ? kept.angles : kept.parentheses);
      if (!hidden || filler)
        VECTOR_EXTEND (&result, name, length);
      /* Rust writes NAME::<ARGUMENTS>, and C++ operator< <ARGUMENTS>.  */
      else if (result.count >= 2 && VECTOR_LAST (&result) == ':')
        result.count -= 2;
      else if (result.count >= 1 && VECTOR_LAST (&result) == ' ')
        result.count--;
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
  const char *end
      = starts_with (name, "decltype (")
            ? name_find_outside (name + strlen ("decltype ("), ") ")
            : NULL;
  if (end)
    start = end + 2;
  size_t depth = 0;
  for (const char *c = start; *c; c += piece_length (c))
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

/* Not a reference, a slice, a tuple or the like.  */
static bool
is_rust_path (const char *type)
{
  return (ISIDST (type[0]) || type[0] == '<') && !starts_with (type, "fn(")
         && !name_find_outside (type, " ");
}

const char *
name_of_rust_method (struct arena *arena, const char *name, bool by_trait)
{
  for (int i = 0; i < MOST_NESTED_IMPLS; i++)
    {
      const char *impl = name_find_outside (name, "::<impl ");
      const char *inside = name[0] == '<' ? name + 1
                           : impl         ? impl + strlen ("::<impl ")
                                          : NULL;
      const char *end = inside ? name_find_outside (inside, ">") : NULL;
      if (!end || !starts_with (end, ">::"))
        break;
      bool is_impl = name[0] != '<';
      const char *word = is_impl ? " for " : " as ";
      char *type = arena_text (arena, inside, (size_t)(end - inside));
      char *split = (char *)name_find_outside (type, word), *trait = NULL;
      if (split)
        {
          *split = '\0';
          trait = is_impl ? type : split + strlen (word);
          type = is_impl ? split + strlen (word) : type;
        }
      const char *owner = type;
      if (trait && (by_trait || !is_rust_path (type)))
        owner = trait;
      else if (is_impl && !is_rust_path (type))
        owner = arena_text (arena, name, (size_t)(impl - name));
      name = arena_format (arena, "%s%s", owner, end + 1);
    }
  return name;
}

/* No replacement is longer than what it replaces.  */
static const char *
one_without_boilerplate (struct arena *arena, const char *name)
{
  static const char *const replacements[][2] = {
    { "std::__cxx11::basic_string<char, std::char_traits<char>, "
      "std::allocator<char> >",
      "std::string" },
    { "__cxx11::", "" },
    { "__1::", "" },
    { "(anonymous namespace)::", "" },
    { " >", ">" },
  };
  char *result = arena_alloc (arena, strlen (name) + 1), *end = result;
  while (*name)
    {
      size_t i = 0;
      while (i < ARRAY_SIZE (replacements)
             && !(*name == replacements[i][0][0]
                  && starts_with (name, replacements[i][0])))
        i++;
      if (i < ARRAY_SIZE (replacements))
        {
          end = stpcpy (end, replacements[i][1]);
          name += strlen (replacements[i][0]);
        }
      else if (*name == '[' && starts_with (name, "[abi:"))
        {
          name += strcspn (name, "]");
          name += *name == ']';
        }
      else
        *end++ = *name++;
    }
  *end = '\0';
  return name_of_rust_method (arena, without_return_type (result), false);
}

const char *
name_without_boilerplate (struct arena *arena, const char *name)
{
  const char *result = NULL;
  while (name)
    {
      const char *twin
          = one_without_boilerplate (arena, twins_take (arena, &name));
      result = result ? arena_format (arena, "%s" TWIN_SEPARATOR "%s", result,
                                      twin)
                      : twin;
    }
  return result;
}

const char *
name_plain (struct arena *arena, const char *name)
{
  return name_collapse (arena, name_without_boilerplate (arena, name),
                        (struct bracket_depths){ 0, 0 }, NULL);
}

/* The start of the template argument or parameter of NAME that holds AT.  */
static const char *
argument_start (const char *name, const char *at)
{
  size_t depth = 0;
  for (; at > name; at--)
    if (strchr (">)}", at[-1]))
      depth++;
    else if (depth > 0 && strchr ("<({", at[-1]))
      depth--;
    else if (depth == 0
             && (strchr ("<({", at[-1])
                 || (at[-1] == ' ' && !starts_with (at, "const::"))))
      break;
  return at;
}

const char *
name_of_guest (struct arena *arena, const char *guest, const char *host)
{
  const char *found = NULL, *mark = host;
  size_t length = 0;
  if (!starts_with (guest, OPERATOR "()"))
    return guest;
  for (int i = 0; i < MOST_LAMBDAS && (mark = strstr (mark, "{lambda(")); i++)
    {
      const char *start = argument_start (host, mark);
      if (!(mark = name_find_outside (mark + 1, "}")))
        return guest;
      /* One that is only the scope of another does not count.  */
      if (starts_with (++mark, "::"))
        continue;
      if (found
          && ((size_t)(mark - start) != length
              || memcmp (found, start, length) != 0))
        return guest;
      found = start;
      length = (size_t)(mark - start);
    }
  return found ? arena_text (arena, found, length) : guest;
}
