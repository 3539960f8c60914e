/* Read the files of -S and -R.  */

#include "gprof2/program/nm_files.h"

#include "lib/file.h"
#include "lib/sort.h"

#include <safe-ctype.h>

/* In digits, as nm pads it.  */
#define SHORTEST_ADDRESS 8

static bool
parse_number (struct bytes word, unsigned radix, uint64_t *value)
{
  size_t start = radix == 16
                         && (bytes_start_with (word, "0x")
                             || bytes_start_with (word, "0X"))
                     ? 2
                     : 0;
  *value = 0;
  for (size_t i = start; i < word.size; i++)
    {
      uint8_t c = word.data[i];
      unsigned digit
          = (unsigned)(ISDIGIT (c) ? c - '0' : TOLOWER (c) - 'a' + 10);
      if (!ISXDIGIT (c) || digit >= radix)
        return false;
      *value = *value * radix + digit;
    }
  return word.size > start;
}

/* The name that starts with WORD, before REST.  One that nm -C demangled may
   have blanks; a tab leads to a module or a source line.  */
static struct bytes
whole_name (struct bytes word, struct bytes rest)
{
  struct bytes name = word;
  bool is_demangled = false;
  for (size_t i = 0; i < word.size + rest.size && word.data[i] != '\t'; i++)
    {
      is_demangled |= word.data[i] == '(' || word.data[i] == '<';
      if (!ISSPACE (word.data[i]))
        name.size = max_u64 (name.size, i + 1);
    }
  return is_demangled ? name : word;
}

static void
parse_symbol (struct symbol_file *file, struct bytes line, unsigned radix)
{
  struct symbol symbol = { 0 };
  struct bytes address, type, name;
  if (!text_next_word (&line, &address)
      || !parse_number (address, radix, &symbol.address)
      || !text_next_word (&line, &type))
    return;
  if (type.size > 1
      && !(parse_number (type, radix, &symbol.size)
           && text_next_word (&line, &type)))
    return;
  if (type.size != 1 || !text_next_word (&line, &name))
    return;
  symbol.nm_class = (char)type.data[0];
  if (!strchr ("TtWwi", symbol.nm_class))
    {
      VECTOR_APPEND (&file->table.other_addresses, symbol.address);
      return;
    }
  name = whole_name (name, line);
  symbol.name = arena_text (&file->names, (const char *)name.data, name.size);
  symbol.is_local = symbol.nm_class == 't';
  symbol.is_weak = TOLOWER (symbol.nm_class) == 'w';
  symbol.is_function = symbol.in_code = true;
  VECTOR_APPEND (&file->table.symbols, symbol);
}

static bool
is_word (struct bytes word, const char *text)
{
  return word.size == strlen (text) && bytes_start_with (word, text);
}

/* Whether WORD reads FILE:ADDRESS.  */
static bool
ends_in_address (struct bytes word)
{
  size_t start = word.size;
  while (start > 0 && ISXDIGIT (word.data[start - 1]))
    start--;
  return start > 0 && word.data[start - 1] == ':'
         && word.size - start >= SHORTEST_ADDRESS;
}

/* What printed LINE, if that is a program whose other lines could pass for
   nm's; or NULL.  */
static const char *
other_style_of (struct bytes line)
{
  struct bytes words[4] = { { 0 } };
  uint64_t number;
  for (size_t i = 0; i < ARRAY_SIZE (words); i++)
    text_next_word (&line, &words[i]);
  if (!parse_number (words[0], 16, &number))
    return !is_word (words[1], "T") && !is_word (words[1], "t") ? NULL
           : ends_in_address (words[0])                         ? "nm -A"
           : parse_number (words[2], 16, &number)               ? "nm -P"
                                                                : NULL;
  return (is_word (words[2], "F") || is_word (words[2], "DF"))
                 && bytes_start_with (words[3], ".")
             ? "objdump"
             : NULL;
}

/* How many of FILE's functions start in IMAGE's code.  */
static size_t
count_placed (const struct symbol_file *file, const struct image *image)
{
  size_t count = 0;
  for (size_t i = 0; i < file->table.symbols.count; i++)
    count += image_section_at (image, file->table.symbols.items[i].address)
             != NULL;
  return count;
}

static void
parse_symbols (struct symbol_file *file, struct bytes text, unsigned radix)
{
  for (struct bytes line; text_next_any_line (&text, &line);)
    parse_symbol (file, line, radix);
  SORT_KEYED (&file->table.other_addresses);
}

/* nm -t changes the radix, and nothing says so.  It shows in that every
   address can be read in it, and then more of them fit the program.  */
static void
try_radix (struct symbol_file *file, struct bytes text, unsigned radix,
           const struct image *image)
{
  size_t count = file->table.symbols.count,
         placed = count_placed (file, image);
  struct symbol_file other = { 0 };
  if (placed == count)
    return;
  parse_symbols (&other, text, radix);
  if (other.table.symbols.count == count
      && count_placed (&other, image) > max_u64 (placed, count / 2))
    {
      symbol_file_free (file);
      *file = other;
    }
  else
    symbol_file_free (&other);
}

bool
symbol_file_parse (struct symbol_file *file, const char *path,
                   struct bytes text, const struct image *image,
                   struct error *error)
{
  size_t number = 1;
  for (struct bytes rest = text, line; text_next_any_line (&rest, &line);
       number++)
    if (other_style_of (line))
      return error_set (error,
                        "%s:%zu: looks like the output of %s; give that of "
                        "plain nm, whose lines read \"ADDRESS T NAME\"",
                        path, number, other_style_of (line));
  parse_symbols (file, text, 16);
  if (image)
    {
      try_radix (file, text, 10, image);
      try_radix (file, text, 8, image);
    }
  return file->table.symbols.count > 0
         || error_set (error,
                       "%s: has no symbols; its lines should read \"ADDRESS T "
                       "NAME\", as nm prints them",
                       path);
}

const struct symbol_table *
symbol_file_cut_names (struct symbol_file *file)
{
  const struct symbol_table *table = &file->table;
  for (size_t i = 0; i < table->symbols.count; i++)
    {
      const char *name = table->symbols.items[i].name;
      if (!strchr (name, ' '))
        continue;
      if (file->cut.symbols.count == 0)
        VECTOR_EXTEND (&file->cut.symbols, table->symbols.items,
                       table->symbols.count);
      file->cut.symbols.items[i].name
          = arena_text (&file->names, name, strcspn (name, " "));
    }
  return file->cut.symbols.count > 0 ? &file->cut : table;
}

void
symbol_file_free (struct symbol_file *file)
{
  free (file->cut.symbols.items);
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
  uint32_t *order = ids_in_order (count);
  sort_ids (order, count, compare_functions, map->entries.items);
  VECTOR_REORDER (&map->entries, order);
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
