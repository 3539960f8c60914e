/* Mark the parts of .text that will be looked up.  */

#include "gprof2/classic/gnu/gnu_touches.h"

#include "gprof2/classic/gnu/gnu_bins.h"

#define BYTES_PER_BIT 4
#define WORD_BITS 64

static uint64_t
end_of (const struct gnu_touches *touches)
{
  uint64_t size = (uint64_t)touches->word_count * WORD_BITS * BYTES_PER_BIT;
  return touches->start + min_u64 (size, UINT64_MAX - touches->start);
}

/* Mark FIRST through LAST, as far as they are in .text.  */
static void
mark (struct gnu_touches *touches, uint64_t first, uint64_t last)
{
  first = max_u64 (first, touches->start);
  last = min_u64 (last, end_of (touches) - 1);
  if (first > last)
    return;
  const uint64_t low = (first - touches->start) / BYTES_PER_BIT;
  const uint64_t high = (last - touches->start) / BYTES_PER_BIT;
  uint64_t bits = UINT64_MAX << low % WORD_BITS;
  for (uint64_t i = low / WORD_BITS; i < high / WORD_BITS; i++)
    {
      touches->words[i] |= bits;
      bits = UINT64_MAX;
    }
  touches->words[high / WORD_BITS]
      |= bits & UINT64_MAX >> (WORD_BITS - 1 - high % WORD_BITS);
}

uint64_t
gnu_touches_next (const struct gnu_touches *touches, uint64_t address,
                  uint64_t limit)
{
  uint64_t bit = (address - touches->start) / BYTES_PER_BIT;
  const uint64_t last = (limit - touches->start) / BYTES_PER_BIT / WORD_BITS;
  for (uint64_t i = bit / WORD_BITS; i <= last && i < touches->word_count;
       bit = ++i * WORD_BITS)
    {
      uint64_t rest = touches->words[i] >> bit % WORD_BITS;
      if (rest == 0)
        continue;
      bit += (uint64_t)__builtin_ctzll (rest);
      return min_u64 (max_u64 (touches->start + bit * BYTES_PER_BIT, address),
                      limit);
    }
  return limit;
}

/* GNU hides the profiler by symspecs, and how far those reach depends on each
   line up to the next symbol.  Their names are all the profiler's.  */
static void
mark_profiler (struct gnu_touches *touches, const struct view *view,
               const node_vector *symbols)
{
  const uint64_t end = end_of (touches);
  for (size_t i = 0; i < symbols->count; i++)
    {
      const struct node *symbol = &symbols->items[i];
      if (symbol->address >= end
          || !is_profiler_name (string_pool_text (&view->names, symbol->name)))
        continue;
      uint64_t inside = max_u64 (symbol->address, touches->start);
      inside += min_u64 (BYTES_PER_BIT, end - inside);
      mark (touches, symbol->address, gnu_touches_next (touches, inside, end));
    }
}

/* A line at a symbol's address contends with it, and whether it is static
   depends on the line before.  mark_profiler finds the next symbol by its
   mark, so it comes between the two.  */
static void
mark_symbols (struct gnu_touches *touches, const struct view *view,
              const node_vector *symbols)
{
  for (size_t i = 0; i < symbols->count; i++)
    mark (touches, symbols->items[i].address, symbols->items[i].address);
  mark_profiler (touches, view, symbols);
  for (size_t i = 0; i < symbols->count; i++)
    mark (touches, symbols->items[i].address - 1,
          symbols->items[i].address - 1);
}

static void
mark_bins (struct gnu_touches *touches, const struct profile *profile,
           const struct histogram *histogram, bool conserves)
{
  for (size_t i = 0; i < histogram->bins.count; i++)
    {
      struct gnu_bin_units units = gnu_bin_units (
          profile, histogram, histogram->bins.items[i], conserves);
      if (units.low < units.high)
        mark (touches, units.low * GNU_UNIT_BYTES,
              min_u64 (units.high, UINT64_MAX / GNU_UNIT_BYTES)
                      * GNU_UNIT_BYTES
                  - 1);
    }
}

struct gnu_touches
gnu_touches_find (const struct view *view, const node_vector *symbols,
                  const struct profile *profile, bool conserves)
{
  const struct section *text = view->image->text;
  size_t count = text->size / BYTES_PER_BIT / WORD_BITS + 1;
  struct gnu_touches touches
      = { text->address, XCNEWVEC (uint64_t, count), count };
  mark_symbols (&touches, view, symbols);
  for (size_t i = 0; i < profile->histograms.count; i++)
    mark_bins (&touches, profile, &profile->histograms.items[i], conserves);
  /* A callee is a symbol, whatever the line.  */
  for (size_t i = 0; i < profile->arcs.count; i++)
    mark (&touches, profile->arcs.items[i].from, profile->arcs.items[i].from);
  for (size_t i = 0; i < profile->blocks.count; i++)
    mark (&touches, profile->blocks.items[i].address,
          profile->blocks.items[i].address);
  return touches;
}

void
gnu_touches_free (struct gnu_touches *touches)
{
  free (touches->words);
}
