/* Find in the debug data the names of folded functions that have no symbol. */

#include "gprof2/program/lost_twins.h"

#include "gprof2/program/twins.h"
#include "lib/sort.h"

struct restoration
{
  struct functions *functions;
  const struct image *image;
  struct scope_focus folded; /* The starts of the functions with twins.  */
  alias_vector restored;
};

/* The line tables that cover anything in FOCUS, each to its unit.  */
static struct id_map
tables_at (const struct debug_info *debug, const struct scope_focus *focus)
{
  struct id_map tables = { 0 };
  for (size_t i = 0; i < debug->units.count; i++)
    {
      const struct debug_unit *unit = &debug->units.items[i];
      for (size_t j = 0; !unit->is_stabs && j < unit->sequence_count; j++)
        if (unit->sequences[j].low > 0
            && scope_focus_touches (
                focus, (struct address_range){ unit->sequences[j].low,
                                               unit->sequences[j].high }))
          id_map_intern (&tables, unit->lines_offset, 0, i);
    }
  return tables;
}

/* Give the name of SCOPE to the function that starts at ADDRESS, if any.  */
static void
restore_name (struct restoration *restoration, const struct debug_unit *unit,
              uint32_t scope, uint64_t address)
{
  struct functions *functions = restoration->functions;
  uint32_t id = functions_at (functions, address);
  const struct function *function
      = id == NO_ID ? NULL : &functions->list.items[id];
  const char *name = unit->names[unit->scopes[scope].name].name.text;
  if (!function || function->address != address
      || twins_include (functions, restoration->image, function, name))
    return;
  struct symbol twin = *function->symbol;
  twin.name = arena_text (&functions->made_up, name, strlen (name));
  VECTOR_APPEND (&restoration->restored,
                 (struct alias){ address, function->symbol });
  VECTOR_APPEND (
      &restoration->restored,
      (struct alias){ address, functions_make_up (functions, twin) });
}

typedef VECTOR (struct keyed_id) keyed_vector;

/* How many of the sorted ITEMS have KEY, which is not zero; *FIRST is where.
 */
static size_t
count_equal (const keyed_vector *items, uint64_t key, size_t *first)
{
  *first = COUNT_UPTO (items->items, items->count, key - 1);
  return COUNT_UPTO (items->items, items->count, key) - *first;
}

/* mold moves a twin's lines to the function that stays, but puts its entry at
   zero, like that of discarded code.  So where LINES has more sequences than
   UNIT has LIVE functions, the rest are among those AT_ZERO with that size.
   They are known only if there are no others.  */
static void
restore_from_zero (struct restoration *restoration,
                   const struct debug_unit *unit,
                   const struct debug_unit *lines, const keyed_vector *live,
                   const keyed_vector *at_zero)
{
  keyed_vector sequences = { 0 };
  for (uint32_t i = 0; i < lines->sequence_count; i++)
    {
      uint64_t low = lines->sequences[i].low;
      if (low > 0
          && scope_focus_touches (&restoration->folded,
                                  (struct address_range){ low, low + 1 }))
        VECTOR_APPEND (&sequences, (struct keyed_id){ low, i });
    }
  SORT_KEYED (&sequences);
  for (size_t i = 0, count, first; i < sequences.count; i += count)
    {
      struct line_sequence sequence = lines->sequences[sequences.items[i].id];
      count = count_equal (&sequences, sequence.low, &first);
      size_t known = count_equal (live, sequence.low, &first);
      size_t lost
          = count_equal (at_zero, sequence.high - sequence.low, &first);
      for (size_t j = 0; known + lost == count && j < lost; j++)
        restore_name (restoration, unit, at_zero->items[first + j].id,
                      sequence.low);
    }
  free (sequences.items);
}

/* LINES is the unit that has the line table of UNIT, or NULL.  */
static void
restore_from_unit (struct restoration *restoration,
                   const struct debug_unit *unit,
                   const struct debug_unit *lines)
{
  keyed_vector live = { 0 }, at_zero = { 0 }; /* By address; by size.  */
  for (uint32_t i = 0; i < unit->scope_count; i++)
    {
      const struct scope *scope = &unit->scopes[i];
      if (scope->caller != NO_ID || scope->name == NO_ID
          || scope->range_count == 0)
        continue;
      struct address_range range = unit->ranges[scope->first_range];
      if (range.low == 0)
        VECTOR_APPEND (&at_zero, (struct keyed_id){ range.high, i });
      else
        {
          VECTOR_APPEND (&live, (struct keyed_id){ range.low, i });
          restore_name (restoration, unit, i, range.low);
        }
    }
  SORT_KEYED (&live);
  SORT_KEYED (&at_zero);
  if (lines && at_zero.count > 0)
    restore_from_zero (restoration, unit, lines, &live, &at_zero);
  free (live.items);
  free (at_zero.items);
}

/* ADDRESSES are zero, and then the starts of the functions with twins.  */
static alias_vector
find_names (struct functions *functions, const struct image *image,
            const struct debug_info *debug, const address_vector *addresses)
{
  struct restoration restoration
      = { .functions = functions,
          .image = image,
          .folded = { .addresses = addresses->items + 1,
                      .count = addresses->count - 1 } };
  struct id_map tables = tables_at (debug, &restoration.folded);
  struct debug_info *scopes = debug_info_read_scopes (
      debug, &(struct scope_focus){ .tables = &tables,
                                    .addresses = addresses->items,
                                    .count = addresses->count });
  for (size_t i = 0; i < scopes->units.count; i++)
    {
      const struct debug_unit *unit = &scopes->units.items[i];
      uint32_t lines = id_map_find (&tables, unit->lines_offset, 0);
      restore_from_unit (&restoration, unit,
                         lines == NO_ID ? NULL : &debug->units.items[lines]);
    }
  debug_info_free (scopes);
  id_map_free (&tables);
  return restoration.restored;
}

void
lost_twins_restore (struct functions *functions, const struct image *image,
                    const struct debug_info *debug,
                    const address_vector *starts, address_vector *doubts)
{
  bool *is_folded = twins_find_folded (debug, starts->items, starts->count);
  address_vector addresses = { 0 };
  VECTOR_APPEND (&addresses, 0);
  for (size_t i = 0; i < starts->count; i++)
    if (is_folded[i])
      VECTOR_APPEND (&addresses, starts->items[i]);
  free (is_folded);
  if (addresses.count > 1)
    {
      alias_vector restored = find_names (functions, image, debug, &addresses);
      VECTOR_EXTEND (&functions->aliases, restored.items, restored.count);
      SORT_KEYED (&functions->aliases);
      for (size_t i = 0; i < restored.count; i++)
        VECTOR_APPEND (doubts, restored.items[i].address);
      SORT_KEYED (doubts);
      free (restored.items);
    }
  free (addresses.items);
}
