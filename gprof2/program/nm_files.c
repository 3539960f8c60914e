/* Read the files of -S and -R.  */

#include "gprof2/program/nm_files.h"

#include "lib/file.h"
#include "lib/sort.h"

#include <safe-ctype.h>

static bool
parse_hex (struct bytes word, uint64_t *value)
{
  size_t start
      = bytes_start_with (word, "0x") || bytes_start_with (word, "0X") ? 2 : 0;
  *value = 0;
  for (size_t i = start; i < word.size; i++)
    {
      if (!ISXDIGIT (word.data[i]))
        return false;
      *value = *value << 4
               | (uint64_t)(ISDIGIT (word.data[i])
                                ? word.data[i] - '0'
                                : TOLOWER (word.data[i]) - 'a' + 10);
    }
  return word.size > start;
}

static void
parse_symbol (struct symbol_file *file, struct bytes line)
{
  struct symbol symbol = { 0 };
  struct bytes address, type, name;
  if (!text_next_word (&line, &address)
      || !parse_hex (address, &symbol.address)
      || !text_next_word (&line, &type))
    return;
  if (type.size > 1
      && !(parse_hex (type, &symbol.size) && text_next_word (&line, &type)))
    return;
  if (type.size != 1 || !text_next_word (&line, &name))
    return;
  symbol.name = arena_text (&file->names, (const char *)name.data, name.size);
  symbol.nm_class = (char)type.data[0];
  symbol.is_local = symbol.nm_class == 't';
  symbol.is_weak = TOLOWER (symbol.nm_class) == 'w';
  symbol.is_function = symbol.in_code = true;
  if (strchr ("TtWwi", symbol.nm_class))
    VECTOR_APPEND (&file->table.symbols, symbol);
  else
    VECTOR_APPEND (&file->table.other_addresses, symbol.address);
}

bool
symbol_file_parse (struct symbol_file *file, const char *path,
                   struct bytes text, struct error *error)
{
  for (struct bytes line; text_next_any_line (&text, &line);)
    parse_symbol (file, line);
  SORT_KEYED (&file->table.other_addresses);
  return file->table.symbols.count > 0
         || error_set (error,
                       "%s: has no symbols; its lines should read \"ADDRESS T "
                       "NAME\", as nm prints them",
                       path);
}

void
symbol_file_free (struct symbol_file *file)
{
  free (file->table.symbols.items);
  free (file->table.other_addresses.items);
  arena_free (&file->names);
}

/* Return false if LINE is malformed.  */
static bool
parse_link_entry (struct link_map *map, struct bytes line)
{
  struct bytes rest = line, name;
  if (!text_next_word (&rest, &name)
      || bytes_start_with (line, "No symbols in "))
    return true;
  const uint8_t *colon = memchr (line.data, ':', line.size);
  if (!colon || colon == line.data)
    return false;
  size_t length = (size_t)(colon - line.data), words = 0;
  rest = (struct bytes){ colon + 1, line.size - length - 1 };
  while (text_next_word (&rest, &name))
    words++;
  if (words == 0)
    return false;

  const char *previous
      = map->entries.count > 0 ? VECTOR_LAST (&map->entries).object : NULL;
  bool starts_object = !previous || strlen (previous) != length
                       || memcmp (previous, line.data, length) != 0;
  VECTOR_APPEND (
      &map->entries,
      (struct link_entry){
          arena_text (&map->names, (const char *)name.data, name.size),
          starts_object
              ? arena_text (&map->names, (const char *)line.data, length)
              : previous,
          starts_object });
  return true;
}

static int
compare_functions (const void *context, uint32_t a, uint32_t b)
{
  const struct link_entry *entries = context;
  return strcmp (entries[a].function, entries[b].function);
}

bool
link_map_parse (struct link_map *map, const char *path, struct bytes text,
                struct error *error)
{
  size_t number = 1;
  for (struct bytes line; text_next_any_line (&text, &line); number++)
    if (!parse_link_entry (map, line))
      return error_set (
          error,
          "%s:%zu: cannot parse this line; expected \"OBJECT:ADDRESS TYPE "
          "NAME\", as nm --print-file-name prints it",
          path, number);

  size_t count = map->entries.count;
  struct link_entry *unsorted = map->entries.items;
  uint32_t *order = ids_in_order (count);
  sort_ids (order, count, compare_functions, unsorted);
  map->entries.items = XNEWVEC (struct link_entry, count);
  map->entries.capacity = count;
  for (size_t i = 0; i < count; i++)
    map->entries.items[i] = unsorted[order[i]];
  free (unsorted);
  free (order);
  return true;
}

static int
compare_with_entry (const void *function, const void *entry)
{
  return strcmp (function, ((const struct link_entry *)entry)->function);
}

/* Of the entries with one name, bsearch picks the same as in GNU gprof.  */
const struct link_entry *
link_map_find (const struct link_map *map, const char *function)
{
  return map->entries.count == 0
             ? NULL
             : bsearch (function, map->entries.items, map->entries.count,
                        sizeof *map->entries.items, compare_with_entry);
}

void
link_map_free (struct link_map *map)
{
  free (map->entries.items);
  arena_free (&map->names);
}
