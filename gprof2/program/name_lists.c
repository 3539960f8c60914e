/* Read lists of names.  A kernel has 200,000, and a profile needs few.  */

#include "gprof2/program/name_lists.h"

#include "lib/sort.h"

#include <safe-ctype.h>

/* kallsyms gives no sizes.  After a longer gap than this comes other code.  */
#define LONGEST_KERNEL_FUNCTION 0x10000

/* Take a number in hex, and the blanks after it, off LINE.  */
static bool
take_hex (struct bytes *line, uint64_t *value)
{
  size_t start = bytes_start_with (*line, "0x") ? 2 : 0, end = start;
  uint64_t number = 0;
  for (; end < line->size && ISXDIGIT (line->data[end]); end++)
    number
        = number << 4 | ((line->data[end] & 15U) + 9 * (line->data[end] >> 6));
  *value = number;
  size_t next = end;
  while (next < line->size && ISBLANK (line->data[next]))
    next++;
  *line = (struct bytes){ line->data + next, line->size - next };
  return end > start && next > end;
}

static bool
keep_unless_empty (struct name_list *list)
{
  if (list->names.count == 0)
    name_list_free (list);
  return list->names.count > 0;
}

/* Each name reaches to the next.  Only the first of several aliases gets a
   size, and none that is data or marks an end.  */
static void
measure_kernel_names (struct name_list *list)
{
  struct listed_name *names = list->names.items;
  SORT_KEYED (&list->names);
  for (size_t i = 0, next = 0; i < list->names.count; i = next)
    {
      while (next < list->names.count
             && names[next].address == names[i].address)
        next++;
      uint64_t gap = next < list->names.count
                         ? names[next].address - names[i].address
                         : UINT64_MAX;
      struct listed_name *best = &names[i];
      for (size_t j = i + 1; j < next; j++)
        if (best->name.data[0] == '_' && names[j].name.data[0] != '_')
          best = &names[j];
      if (strchr ("TtWw", best->nm_class)
          && !bytes_start_with (best->name, "_etext")
          && !bytes_start_with (best->name, "_einittext"))
        best->size = min_u64 (gap, LONGEST_KERNEL_FUNCTION);
    }
}

/* A line is "ADDRESS TYPE NAME", and a tab leads to a module.  Without the
   right to see them, every address reads as zero.  */
bool
name_list_read_kallsyms (struct name_list *list, const char *path)
{
  if (!file_try_open (&list->file, path))
    return false;
  struct bytes text = list->file.bytes, line;
  while (text_next_line (&text, &line))
    {
      uint64_t address;
      if (!take_hex (&line, &address) || address == 0 || line.size < 3
          || line.data[1] != ' ' || line.data[2] == '\t')
        continue;
      const uint8_t *name = line.data + 2,
                    *tab = memchr (name, '\t', line.size - 2);
      VECTOR_APPEND (
          &list->names,
          (struct listed_name){
              .address = address,
              .name = { name, tab ? (size_t)(tab - name) : line.size - 2 },
              .nm_class = (char)line.data[0],
              .is_in_module = tab != NULL });
    }
  measure_kernel_names (list);
  return keep_unless_empty (list);
}

bool
name_list_read_jit_map (struct name_list *list, const char *path)
{
  if (!file_try_open (&list->file, path))
    return false;
  struct bytes text = list->file.bytes, line;
  for (text = text_without_mark (text); text_next_line (&text, &line);)
    {
      struct listed_name name = { .nm_class = 'T' };
      if (!take_hex (&line, &name.address) || !take_hex (&line, &name.size)
          || line.size == 0)
        continue;
      name.name = line;
      VECTOR_APPEND (&list->names, name);
    }
  return keep_unless_empty (list);
}

uint64_t
name_list_find (const struct name_list *list, const char *name)
{
  size_t length = strlen (name);
  for (size_t i = 0; i < list->names.count; i++)
    if (list->names.items[i].name.size == length
        && memcmp (list->names.items[i].name.data, name, length) == 0)
      return list->names.items[i].address;
  return 0;
}

void
name_list_drop_modules (struct name_list *list)
{
  for (size_t i = 0; i < list->names.count; i++)
    if (list->names.items[i].is_in_module)
      list->names.items[i].size = 0;
}

/* The first index from INDEX on that NEXT does not send further.  */
static uint32_t
first_unnamed (uint32_t *next, uint32_t index)
{
  while (next[index] != index)
    {
      next[index] = next[next[index]];
      index = next[index];
    }
  return index;
}

/* From the last name to the first, each takes the addresses that are left.  A
   symbol spans only those, so that no two overlap.  */
void
name_list_select (const struct name_list *list, const uint64_t *addresses,
                  size_t count, struct symbol_file *symbols)
{
  uint32_t *next = ids_in_order (count + 1);
  size_t below
      = 0; /* How many addresses precede a name; mostly as the last.  */
  for (size_t i = list->names.count; i-- > 0;)
    {
      const struct listed_name *name = &list->names.items[i];
      if (name->size == 0 || name->address == 0)
        continue;
      if ((below > 0 && addresses[below - 1] >= name->address)
          || (below < count && addresses[below] < name->address))
        below = COUNT_UPTO (addresses, count, name->address - 1);
      uint32_t index = first_unnamed (next, (uint32_t)below);
      if (index == count || addresses[index] - name->address >= name->size)
        continue;
      uint64_t low = addresses[index], high = low;
      for (; index < count && addresses[index] - name->address < name->size;
           index = first_unnamed (next, index))
        {
          high = addresses[index];
          next[index] = index + 1;
        }
      VECTOR_APPEND (
          &symbols->table.symbols,
          (struct symbol){ .address = low,
                           .size = high - low + 1,
                           .name = arena_text (&symbols->names,
                                               (const char *)name->name.data,
                                               name->name.size),
                           .nm_class = name->nm_class,
                           .is_local = name->nm_class == 't',
                           .is_function = true,
                           .in_code = true });
    }
  free (next);
}

void
name_list_free (struct name_list *list)
{
  file_close (&list->file);
  free (list->names.items);
  *list = (struct name_list){ 0 };
}
