/* Find every function of a program.  */

#include "gprof2/program/functions.h"

#include "gprof2/program/clones.h"
#include "lib/sort.h"

#include <safe-ctype.h>

bool
is_profiler_name (const char *name)
{
  static const char names[][sizeof "mcount_internal"] = {
    "mcount",       "mcount_internal", "mcount_private", "gnu_mcount_nc",
    "gprof_mcount", "fentry__",        "mcleanup",       "profil_counter"
  };
  while (*name == '.' || *name == '_')
    name++;
  for (size_t i = 0; i < ARRAY_SIZE (names); i++)
    if (name[0] == names[i][0] && name[1] == names[i][1]
        && starts_with (name, names[i])
        && strchr ("@", name[strlen (names[i])]))
      return true;
  return false;
}

/* MinGW's linker marks each use of an imported variable with _fuN_NAME.  */
static bool
is_fixup_label (const char *name)
{
  size_t start = strspn (name, "_") + strlen ("fu");
  size_t digits = name[0] == '_' && starts_with (name + start - 2, "fu")
                      ? strspn (name + start, "0123456789")
                      : 0;
  return digits > 0 && name[start + digits] == '_';
}

/* Mapping symbols, local labels, and the names of sections and files.  */
static bool
is_marker (const struct symbol *symbol)
{
  const char *name = symbol->name;
  if (symbol->is_function || !name[0])
    return !name[0];
  const char *dot = strrchr (name, '.');
  return name[0] == '$' || name[0] == '.' || is_fixup_label (name)
         || (dot && (dot[1] == '\0' || strcmp (dot, ".o") == 0))
         || starts_with (name + strspn (name, "_"), "gnu_compiled");
}

static void
add_candidates (struct functions *functions, const struct image *image,
                const struct symbol_table *table, bool is_listed)
{
  VECTOR_RESERVE (&functions->list, table->symbols.count);
  for (size_t i = 0; i < table->symbols.count; i++)
    {
      const struct symbol *symbol = &table->symbols.items[i];
      if (symbol->in_code && !symbol->is_data && !is_marker (symbol)
          && (is_listed || image_section_at (image, symbol->address)))
        VECTOR_APPEND (
            &functions->list,
            (struct function){
                symbol->address,
                symbol->address
                    + min_u64 (symbol->size, UINT64_MAX - symbol->address),
                symbol });
    }
}

static bool
marks_end_of_code (const struct symbol *symbol)
{
  return strcmp (symbol->name + strspn (symbol->name, "_"), "etext") == 0;
}

/* As in pthread_create@GLIBC_2.2.5.  The default version follows two signs. */
static bool
is_old_version (const struct symbol *symbol)
{
  const char *sign = strchr (symbol->name, '@');
  return sign && sign[1] != '@';
}

/* Lower is better.  The order agrees with GNU's where that has a choice, so
   that a function keeps its name.  */
static unsigned
alias_rank (const struct symbol *symbol)
{
  return 64U * !symbol->is_stub + 32U * marks_end_of_code (symbol)
         + 16U * !(symbol->is_function || symbol->size > 0)
         + 8U * symbol->is_local
         + 2U * (unsigned)min_u64 (strspn (symbol->name, "_"), 2)
         + is_old_version (symbol);
}

/* NASM calls a local label FUNCTION.LABEL.  */
static bool
is_label_of (const struct symbol *label, const struct symbol *function)
{
  size_t length = strlen (function->name);
  return label->is_local && starts_with (label->name, function->name)
         && label->name[length] == '.' && !ISDIGIT (label->name[length + 1])
         && origin_length (label->name) > length;
}

static void
merge_alias (struct functions *functions, struct function *kept,
             struct function next)
{
  if (functions->aliases.count == 0
      || VECTOR_LAST (&functions->aliases).address != kept->address)
    VECTOR_APPEND (&functions->aliases,
                   (struct alias){ kept->address, kept->symbol });
  VECTOR_APPEND (&functions->aliases,
                 (struct alias){ kept->address, next.symbol });
  kept->end = max_u64 (kept->end, next.end);
  if (alias_rank (next.symbol) < alias_rank (kept->symbol))
    kept->symbol = next.symbol;
}

/* Keep one function for each address, and no label that is plainly inside
   another.  */
static void
merge_aliases (struct functions *functions)
{
  struct function *list = functions->list.items;
  size_t count = 0;
  uint64_t sized_end = 0;
  for (size_t i = 0; i < functions->list.count; i++)
    {
      struct function next = list[i];
      if (count > 0 && list[count - 1].address == next.address)
        merge_alias (functions, &list[count - 1], next);
      else if (next.symbol->is_function || next.symbol->size > 0
               || (next.address >= sized_end
                   && (count == 0 || list[count - 1].symbol->size > 0
                       || !is_label_of (next.symbol, list[count - 1].symbol))))
        list[count++] = next;
      sized_end = max_u64 (sized_end, next.end);
    }
  functions->list.count = count;
}

