/* Tell twins from aliases.  */

#include "gprof2/program/twins.h"

#include "gprof2/program/clones.h"
#include "lib/sort.h"

/* A linker can fold hundreds of instances of a template.  */
#define MOST_SHOWN_TWINS 3

static const char *
bare_name (const struct image *image, const char *name)
{
  return name + (image->leading_char && name[0] == image->leading_char);
}

static bool
is_mangled (const char *name)
{
  return starts_with (name, "_Z") || starts_with (name, "_R");
}

/* What NAME has in common with its mere variants: a constructor's, a version,
   a clone's suffix, underscores.  */
static const char *
essence_of (struct arena *arena, const struct image *image, const char *name)
{
  name = bare_name (image, name);
  name = arena_text (arena, name,
                     min_u64 (origin_length (name), strcspn (name, "@")));
  char *text = is_mangled (name) ? image_demangle (NULL, name, 0) : NULL;
  name = text ? arena_text (arena, text, strlen (text))
              : name + strspn (name, "_");
  free (text);
  return name;
}

static bool
is_definition (const struct symbol *symbol)
{
  return (symbol->is_function || symbol->size > 0) && !symbol->is_stub;
}

bool
twins_are_possible (const struct functions *functions,
                    const struct image *image, uint32_t id)
{
  const struct function *function = &functions->list.items[id];
  struct aliases aliases = functions_aliases (functions, function->address);
  if (aliases.count == 0 || !is_definition (function->symbol)
      || is_profiler_name (function->symbol->name)
      || strstr (function->symbol->name, TWIN_SEPARATOR))
    return false;
  struct arena arena = { 0 };
  const char *own = essence_of (&arena, image, function->symbol->name);
  bool differs = false;
  for (size_t i = 0; i < aliases.count && !differs; i++)
    differs = is_definition (aliases.items[i].symbol)
              && strcmp (own, essence_of (&arena, image,
                                          aliases.items[i].symbol->name))
                     != 0;
  arena_free (&arena);
  return differs;
}

/* A linker that folds sections leaves the line table of each.  */
bool *
twins_find_folded (const struct debug_info *debug, const uint64_t *addresses,
                   size_t count)
{
  bool *is_folded = XCNEWVEC (bool, count);
  struct id_map seen = { 0 };
  for (size_t i = 0; debug && count > 0 && i < debug->units.count; i++)
    {
      const struct debug_unit *unit = &debug->units.items[i];
      for (size_t j = 0; !unit->is_shared && j < unit->sequence_count; j++)
        {
          const struct line_sequence *lines = &unit->sequences[j];
          size_t last = COUNT_UPTO (addresses, count, lines->high - 1),
                 known = seen.count;
          if (lines->low == 0 || last == 0 || addresses[last - 1] < lines->low
              || id_map_intern (&seen, lines->low, lines->high, known)
                     == known)
            continue;
          while (last-- > 0 && addresses[last] >= lines->low
                 && !is_folded[last])
            is_folded[last] = true;
        }
    }
  id_map_free (&seen);
  return is_folded;
}

/* The debug data leaves out a clone's suffix, and may not mangle the name of a
   static function.  */
static bool
is_defined_as (const char *name, const char *defined)
{
  size_t length = strlen (defined);
  if (starts_with (name, defined))
    return name[length] == '\0' || name[length] == '.';
  const char *inner = is_mangled (name) ? strstr (name, defined) : NULL;
  if (!inner || inner == name)
    return false;
  while (strchr ("0123456789", inner[-1]))
    inner--;
  return strtoul (inner, NULL, 10) == length;
}

bool
twins_may_be_nameless (const struct functions *functions,
                       const struct image *image, const struct symbol *symbol)
{
  /* mold makes local whatever is not exported, even the entry point.  */
  uint32_t entry = functions_at (functions, image->entry);
  bool is_mold
      = entry != NO_ID && functions->list.items[entry].symbol->is_local;
  return symbol->size > 0 && !symbol->is_weak
         && (!symbol->is_local || is_mold || !is_mangled (symbol->name)
             || starts_with (symbol->name, "_ZL")
             || strstr (symbol->name, "_GLOBAL__N"));
}

