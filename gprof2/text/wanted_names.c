/* Look each spelling of a symbol up among the wanted names.  */

#include "gprof2/text/wanted_names.h"

#include "gprof2/program/clones.h"
#include "gprof2/text/plain_names.h"
#include "gprof2/text/source_names.h"

#include <safe-ctype.h>

/* A name is tried with up to this many of its scopes, and with all.  */
#define MOST_SCOPES 16

struct search
{
  const struct wanted_names *wanted;
  id_vector *found;
  struct arena arena;
};

/* TEXT without its spaces, and with Rust's f::<T> as f<T>.  */
static char *
compacted (struct arena *arena, const char *text)
{
  char *result = arena_alloc (arena, strlen (text) + 1), *end = result;
  for (; *text; text++)
    if (*text == ':' && starts_with (text, "::<"))
      text++;
    else if (*text != ' ')
      *end++ = *text;
  *end = '\0';
  return result;
}

uint32_t
wanted_names_add (struct wanted_names *wanted, const char *text)
{
  struct arena arena = { 0 };
  if (starts_with (text, "::") || starts_with (text, "crate::"))
    text = strchr (text, ':') + 2;
  const char *exact = compacted (&arena, text);
  uint32_t id = string_pool_copy (&wanted->exact, exact, strlen (exact));
  if (id == wanted->previous_alike.count)
    {
      const char *folded = source_name_folded (&arena, exact);
      uint32_t alike
          = string_pool_copy (&wanted->folded, folded, strlen (folded));
      if (alike == wanted->last_alike.count)
        VECTOR_APPEND (&wanted->last_alike, NO_ID);
      VECTOR_APPEND (&wanted->previous_alike, wanted->last_alike.items[alike]);
      wanted->last_alike.items[alike] = id;
      wanted->has_brackets |= strpbrk (exact, "<([") != NULL;
    }
  arena_free (&arena);
  return id;
}

static void
add_found (struct search *search, uint32_t id)
{
  for (size_t i = 0; i < search->found->count; i++)
    if (search->found->items[i] == id)
      return;
  if (id != NO_ID)
    VECTOR_APPEND (search->found, id);
}

static void
try_whole (struct search *search, struct source_name name)
{
  const struct wanted_names *wanted = search->wanted;
  const char *text = strpbrk (name.text, " <")
                         ? compacted (&search->arena, name.text)
                         : name.text;
  uint32_t id = string_pool_find (
      name.ignores_case ? &wanted->folded : &wanted->exact, text);
  if (!name.ignores_case || id == NO_ID)
    add_found (search, id);
  else
    for (id = wanted->last_alike.items[id]; id != NO_ID;
         id = wanted->previous_alike.items[id])
      add_found (search, id);
}

static void
try_text (struct search *search, const char *text)
{
  try_whole (search, (struct source_name){ text, false });
}

static void
try_tails (struct search *search, struct source_name name)
{
  const char *tails[MOST_SCOPES];
  size_t count = 0;
  try_whole (search, name);
  for (const char *c = name.text; (c = name_find_outside (c, "::"));)
    tails[count++ % MOST_SCOPES] = c += 2;
  for (size_t i = 0; i < min_u64 (count, MOST_SCOPES); i++)
    try_whole (search, (struct source_name){ tails[i], name.ignores_case });
}

/* NAME has no return type.  */
static void
try_brackets (struct search *search, const char *name)
{
  struct arena *arena = &search->arena;
  static const struct bracket_depths forms[] = { { 0, 0 }, { SIZE_MAX, 0 } };
  for (size_t i = 0; i < 1U + search->wanted->has_brackets; i++)
    try_tails (search,
               (struct source_name){
                   name_collapse (arena, name, forms[i], NULL), false });
  if (!search->wanted->has_brackets)
    return;
  try_tails (search, (struct source_name){ name, false });
  const char *parameters = name_find_outside (name, "(");
  const char *end
      = parameters ? name_find_outside (parameters + 1, ")") : NULL;
  if (end && end[1] == ' ') /* Its qualifiers may be left out.  */
    try_tails (search, (struct source_name){
                           arena_text (arena, name, (size_t)(end + 1 - name)),
                           false });
}

