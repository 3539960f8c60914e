/* GNU gprof's -c: a search for the bit patterns of calls.  */

#include "gprof2/classic/gnu/gnu_calls.h"

#include "lib/cursor.h"
#include "lib/sort.h"

#define X86_CALL 0xe8
#define X86_CALL_BYTES 5
#define WORD_BYTES 4

struct search
{
  const struct view *view;
  segment_vector sampled; /* The histograms' ranges.  */
  call_vector *calls;
  uint32_t caller;
};

bool
gnu_finds_static_calls (enum machine machine)
{
  return machine == MACHINE_X86 || machine == MACHINE_AARCH64
         || machine == MACHINE_MIPS;
}

/* The target must be in a histogram, judged by its low 32 bits alone.  */
static bool
gnu_checks_low_bits (const struct search *search, uint64_t target)
{
  size_t upto = COUNT_UPTO (search->sampled.items, search->sampled.count,
                            (uint32_t)target);
  return upto > 0 && search->sampled.items[upto - 1].value != NO_ID;
}

static void
add_call (const struct search *search, uint64_t target)
{
  uint32_t callee = gnu_checks_low_bits (search, target)
                        ? view_node_at (search->view, target)
                        : NO_ID;
  if (callee != NO_ID && search->view->nodes.items[callee].address == target)
    VECTOR_APPEND (search->calls, (struct call){ search->caller, callee, 0 });
}

/* Any byte may be a call.  Its displacement is not sign-extended, so every
   backward call is missed, and so is a call that ends a node.  */
static void
gnu_misses_backward_calls (const struct search *search, struct cursor in,
                           uint64_t address, uint64_t end)
{
  for (; address + X86_CALL_BYTES < end && !cursor_at_end (&in); address++)
    if (cursor_u8 (&in) == X86_CALL)
      {
        struct cursor operand = in;
        add_call (search, address + X86_CALL_BYTES + cursor_u32 (&operand));
      }
}

/* On AArch64 a plain branch counts too.  */
static void
search_words (const struct search *search, struct cursor in, uint64_t address,
              uint64_t end)
{
  bool is_mips = search->view->image->machine == MACHINE_MIPS;
  for (; address < end && !cursor_at_end (&in); address += WORD_BYTES)
    {
      uint32_t word = cursor_u32 (&in);
      uint64_t field = word & 0x3ffffff;
      if (!is_mips && (word >> 26 & 0x1f) == 5)
        add_call (search,
                  address + WORD_BYTES * ((field ^ 0x2000000) - 0x2000000));
      else if (is_mips && word >> 26 == 3)
        add_call (search, (address >> 28 << 28) + WORD_BYTES * field);
      else if (is_mips && (word & 0xfc00f83f) == 0xf809)
        VECTOR_APPEND (
            search->calls,
            (struct call){ search->caller, search->view->indirect, 0 });
    }
}

/* GNU searches a node only if it and the next both start within .text.  */
static bool
gnu_searches_node (const struct section *text, uint64_t low, uint64_t high)
{
  return low >= text->address && high <= text->address + text->size;
}

static void
search_node (const struct search *search, uint64_t low, uint64_t high)
{
  const struct image *image = search->view->image;
  const struct segment *ranges = search->sampled.items;
  if (!gnu_searches_node (image->text, low, high))
    return;
  size_t upto = COUNT_UPTO (ranges, search->sampled.count, low);
  for (size_t i = upto > 0 ? upto - 1 : 0;
       i < search->sampled.count && ranges[i].low < high; i++)
    {
      if (ranges[i].value == NO_ID)
        continue;
      uint64_t start = max_u64 (low, ranges[i].low),
               end = min_u64 (high, ranges[i + 1].low);
      struct cursor in
          = cursor_at (image->text->contents, start - image->text->address,
                       image->big_endian);
      if (image->machine == MACHINE_X86)
        gnu_misses_backward_calls (search, in, start, end);
      else
        search_words (search, in, start, end);
    }
}

void
gnu_add_static_calls (const struct view *view, const struct profile *profile,
                      call_vector *calls)
{
  if (!gnu_finds_static_calls (view->image->machine))
    return;
  struct search search = { .view = view, .calls = calls };
  interval_vector ranges = { 0 };
  for (size_t i = 0; i < profile->histograms.count; i++)
    VECTOR_APPEND (
        &ranges, (struct interval){ profile->histograms.items[i].low,
                                    profile->histograms.items[i].high, 0, 0 });
  intervals_flatten (&ranges, &search.sampled);
  for (; search.caller + 1 < view->code_nodes; search.caller++)
    search_node (&search, view->nodes.items[search.caller].address,
                 view->nodes.items[search.caller + 1].address);
  free (ranges.items);
  free (search.sampled.items);
}