bool
twins_include (const struct functions *functions, const struct image *image,
               const struct function *function, const char *defined)
{
  struct aliases aliases = functions_aliases (functions, function->address);
  for (size_t i = 0; i < aliases.count; i++)
    if (is_defined_as (bare_name (image, aliases.items[i].symbol->name),
                       defined))
      return true;
  return is_defined_as (bare_name (image, function->symbol->name), defined);
}

#define LAST_RANK 3

/* Lower is better.  A weak name stands in for one that was not defined, and a
   library's inner names start with two underscores.  */
static unsigned
principal_rank (const struct image *image, const struct symbol *symbol,
                const char *defined)
{
  const char *name = bare_name (image, symbol->name);
  bool is_inner = starts_with (name, "__") && !strstr (name, "_MOD_");
  if (!is_definition (symbol) || is_inner)
    return LAST_RANK;
  if (defined && is_defined_as (name, bare_name (image, defined)))
    return 0;
  return symbol->is_weak || symbol->is_local || name[0] == '_' ? 2 : 1;
}

bool
twins_need_definition (const struct functions *functions,
                       const struct image *image, uint32_t id)
{
  struct aliases aliases
      = functions_aliases (functions, functions->list.items[id].address);
  const struct symbol *first = functions->list.items[id].symbol;
  for (size_t i = 0; i < aliases.count; i++)
    {
      const struct symbol *other = aliases.items[i].symbol;
      if (principal_rank (image, first, NULL) == LAST_RANK)
        first = other;
      else if (other != first
               && principal_rank (image, other, NULL) < LAST_RANK)
        return true;
    }
  return false;
}

/* Authors seldom alias a mangled name, or a static function to another.  */
static bool
is_twin (const struct image *image, const struct symbol *principal,
         const struct symbol *other, struct twin_evidence evidence)
{
  const char *name = bare_name (image, other->name);
  if (!is_definition (other) || other->size != principal->size)
    return false;
  if (is_mangled (name))
    return true;
  if (evidence.is_folded)
    return !other->is_weak;
  if (other->is_weak || principal->is_weak || name[0] == '_')
    return false;
  return !evidence.defined || (other->is_local && principal->is_local);
}

const struct symbol *
twins_choose_symbol (struct functions *functions, const struct image *image,
                     uint32_t id, struct twin_evidence evidence)
{
  const struct symbol *principal = functions->list.items[id].symbol;
  struct aliases aliases = functions_aliases (functions, principal->address);
  for (size_t i = 0; i < aliases.count; i++)
    if (principal_rank (image, aliases.items[i].symbol, evidence.defined)
        < principal_rank (image, principal, evidence.defined))
      principal = aliases.items[i].symbol;

  struct arena arena = { 0 };
  struct string_pool seen = { 0 };
  struct symbol shown = *principal;
  string_pool_intern (&seen, essence_of (&arena, image, principal->name));
  for (size_t i = 0; i < aliases.count; i++)
    {
      const struct symbol *other = aliases.items[i].symbol;
      size_t known = seen.entries.count;
      if (is_twin (image, principal, other, evidence)
          && string_pool_intern (&seen,
                                 essence_of (&arena, image, other->name))
                 == known
          && known < MOST_SHOWN_TWINS)
        shown.name
            = arena_format (&functions->made_up, "%s" TWIN_SEPARATOR "%s",
                            shown.name, other->name);
    }
  if (seen.entries.count > MOST_SHOWN_TWINS)
    shown.name
        = arena_format (&functions->made_up, "%s" TWIN_SEPARATOR "%zu more",
                        shown.name, seen.entries.count - MOST_SHOWN_TWINS);
  string_pool_free (&seen);
  arena_free (&arena);
  return shown.name == principal->name ? principal
                                       : functions_make_up (functions, shown);
}