/* NAME up to the first closure in it, or NULL if it has none.  */
static const char *
enclosing_function (struct arena *arena, const char *name)
{
  for (const char *c = name; (c = name_find_outside (c, "::")); c += 2)
    if ((c[2] == '{' && !starts_with (c, "::{impl")
         && !starts_with (c, "::{unnamed"))
        || starts_with (c, "::$_"))
      return arena_text (arena, name, (size_t)(c - name));
  return NULL;
}

/* TEXT is cut short in place.  */
static void
try_demangled (struct search *search, char *text)
{
  struct arena *arena = &search->arena;
  try_text (search, text);
  char *clone = strstr (text, " [clone ");
  if (clone)
    *clone = '\0';
  const char *tidy = name_without_boilerplate (arena, text);
  const char *as_trait = name_of_rust_method (arena, text, true);
  const char *const spellings[]
      = { tidy, as_trait != text ? as_trait : NULL,
          search->wanted->has_brackets ? text : NULL };
  for (size_t i = 0; i < ARRAY_SIZE (spellings); i++)
    {
      const char *outer
          = spellings[i] ? enclosing_function (arena, spellings[i]) : NULL;
      if (spellings[i])
        try_brackets (search, spellings[i]);
      if (outer)
        try_brackets (search, outer);
    }
}

/* GCC leaves the template arguments and the parameters out of the name of a
   coroutine's body, but its frame's type has the whole symbol.  */
static void
try_coroutine (struct search *search, const char *text)
{
  const char *start = strstr (text, "::_Z");
  const char *end = start ? strstr (start, ".Frame*") : NULL;
  char *whole = end ? image_demangle (NULL,
                                      arena_text (&search->arena, start + 2,
                                                  (size_t)(end - start - 2)),
                                      0)
                    : NULL;
  if (whole)
    try_demangled (search, whole);
  free (whole);
}

static void
try_symbol (struct search *search, const char *symbol, enum language language)
{
  struct arena *arena = &search->arena;
  try_text (search, symbol);
  /* A vector variant, for OpenMP's "declare simd".  */
  if (starts_with (symbol, "_ZGV") && ISLOWER (symbol[4])
      && strchr (symbol + 4, '_'))
    symbol = strchr (symbol + 4, '_') + 1;
  symbol = arena_text (arena, symbol, origin_length (symbol));
  try_text (search, symbol);
  char *text = image_demangle (NULL, symbol, 0);
  if (text)
    {
      try_coroutine (search, text);
      try_demangled (search, text);
    }
  if (text && starts_with (symbol, "_D"))
    try_tails (search,
               source_name_of (arena, name_plain (arena, text), LANGUAGE_GO));
  else if (text)
    try_text (search, arena_text (arena, symbol, strcspn (symbol, ".")));
  else
    try_tails (search, source_name_of (arena, symbol, language));
  free (text);
}

void
wanted_names_find (const struct wanted_names *wanted,
                   const struct image *image, const char *symbol,
                   const char *path, id_vector *found)
{
  struct search search = { wanted, found, { 0 } };
  enum language language = language_of_path (path);
  if (wanted->previous_alike.count == 0)
    return;
  try_text (&search, symbol);
  while (symbol)
    {
      const char *twin = twins_take (&search.arena, &symbol);
      /* The target's leading character, or PowerPC's dot for an entry.  */
      bool has_prefix
          = image && twin[0]
            && (twin[0] == image->leading_char
                || (twin[0] == '.' && image->machine == MACHINE_POWERPC));
      try_symbol (&search, twin + has_prefix, language);
    }
  arena_free (&search.arena);
}

void
wanted_names_find_text (const struct wanted_names *wanted, const char *text,
                        id_vector *found)
{
  struct search search = { wanted, found, { 0 } };
  try_demangled (&search, arena_text (&search.arena, text, strlen (text)));
  arena_free (&search.arena);
}

void
wanted_names_free (struct wanted_names *wanted)
{
  string_pool_free (&wanted->exact);
  string_pool_free (&wanted->folded);
  free (wanted->last_alike.items);
  free (wanted->previous_alike.items);
}
