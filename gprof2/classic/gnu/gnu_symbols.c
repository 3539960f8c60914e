/* Which symbols GNU gprof takes for functions.  */

#include "gprof2/classic/gnu/gnu_symbols.h"

#include "lib/cursor.h"
#include "lib/id_map.h"

#include <safe-ctype.h>

enum verdict
{
  REJECTED,
  ACCEPTED,
  RUNS_ON
};

/* A local name may hold no dollar sign, and a dot only to start ".N",
   ".clone.N" or ".constprop.N".  After such a suffix, GNU's scan runs on.  */
static enum verdict
gnu_judges_one_string (const char *name)
{
  name += strcspn (name, "$.");
  if (*name != '.')
    return *name == '$' ? REJECTED : ACCEPTED;
  while (*name == '.')
    {
      size_t prefix = starts_with (name, ".clone.") ? strlen (".clone.")
                      : starts_with (name, ".constprop.")
                          ? strlen (".constprop.")
                          : 1;
      name += name[prefix] ? prefix : 1;
      if (*name && !ISDIGIT (*name))
        return REJECTED;
      while (ISDIGIT (*name))
        name++;
    }
  return *name ? REJECTED : RUNS_ON;
}

/* After a numeric suffix GNU passes the terminator, and judges the next
   string of the table as well.  KNOWN keeps long runs from being scanned
   again.  */
static bool
gnu_scans_past_terminator (struct bytes strings, const char *name,
                           struct id_map *known)
{
  uint64_t start = (uintptr_t)name - (uintptr_t)strings.data, offset = start;
  uint32_t verdict = RUNS_ON;
  if (start >= strings.size)
    return true;
  while (verdict == RUNS_ON)
    {
      offset += strlen (string_table_at (strings, offset)) + 1;
      verdict
          = offset < strings.size ? id_map_find (known, offset, 0) : ACCEPTED;
      if (verdict == NO_ID)
        verdict = gnu_judges_one_string (string_table_at (strings, offset));
    }
  for (; start < offset;
       start += strlen (string_table_at (strings, start)) + 1)
    id_map_intern (known, start, 0, verdict);
  return verdict == ACCEPTED;
}

static bool
gnu_accepts_local_name (const struct image *image, const char *name,
                        struct id_map *known)
{
  if (!name[0] || (image->leading_char && name[0] != image->leading_char)
      || starts_with (name, "__gnu_compiled")
      || starts_with (name, "___gnu_compiled"))
    return false;
  enum verdict verdict = gnu_judges_one_string (name);
  return verdict == RUNS_ON ? gnu_scans_past_terminator (
             gnu_symbol_table (image)->strings, name, known)
                            : verdict == ACCEPTED;
}

/* A weak symbol counts even if it labels data, and -D spares globals.  */
id_vector
gnu_accepted_symbols (const struct image *image, struct gnu_symbol_rules rules)
{
  const struct symbol_table *table = gnu_symbol_table (image);
  struct id_map known = { 0 };
  id_vector accepted = { 0 };
  for (uint32_t i = 0; i < table->symbols.count; i++)
    {
      const struct symbol *symbol = &table->symbols.items[i];
      if (symbol->nm_class == 'T' || symbol->nm_class == 'W'
          || (symbol->nm_class == 't' && !rules.no_statics
              && (symbol->is_function || !rules.only_functions)
              && gnu_accepts_local_name (image, symbol->name, &known)))
        VECTOR_APPEND (&accepted, i);
    }
  id_map_free (&known);
  return accepted;
}

/* GNU reads a size column as the type, and so skips its line.  */
bool
gnu_accepts_listed_symbol (const struct symbol *symbol)
{
  return TOLOWER (symbol->nm_class) == 't' && symbol->size == 0;
}
