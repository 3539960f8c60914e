/* Pass the entries that are of no interest.  This loop sees most entries of
   .debug_info, so it does as little as it can for each.  */

#ifndef BFD_SHIM_DWARF_STRIDES_H
#define BFD_SHIM_DWARF_STRIDES_H

#include "bfd-shim/dwarf/unit.h"

#define STRIDE_PREFETCH_BYTES 2048

/* Its length takes one byte.  */
#define LONGEST_SHORT_BLOCK 127

/* Pass the entries of UNIT at IN for as long as they have a stride, and keep
   *DEPTH in step.  Return the least depth on the way: zero means that the
   unit is over.  Tags follow no pattern, so most take no branch.  */
static inline size_t
strides_pass (struct cursor *in, const struct dwarf_unit *unit,
              bool jumps_containers, size_t *depth)
{
  const size_t longest = UINT8_MAX + LONGEST_SHORT_BLOCK;
  /* Of what is read here, only a sibling has a byte order.  */
  const bool swaps = in->big_endian;
  struct cursor whole = dwarf_unit_cursor (unit, 0);
  uint64_t at = unit->size - cursor_left (in);
  whole.big_endian = false;
  if (!cursor_has_words (&whole, at + longest))
    return *depth;
  const struct stride *strides = unit->abbrevs.strides;
  const unsigned first_jump
      = jumps_containers ? STRIDE_CONTAINER : STRIDE_JUMP;
  const uint64_t end = unit->size - longest - sizeof (uint64_t);
  int64_t now = (int64_t)*depth, least = now;
  while (at < end)
    {
      /* Jumps and page ends defeat the processor's own prefetching.  */
      prefetch_at (whole.next, at + STRIDE_PREFETCH_BYTES);
      const struct stride *stride = &strides[cursor_peek (&whole, at, 1)];
      uint64_t after = at + stride->bytes;
      if (stride->kind != STRIDE_FIXED)
        {
          uint32_t operand
              = (uint32_t)cursor_peek (&whole, at + stride->operand, 4);
          uint32_t sibling = swaps ? __builtin_bswap32 (operand) : operand;
          if (stride->kind >= first_jump && sibling >= after && sibling <= end)
            {
              at = sibling;
              continue;
            }
          if (stride->kind != STRIDE_BLOCK
              || (uint8_t)operand > LONGEST_SHORT_BLOCK)
            break;
          after += (uint8_t)operand;
        }
      at = after;
      now += stride->descent;
      least = now < least ? now : least;
    }
  cursor_skip (in, at - (unit->size - cursor_left (in)));
  *depth = (size_t)now;
  return least > 0 ? (size_t)least : 0;
}

#endif
