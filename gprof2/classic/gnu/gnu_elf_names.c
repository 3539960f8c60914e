/* The ELF symbol that BFD 2.46 names for an address.  */

#include "gprof2/classic/gnu/gnu_elf_names.h"

#include "lib/sort.h"

static bool
is_typed (const struct symbol *symbol)
{
  return symbol->is_function || symbol->nm_class == 'i';
}

static bool
bfd_may_name (const struct image *image, const struct symbol *symbol)
{
  bool has_mapping_symbols = image->machine == MACHINE_ARM
                             || image->machine == MACHINE_AARCH64
                             || image->machine == MACHINE_RISCV;
  if (!symbol->in_text || symbol->is_data)
    return false;
  return !symbol->is_local
         || !((has_mapping_symbols && symbol->name[0] == '$')
              || (symbol->is_hidden && symbol->size == 0
                  && !is_typed (symbol)));
}

static void
sort_candidates (struct elf_names *names)
{
  const struct image *image = names->image;
  const struct symbol_table *table
      = image->separate.symbols.count > 0 ? &image->separate : &image->own;
  for (size_t i = 0; i < table->symbols.count; i++)
    {
      const struct symbol *symbol = &table->symbols.items[i];
      if (bfd_may_name (image, symbol))
        VECTOR_APPEND (&names->candidates,
                       (struct elf_name_candidate){
                           symbol->address - image->text->address,
                           max_u64 (symbol->size, 1), symbol });
    }
  SORT_KEYED (&names->candidates);
  names->is_sorted = true;
}

static bool
covers (struct elf_name_candidate candidate, uint64_t offset)
{
  return offset - candidate.offset < candidate.size;
}

/* Among aliases that reach OFFSET: a function, then any typed symbol, then
   the smallest.  If none does, the largest.  */
static bool
bfd_prefers_alias (struct elf_name_candidate later,
                   struct elf_name_candidate best, uint64_t offset)
{
  if (!covers (best, offset))
    return later.size > best.size;
  if (!covers (later, offset))
    return false;
  if (later.symbol->is_function != best.symbol->is_function)
    return later.symbol->is_function;
  if (is_typed (later.symbol) != is_typed (best.symbol))
    return is_typed (later.symbol);
  return later.size < best.size;
}

/* BFD keeps its answer for the symbol's whole size, unless a label inside it
   comes later in the table.  So a global function hides its local labels.  */
static void
bfd_caches_answer (struct elf_names *names, struct elf_name_candidate best,
                   size_t next)
{
  const struct elf_name_candidate *candidates = names->candidates.items;
  for (; next < names->candidates.count
         && covers (best, candidates[next].offset);
       next++)
    if (candidates[next].symbol > best.symbol)
      best.size = candidates[next].offset - best.offset;
  names->last = best;
}

const struct symbol *
elf_names_find (struct elf_names *names, uint64_t address, uint64_t *until)
{
  if (names->image->container != CONTAINER_ELF)
    return NULL;
  if (!names->is_sorted)
    sort_candidates (names);
  uint64_t offset = address - names->image->text->address, left = UINT64_MAX;
  if (!covers (names->last, offset))
    {
      const struct elf_name_candidate *candidates = names->candidates.items;
      names->hint = COUNT_NEAR (candidates, names->candidates.count, offset,
                                names->hint);
      size_t next = names->hint, first = next;
      while (first > 0
             && candidates[first - 1].offset == candidates[next - 1].offset)
        first--;
      struct elf_name_candidate best = first < next
                                           ? candidates[first]
                                           : (struct elf_name_candidate){ 0 };
      for (size_t i = first + 1; i < next; i++)
        if (bfd_prefers_alias (candidates[i], best, offset))
          best = candidates[i];
      bfd_caches_answer (names, best, next);
      if (next < names->candidates.count)
        left = candidates[next].offset - offset;
    }
  if (covers (names->last, offset))
    left = names->last.size - (offset - names->last.offset);
  if (left < *until - address)
    *until = address + left;
  return names->last.symbol;
}

void
elf_names_free (struct elf_names *names)
{
  free (names->candidates.items);
}
