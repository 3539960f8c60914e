/* Judge debug data near address zero by the symbols there.  */

#include "bfd-shim/leftovers.h"

/* So many aliases of one function are compared with each claim to it.  */
#define MOST_ALIASES 64

static uint32_t
dwarf_sequence_count (const struct debug_unit *unit)
{
  return unit->is_shared || unit->is_stabs ? 0 : unit->sequence_count;
}

/* ARM's and RISC-V's $ symbols only say how to read the bytes.  */
static void
list_low_symbols (struct leftovers *leftovers)
{
  const struct symbol_table *table = image_best_symbols (leftovers->image);
  for (size_t i = 0; i < table->symbols.count; i++)
    {
      const struct symbol *symbol = &table->symbols.items[i];
      if (symbol->address <= leftovers->reach && symbol->name[0] != '$')
        VECTOR_APPEND (&leftovers->symbols,
                       (struct low_symbol){ symbol->address, symbol });
    }
  SORT_KEYED (&leftovers->symbols);
}

/* Fill ENDS with where a real sequence from zero could end.  Compiled code
   ends with a function.  Assembly may have labels only, and ends at one.  */
static void
list_ends (const struct leftovers *leftovers, struct id_map *ends)
{
  const struct low_symbol *symbols = leftovers->symbols.items;
  bool has_function = false, has_data = false;
  for (size_t i = 0; i < leftovers->symbols.count && symbols[i].address == 0;
       i++)
    {
      has_data |= symbols[i].symbol->is_data;
      has_function |= symbols[i].symbol->is_function;
    }
  for (size_t i = 0; i < leftovers->symbols.count; i++)
    if (has_function || !has_data)
      {
        const struct symbol *symbol = symbols[i].symbol;
        id_map_intern (ends, symbol->address + symbol->size, 0, 0);
        id_map_intern (ends, symbol->address, 0, 0);
      }
}

/* The real sequence at zero ends before any other starts, and is the longest
   that can.  Of two that could be it, neither is trusted.  */
static void
choose_at_zero (struct leftovers *leftovers, const struct debug_info *debug,
                uint64_t limit)
{
  struct id_map ends = { 0 };
  uint64_t longest = 0;
  list_ends (leftovers, &ends);
  for (size_t i = 0; i < debug->units.count; i++)
    {
      const struct debug_unit *unit = &debug->units.items[i];
      for (uint32_t j = 0; j < dwarf_sequence_count (unit); j++)
        {
          const struct line_sequence *sequence = &unit->sequences[j];
          if (sequence->low != 0 || sequence->high > limit
              || sequence->high < longest
              || id_map_find (&ends, sequence->high, 0) == NO_ID)
            continue;
          leftovers->at_zero = sequence->high > longest ? sequence : NULL;
          longest = sequence->high;
        }
    }
  id_map_free (&ends);
}

void
leftovers_find (struct leftovers *leftovers, const struct image *image,
                const struct debug_info *debug)
{
  *leftovers = (struct leftovers){ .image = image };
  uint64_t next_start = UINT64_MAX;
  for (size_t i = 0; debug->format == DEBUG_DWARF && i < debug->units.count;
       i++)
    {
      const struct debug_unit *unit = &debug->units.items[i];
      for (uint32_t j = 0; j < dwarf_sequence_count (unit); j++)
        if (unit->sequences[j].low == 0)
          leftovers->reach
              = max_u64 (leftovers->reach, unit->sequences[j].high);
        else
          next_start = min_u64 (next_start, unit->sequences[j].low);
    }
  if (leftovers->reach > image->code.items[0].address)
    list_low_symbols (leftovers);
  if (leftovers->reach > 0 && image_section_at (image, 0))
    choose_at_zero (leftovers, debug, next_start);
}

bool
leftovers_include (const struct leftovers *leftovers,
                   const struct debug_unit *unit,
                   const struct line_sequence *sequence)
{
  return !image_section_at (leftovers->image, sequence->low)
         || (sequence->low == 0 && leftovers->reach > 0 && !unit->is_stabs
             && sequence != leftovers->at_zero);
}

/* A symbol may add to the name: a clone's suffix, or C++'s mangling.  */
enum credit
leftovers_judge (const struct leftovers *leftovers, struct address_range range,
                 const char *name)
{
  if (!image_section_at (leftovers->image, range.low))
    return CREDIT_NONE;
  if (range.low != 0 && range.high > leftovers->reach)
    return CREDIT_FULL;
  enum credit credit = range.low == 0 ? CREDIT_NONE : CREDIT_LEAST;
  const struct low_symbol *symbols = leftovers->symbols.items;
  size_t upto = COUNT_UPTO (symbols, leftovers->symbols.count, range.low);
  for (size_t i = upto;
       i > 0 && upto - i < MOST_ALIASES && symbols[i - 1].address == range.low;
       i--)
    {
      const struct symbol *symbol = symbols[i - 1].symbol;
      if (symbol->size > 0 && symbol->size != range.high - range.low)
        continue;
      if (name && strstr (symbol->name, name))
        return CREDIT_FULL;
      if (symbol->size > 0 && !symbol->is_data)
        credit = CREDIT_FITS;
    }
  return credit;
}

void
leftovers_free (struct leftovers *leftovers)
{
  free (leftovers->symbols.items);
}
