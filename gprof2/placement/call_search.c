/* Search code for calls.  Decoding x86 is slow, so its bytes are matched
   instead: four of them spell a given address by chance once in four billion
   tries.  */

#include "gprof2/placement/call_search.h"

#include "lib/cursor.h"
#include "lib/sort.h"

#define X86_OPERAND_BYTES 4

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

static void
match_x86 (struct search *search, const struct image *image, uint64_t start,
           struct bytes code, struct x86_form form)
{
  bool is_absolute = form.is_slot && image->address_bytes == 4;
  const uint8_t *end = code.data + code.size;
  for (const uint8_t *at = code.data;
       (at = memchr (at, form.byte, (size_t)(end - at))); at++)
    {
      uint64_t offset = (uint64_t)(at - code.data), site = start + offset;
      struct cursor in = cursor_at (code, offset + 1, false);
      uint64_t target = (uint64_t)(int32_t)cursor_u32 (&in)
                        + (is_absolute ? 0 : site + 1 + X86_OPERAND_BYTES);
      if (!in.failed)
        try_target (search, site, target & largest_in (image->address_bytes),
                    form.is_slot);
    }
}

static void
search_x86 (struct search *search, const struct image *image, uint64_t low,
            uint64_t high)
{
  bool wanted[2] = { false, false };
  for (size_t i = 0; i < search->targets->count; i++)
    wanted[search->targets->items[i].is_slot] = true;
  for (size_t i = 0; i < image->code.count; i++)
    {
      uint64_t start = max_u64 (low, image->code.items[i].address);
      if (start >= high
          || image_section_at (image, start) != &image->code.items[i])
        continue;
      struct bytes code = image_code_at (image, start);
      code.size = min_u64 (code.size, high - start);
      for (size_t j = 0; code.size > 0 && j < ARRAY_SIZE (x86_forms); j++)
        if (wanted[x86_forms[j].is_slot])
          match_x86 (search, image, start, code, x86_forms[j]);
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
