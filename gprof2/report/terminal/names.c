/* Shorten names.  A C++ name loses its boilerplate first, then its brackets'
   contents from the inside out, and only then its scopes.  */

#include "gprof2/report/terminal/names.h"

#include "gprof2/text/plain_names.h"

#include <safe-ctype.h>

struct shown_name
shown_name_of (struct screen *screen, const struct subject *subject,
               const struct folding *folding, uint32_t function)
{
  const struct folded_function *folded = &folding->functions.items[function];
  return (struct shown_name){
    screen_clean (screen, labels_text (&subject->labels, folded->name)),
    screen_clean (
        screen,
        folded->file != NO_ID || folding->model->modules.count == 1
            ? folding_path (folding, folded->file)
            : folding->model->modules.items[folded->module].module->name),
    string_pool_text (&folding->model->names, folded->name), NULL
  };
}

struct shown_name
shown_name_of_line (struct screen *screen, const struct subject *subject,
                    const struct folding *folding, uint32_t id)
{
  const struct folded_line *line = &folding->lines.items[id];
  struct shown_name host
      = shown_name_of (screen, subject, folding, line->function);
  if (line->guest == NO_ID)
    return host;
  const char *text = screen_clean (
      screen,
      name_of_guest (&screen->texts,
                     labels_text (&subject->labels, line->guest), host.text));
  return (struct shown_name){
    text, screen_clean (screen, folding_path (folding, line->file)), text, NULL
  };
}

struct shown_name
shown_name_of_author (struct screen *screen, const struct subject *subject,
                      const struct folding *folding, uint32_t id)
{
  const struct folded_line *line = &folding->lines.items[id];
  struct shown_name holder = shown_name_of_line (screen, subject, folding, id);
  if (line->author == NO_ID || line->author == line->guest)
    return holder;
  return (struct shown_name){
    screen_clean (screen, labels_text (&subject->labels, line->author)),
    screen_clean (screen, folding_path (folding, line->file)),
    string_pool_text (&folding->model->names, line->author), holder.text
  };
}

const char *
name_shorten (struct screen *screen, const char *name, size_t room)
{
  static const struct bracket_depths steps[] = {
    { SIZE_MAX, SIZE_MAX }, { 2, 2 }, { 1, 1 }, { 1, 0 }, { 0, 1 }, { 0, 0 }
  };
  if (screen_columns (screen, name) <= room)
    return name;
  const char *tidy = name_without_boilerplate (&screen->texts, name);
  for (size_t i = 0; i < ARRAY_SIZE (steps); i++)
    {
      const char *text
          = name_collapse (&screen->texts, tidy, steps[i], ELLIPSIS);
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
