/* Shorten names.  A C++ name loses its boilerplate first, then its brackets'
   contents from the inside out, and only then its scopes.  */

#include "gprof2/report/terminal/names.h"

#include <safe-ctype.h>

#define OPERATOR "operator"
#define OPERATOR_BYTES (sizeof OPERATOR - 1)

/* How many levels of each kind of bracket keep their contents.  */
struct depths
{
  size_t angles, parentheses;
};

struct shown_name
shown_name_of (struct screen *screen, const struct subject *subject,
               const struct folding *folding, uint32_t function)
{
  const struct folded_function *folded = &folding->functions.items[function];
  return (struct shown_name){
    screen_clean (screen, labels_text (&subject->labels, folded->name)),
    screen_clean (screen, folding_path (folding, folded->file)),
    string_pool_text (&folding->model->names, folded->name)
  };
}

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

/* Empty the brackets that lie deeper than KEPT.  With a FILLER of NULL, drop
   the brackets too.  */
static char *
collapse (struct arena *arena, const char *name, struct depths kept,
          const char *filler)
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
static const char *
without_boilerplate (struct arena *arena, const char *name)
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
  char *plain = collapse (arena, without_boilerplate (arena, name),
                          (struct depths){ 0, 0 }, NULL);
  size_t length = strlen (plain);
  for (const char *word = strrchr (plain, ' ');
       word && (starts_with (word, " const") || starts_with (word, " &"));
       word = strrchr (plain, ' '))
    plain[length = (size_t)(word - plain)] = '\0';
  if (length > 0 && plain[length - 1] == ' ')
    plain[length - 1] = '\0';
  return plain;
}

const char *
name_shorten (struct screen *screen, const char *name, size_t room)
{
  static const struct depths steps[] = {
    { SIZE_MAX, SIZE_MAX }, { 2, 2 }, { 1, 1 }, { 1, 0 }, { 0, 1 }, { 0, 0 }
  };
  if (screen_columns (screen, name) <= room)
    return name;
  const char *tidy = without_boilerplate (&screen->texts, name);
  for (size_t i = 0; i < ARRAY_SIZE (steps); i++)
    {
      const char *text = collapse (&screen->texts, tidy, steps[i], ELLIPSIS);
      if (screen_columns (screen, text) <= room)
        return text;
    }
  const char *plain = name_plain (&screen->texts, name);
  size_t columns = screen_columns (screen, plain);
  if (columns <= room || !strstr (plain, "::"))
    return screen_head (screen, plain, room);
  const char *tail = screen_tail (screen, plain, room),
             *scope = strstr (tail, "::");
  return scope ? SCREEN_FORMAT (screen, ELLIPSIS "%s", scope) : tail;
}

static bool
is_in_word (char c)
{
  return ISIDNUM (c) || c == '.' || c == '#' || (c & 0x80);
}

/* Those of the standard library tell nothing.  */
static bool
is_namespace (const char *text)
{
  return starts_with (text, "std::") || starts_with (text, "__gnu_cxx::")
         || starts_with (text, "__cxx11::");
}

/* The first word of TEXT that OTHER does not have at the same place.  */
static const char *
differing_word (struct screen *screen, const char *text, const char *other)
{
  size_t start = 0, length = 0;
  while (text[start] && text[start] == other[start])
    start++;
  while (start > 0 && is_in_word (text[start - 1])
         && (is_in_word (text[start]) || is_in_word (other[start])))
    start--;
  do
    {
      start += length;
      while (text[start] && !is_in_word (text[start]))
        start++;
      for (length = 0; is_in_word (text[start + length]);)
        length++;
    }
  while (is_namespace (text + start));
  return arena_text (&screen->texts, text + start, length);
}

static const char *
with_suffix (struct screen *screen, const char *name, const char *suffix,
             size_t room)
{
  room -= min_u64 (room, screen_columns (screen, suffix));
  return SCREEN_FORMAT (screen, "%s%s", name_shorten (screen, name, room),
                        suffix);
}

static const char *
with_hint (struct screen *screen, struct shown_name name,
           struct shown_name rival, size_t room)
{
  const char *word = strcmp (name.text, rival.text) != 0
                         ? differing_word (screen, name.text, rival.text)
                         : differing_word (screen, name.path, rival.path);
  return with_suffix (
      screen, name.text,
      *word ? SCREEN_FORMAT (screen, " [%s]",
                             screen_head (screen, word, room / 3))
            : "",
      room);
}

/* For each of TEXTS, another that is equal, or NO_ID.  The caller frees the
   array.  */
static uint32_t *
find_rivals (const text_vector *texts)
{
  struct string_pool seen = { 0 };
  uint32_t *firsts = ids_new (texts->count), *rivals = ids_new (texts->count);
  for (uint32_t i = 0; i < texts->count; i++)
    {
      uint32_t *first = &firsts[string_pool_intern (&seen, texts->items[i])];
      rivals[i] = *first;
      if (*first == NO_ID)
        *first = i;
      else if (rivals[*first] == NO_ID)
        rivals[*first] = i;
    }
  string_pool_free (&seen);
  free (firsts);
  return rivals;
}

void
names_fit (struct screen *screen, struct shown_name *names, size_t count,
           size_t room)
{
  struct string_pool identities = { 0 };
  struct shown_name *distinct = XNEWVEC (struct shown_name, count);
  uint32_t *ids = ids_new (count);
  text_vector texts = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      ids[i] = string_pool_intern (
          &identities,
          SCREEN_FORMAT (screen, "%s\n%s", names[i].symbol, names[i].path));
      distinct[ids[i]] = names[i];
      if (ids[i] == texts.count)
        VECTOR_APPEND (&texts, name_shorten (screen, names[i].text, room));
    }
  for (int pass = 0; pass < 2; pass++)
    {
      uint32_t *rivals = find_rivals (&texts);
      for (size_t i = 0; i < texts.count; i++)
        if (rivals[i] != NO_ID)
          texts.items[i]
              = pass == 0
                    ? with_hint (screen, distinct[i], distinct[rivals[i]],
                                 room)
                    : with_suffix (screen, distinct[i].text,
                                   SCREEN_FORMAT (screen, " #%zu", i + 1),
                                   room);
      free (rivals);
    }
  for (size_t i = 0; i < count && texts.items; i++)
    names[i].text = texts.items[ids[i]];
  free ((void *)texts.items);
  free (ids);
  free (distinct);
  string_pool_free (&identities);
}
