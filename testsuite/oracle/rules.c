/* The differences from bfd_find_nearest_line that are tolerated.  Each rule
   checks both answers, so that it cannot hide a mistake of ours.  Those named
   "old-" concern libbfd 2.40; gprof2 follows 2.46.1.  */

#include "testsuite/oracle/rules.h"

static bool
same (const char *a, const char *b)
{
  return strcmp (a, b) == 0;
}

/* Until 2.40 has read a unit, it trusts the ranges in the unit's root, which
   leave out discarded code.  The sweep asks about the address again.  */
const char *
rule_for_lines (const struct difference *difference)
{
  return difference->answered == 0 ? "old-unread-unit" : NULL;
}

/* Whether SEQUENCE holds ADDRESS, and has not left its first file there.  */
static bool
is_still_in_file_one (const struct debug_unit *unit,
                      const struct line_sequence *sequence, uint64_t address)
{
  const struct line_row *rows = unit->rows + sequence->first_row;
  if (address < sequence->low || address >= sequence->high)
    return false;
  /* A table's file 1 is the first that the decoder lists.  */
  for (uint32_t i = 0; i < sequence->row_count && rows[i].address <= address;
       i++)
    if (rows[i].file != 0)
      return false;
  return true;
}

/* A sequence starts in file 1, but 2.40 starts DWARF 5's in file 0.  */
static bool
old_starts_in_file_zero (const struct difference *difference)
{
  for (size_t i = 0; i < difference->debug->units.count; i++)
    {
      const struct debug_unit *unit = &difference->debug->units.items[i];
      for (uint32_t j = 0; j < unit->sequence_count; j++)
        if (is_still_in_file_one (unit, &unit->sequences[j],
                                  difference->address))
          return same (unit->files[0].path.text, difference->ours.file);
    }
  return false;
}

const char *
rule_for_files (const struct difference *difference)
{
  return old_starts_in_file_zero (difference) ? "old-file-zero" : NULL;
}

static const struct symbol *
symbol_named (const struct difference *difference, const char *name)
{
  const struct symbol_table *table = image_best_symbols (difference->image);
  const struct symbol *found = NULL;
  for (size_t i = 0; i < table->symbols.count; i++)
    {
      const struct symbol *symbol = &table->symbols.items[i];
      if (same (symbol->name, name) && symbol->address <= difference->address
          && (!found || symbol->address > found->address))
        found = symbol;
    }
  return found;
}

/* Among symbols at one address, 2.40 takes the largest and then the earliest.
   Later versions prefer a function, and then the smallest that reaches.  */
static bool
old_prefers_largest_alias (const struct difference *difference)
{
  const struct symbol *ours
      = symbol_named (difference, difference->ours.function);
  const struct symbol *theirs
      = symbol_named (difference, difference->theirs.function);
  return ours && theirs && ours->address == theirs->address
         && difference->address - ours->address < max_u64 (ours->size, 1)
         && (theirs->size > ours->size
             || (theirs->size == ours->size && theirs < ours))
         && (ours->is_function != theirs->is_function
                 ? ours->is_function
                 : ours->size < theirs->size);
}

/* 2.40 keeps a symbol for its whole size.  Later versions stop at a label
   inside it, if that comes later in the table.  */
static bool
old_hides_later_label (const struct difference *difference)
{
  const struct symbol *ours
      = symbol_named (difference, difference->ours.function);
  const struct symbol *theirs
      = symbol_named (difference, difference->theirs.function);
  return ours && theirs && ours > theirs && ours->address > theirs->address
         && difference->address - theirs->address < theirs->size;
}

/* The size of the range of SCOPE around ADDRESS, with those that touch it;
   or UINT64_MAX.  */
static uint64_t
size_around (const struct debug_unit *unit, const struct scope *scope,
             uint64_t address)
{
  const struct address_range *ranges = unit->ranges + scope->first_range;
  uint64_t low = address, high = address;
  for (uint32_t i = 0; i < scope->range_count; i++)
    if (ranges[i].low <= high && high < ranges[i].high)
      high = ranges[i].high;
  for (uint32_t i = scope->range_count; i-- > 0;)
    if (ranges[i].low < low && low <= ranges[i].high)
      low = ranges[i].low;
  return high > address ? high - low : UINT64_MAX;
}

/* A scope without a linkage name can also go by the symbol around it.  */
static bool
goes_by (const struct difference *difference, const struct debug_unit *unit,
         const struct scope *scope, const char *name)
{
  const struct scope_name *own
      = scope->name == NO_ID ? NULL : &unit->names[scope->name];
  if (own && same (own->name.text, name))
    return true;
  const struct symbol *symbol = symbol_named (difference, name);
  return !(own && own->is_linkage) && symbol
         && difference->address - symbol->address < symbol->size;
}

/* Of the shortest ranges around an address, BFD takes the one whose record is
   highest in its heap.  We must take the last; BFD may take any.  */
static bool
heap_breaks_tie (const struct difference *difference,
                 const struct debug_unit *unit)
{
  uint64_t shortest = UINT64_MAX;
  const struct scope *last = NULL;
  bool theirs_is_earlier = false;
  for (uint32_t i = 0; i < unit->scope_count; i++)
    {
      uint64_t size
          = size_around (unit, &unit->scopes[i], difference->address);
      if (size == UINT64_MAX || size > shortest)
        continue;
      theirs_is_earlier = size == shortest
                          && (theirs_is_earlier
                              || goes_by (difference, unit, last,
                                          difference->theirs.function));
      shortest = size;
      last = &unit->scopes[i];
    }
  return theirs_is_earlier
         && goes_by (difference, unit, last, difference->ours.function);
}

const char *
rule_for_functions (const struct difference *difference)
{
  for (size_t i = 0; i < difference->debug->units.count; i++)
    if (heap_breaks_tie (difference, &difference->debug->units.items[i]))
      return "heap-order";
  return old_prefers_largest_alias (difference) ? "old-largest-alias"
         : old_hides_later_label (difference)   ? "old-hidden-label"
                                                : NULL;
}
