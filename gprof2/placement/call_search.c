/* Search code for calls.  Decoding x86 is slow, so its bytes are matched
   instead: four of them spell a given address by chance once in four billion
   tries.  */

#include "gprof2/placement/call_search.h"

#include "lib/cursor.h"
#include "lib/sort.h"

#define X86_OPERAND_BYTES 4
#define THIRD_BYTE 2

/* Within so many bytes, the calls to one place have much the same operand.  */
#define WINDOW_BYTES 4096

/* The compiler maps these to whatever vectors the processor has.  */
#define BLOCK_BYTES 16
typedef uint8_t block_bytes __attribute__ ((vector_size (BLOCK_BYTES)));
typedef uint64_t block_halves __attribute__ ((vector_size (BLOCK_BYTES)));

/* The last byte before an operand that locates a function or a slot.  */
static const struct x86_form
{
  uint8_t byte;
  bool is_slot;
} x86_forms[] = {
  { 0xe8, false }, /* call */
  { 0xe9, false }, /* jmp */
  { 0x15, true },  /* call *SLOT; or a load of it to the D register...  */
  { 0x25, true },  /* jmp *SLOT */
  { 0x05, true },  /* ...or to one that a loop of calls may use.  */
  { 0x1d, true },  { 0x2d, true }, { 0x35, true }, { 0x3d, true },
};

struct search
{
  const target_vector *targets;
  found_calls found;
};

static void
try_target (struct search *search, uint64_t site, uint64_t address,
            bool is_slot)
{
  const target_vector *targets = search->targets;
  if (address < targets->items[0].address
      || address > VECTOR_LAST (targets).address)
    return;
  const struct call_target *target
      = &targets
             ->items[COUNT_UPTO (targets->items, targets->count, address) - 1];
  if (target->address == address && target->is_slot == is_slot)
    VECTOR_APPEND (&search->found, (struct found_call){ site, target->tag });
}

/* A search for one form in CODE, which starts at START.  */
struct x86_scan
{
  struct search *search;
  struct x86_form form;
  struct cursor code;
  uint64_t start;
  uint64_t mask; /* Of an address.  */
  bool is_absolute;
};

/* What the operand after the byte at OFFSET counts from.  */
static uint64_t
origin_at (const struct x86_scan *scan, uint64_t offset)
{
  return scan->is_absolute ? 0 : scan->start + offset + 1 + X86_OPERAND_BYTES;
}

static void
try_offset (const struct x86_scan *scan, uint64_t offset)
{
  struct cursor in = scan->code;
  cursor_skip (&in, offset);
  bool has_form = cursor_u8 (&in) == scan->form.byte;
  uint64_t target
      = (uint64_t)(int32_t)cursor_u32 (&in) + origin_at (scan, offset);
  if (has_form && !in.failed)
    try_target (scan->search, scan->start + offset, target & scan->mask,
                scan->form.is_slot);
}

/* Try the whole blocks from OFFSET up to END; an operand fits after the last.
   The byte of a call is everywhere, but the TARGETS are mostly a few stubs
   side by side, so the third byte of the operand rules out nearly all.  */
static void
sift_window (const struct x86_scan *scan, struct address_range targets,
             uint64_t offset, uint64_t end)
{
  /* Any operand from here to a target is at most SPREAD above LEAST, once that
     is rounded down to its third byte.  */
  const uint64_t least = targets.low - origin_at (scan, end);
  const uint64_t spread = (least & UINT16_MAX) + (end - offset)
                          + min_u64 (targets.high - targets.low, UINT32_MAX);
  const uint8_t first = (uint8_t)(least >> 16),
                more = (uint8_t)min_u64 (spread >> 16, UINT8_MAX),
                form = scan->form.byte;
  const uint8_t *code = scan->code.next;
  for (; offset < end; offset += BLOCK_BYTES)
    {
      block_bytes bytes, thirds;
      memcpy (&bytes, code + offset, BLOCK_BYTES);
      memcpy (&thirds, code + offset + 1 + THIRD_BYTE, BLOCK_BYTES);
      block_halves hits
          = (block_halves)((bytes == form) & (thirds - first <= more));
      if (!(hits[0] | hits[1]))
        continue;
      for (uint64_t half = 0; half < 2; half++)
        for (uint64_t rest = hits[half] & UINT64_MAX / UINT8_MAX; rest;
             rest &= rest - 1)
          try_offset (scan, offset + 8 * half
                                + (uint64_t)__builtin_ctzll (rest) / 8);
    }
}

/* From the first to just past the last of those TARGETS that are slots, or
   that are not.  */
static struct address_range
range_of (const target_vector *targets, bool is_slot)
{
  struct address_range range = { UINT64_MAX, 0 };
  for (size_t i = 0; i < targets->count; i++)
    if (targets->items[i].is_slot == is_slot)
      range = (struct address_range){ min_u64 (range.low,
                                               targets->items[i].address),
                                      targets->items[i].address + 1 };
  return range;
}

static void
match_x86 (const struct x86_scan *scan, struct address_range targets)
{
  const size_t size = cursor_left (&scan->code);
  /* Blocks are sifted only where the host can load the code as words.  */
  const size_t sifted
      = cursor_has_words (&scan->code, 0)
            ? (size - X86_OPERAND_BYTES) / BLOCK_BYTES * BLOCK_BYTES
            : 0;
  for (size_t offset = 0; offset < sifted; offset += WINDOW_BYTES)
    sift_window (scan, targets, offset,
                 min_u64 (offset + WINDOW_BYTES, sifted));
  for (size_t offset = sifted; offset < size; offset++)
    try_offset (scan, offset);
}

static void
search_x86 (struct search *search, const struct image *image, uint64_t low,
            uint64_t high)
{
  const struct address_range ranges[] = { range_of (search->targets, false),
                                          range_of (search->targets, true) };
  for (size_t i = 0; i < image->code.count; i++)
    {
      uint64_t start = max_u64 (low, image->code.items[i].address);
      if (start >= high
          || image_section_at (image, start) != &image->code.items[i])
        continue;
      struct bytes code = image_code_at (image, start);
      code.size = min_u64 (code.size, high - start);
      for (size_t j = 0; code.size > 0 && j < ARRAY_SIZE (x86_forms); j++)
        {
          struct x86_form form = x86_forms[j];
          if (ranges[form.is_slot].low != UINT64_MAX)
            match_x86 (&(struct x86_scan){ search, form,
                                           cursor_at (code, 0, false), start,
                                           largest_in (image->address_bytes),
                                           form.is_slot
                                               && image->address_bytes == 4 },
                       ranges[form.is_slot]);
        }
    }
}

static void
search_by_decoding (struct search *search, const struct code *code,
                    uint64_t low, uint64_t high)
{
  struct code_reader reader;
  code_reader_open (&reader, code);
  for (bool more = code_reader_first (&reader, low, high); more;
       more = code_reader_next (&reader, high))
    if (reader.instruction.kind == INSTRUCTION_DIRECT_CALL
        || reader.instruction.is_jump)
      try_target (search, reader.address, reader.instruction.target, false);
  code_reader_close (&reader);
}

found_calls
call_search (const struct code *code, const target_vector *targets,
             uint64_t low, uint64_t high)
{
  struct search search = { .targets = targets };
  if (targets->count > 0 && code->image->machine == MACHINE_X86)
    search_x86 (&search, code->image, low, high);
  else if (targets->count > 0)
    search_by_decoding (&search, code, low, high);
  return search.found;
}