/* A function without a size runs to whatever comes next in TABLE, or to the
   end of its section.  One that marks the end of the code holds none.  */
static void
end_sizeless (struct functions *functions, const struct image *image,
              const struct symbol_table *table)
{
  for (size_t i = 0; i < functions->list.count; i++)
    {
      struct function *function = &functions->list.items[i];
      if (function->end > function->address
          || marks_end_of_code (function->symbol))
        continue;
      const struct section *section
          = image_section_at (image, function->address);
      size_t other
          = COUNT_UPTO (table->other_addresses.items,
                        table->other_addresses.count, function->address);
      uint64_t end = section ? section->address + section->size : UINT64_MAX;
      if (i + 1 < functions->list.count)
        end = min_u64 (end, function[1].address);
      if (other < table->other_addresses.count)
        end = min_u64 (end, table->other_addresses.items[other]);
      function->end = end == UINT64_MAX ? function->address + 1 : end;
    }
}

static void
merge_statics (struct functions *functions)
{
  struct function *list = functions->list.items;
  size_t count = 0;
  for (size_t i = 0; i < functions->list.count; i++)
    if (!list[i].symbol->is_local)
      list[count++] = list[i];
    else if (count > 0)
      list[count - 1].end = max_u64 (list[count - 1].end, list[i].end);
  functions->list.count = count;
}

static void
find_spans (struct functions *functions)
{
  interval_vector intervals = { 0 };
  VECTOR_RESERVE (&intervals, functions->list.count);
  for (uint32_t id = 0; id < functions->list.count; id++)
    VECTOR_APPEND (&intervals,
                   (struct interval){ functions->list.items[id].address,
                                      functions->list.items[id].end, 0, id });
  functions->spans.count = 0;
  intervals_flatten (&intervals, &functions->spans);
  free (intervals.items);
}

struct functions *
functions_new (const struct image *image, const struct symbol_table *listed,
               bool no_statics)
{
  struct functions *functions = XCNEW (struct functions);
  const struct symbol_table *table
      = listed ? listed : image_best_symbols (image);
  add_candidates (functions, image, table, listed != NULL);
  add_candidates (functions, image, &image->dynamic, false);
  SORT_KEYED (&functions->list);
  merge_aliases (functions);
  end_sizeless (functions, image, table);
  if (no_statics)
    merge_statics (functions);
  functions->is_as_given = listed || no_statics;
  find_spans (functions);
  return functions;
}

struct aliases
functions_aliases (const struct functions *functions, uint64_t address)
{
  const struct alias *items = functions->aliases.items;
  size_t end = COUNT_UPTO (items, functions->aliases.count, address),
         first = end;
  while (first > 0 && items[first - 1].address == address)
    first--;
  return (struct aliases){ first < end ? &items[first] : NULL, end - first };
}

const struct symbol *
functions_make_up (struct functions *functions, struct symbol symbol)
{
  return arena_copy (&functions->made_up, &symbol, sizeof symbol);
}

void
functions_amend (struct functions *functions, const function_vector *changed)
{
  if (changed->count == 0)
    return;
  VECTOR_EXTEND (&functions->list, changed->items, changed->count);
  SORT_KEYED (&functions->list);
  struct function *list = functions->list.items;
  size_t count = 0;
  bool is_open = false; /* The last has no size, so it ends at the next.  */
  for (size_t i = 0; i < functions->list.count; i++)
    if (list[i].symbol
        && (i + 1 == functions->list.count
            || list[i + 1].address != list[i].address))
      {
        if (is_open)
          list[count - 1].end = min_u64 (list[count - 1].end, list[i].address);
        is_open = list[i].symbol->size == 0;
        list[count++] = list[i];
      }
  functions->list.count = count;
  find_spans (functions);
}

struct function_span
functions_span_at (const struct functions *functions, uint64_t address)
{
  const struct segment *spans = functions->spans.items;
  size_t upto = COUNT_UPTO (spans, functions->spans.count, address);
  return (struct function_span){ upto > 0 ? spans[upto - 1].low : 0,
                                 upto < functions->spans.count
                                     ? spans[upto].low
                                     : UINT64_MAX,
                                 upto > 0 ? spans[upto - 1].value : NO_ID };
}

void
functions_free (struct functions *functions)
{
  if (!functions)
    return;
  free (functions->list.items);
  free (functions->spans.items);
  free (functions->aliases.items);
  id_map_free (&functions->judged);
  arena_free (&functions->made_up);
  free (functions);
}
