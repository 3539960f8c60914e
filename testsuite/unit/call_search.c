/* The search of x86 code finds each call that is planted in it, wherever that
   lies and however far apart the targets are.  */

#include "gprof2/placement/call_search.h"
#include "lib/sort.h"
#include "testsuite/unit/fake_image.h"
#include "testsuite/unit/tap.h"

#define START 0x40000000
#define MOST_BYTES 20000
#define CALL_BYTES 5

static target_vector
random_targets (void)
{
  target_vector targets = { 0 };
  uint64_t reach = UINT64_C (16) << random_below (24);
  uint64_t base = START - reach + random_below (1 << 20);
  for (uint32_t tag = 0, count = 1 + (uint32_t)random_below (4); tag < count;
       tag++)
    VECTOR_APPEND (&targets,
                   (struct call_target){ base += 1 + random_below (reach), tag,
                                         random_below (2) });
  return targets;
}

/* Put a call to TARGET at SITE, whose bytes are at CODE.  */
static void
plant (uint8_t *code, uint64_t site, struct call_target target,
       unsigned address_bytes)
{
  bool is_absolute = target.is_slot && address_bytes == 4;
  uint64_t operand = target.address - (is_absolute ? 0 : site + CALL_BYTES);
  code[0] = target.is_slot ? 0x15 : 0xe8 + (uint8_t)random_below (2);
  for (int i = 0; i < 4; i++)
    code[1 + i] = (uint8_t)(operand >> 8 * i);
}

/* The last call ends with the code.  */
static void
check_random_code (unsigned address_bytes)
{
  size_t size = CALL_BYTES + random_below (random_below (2) ? 60 : MOST_BYTES);
  uint8_t *bytes = XCNEWVEC (uint8_t, size);
  struct image *image = fake_image_new (START, size);
  image->address_bytes = address_bytes;
  image->code.items[0].contents = (struct bytes){ bytes, size };
  target_vector targets = random_targets ();
  found_calls planted = { 0 };
  for (size_t end = size; end >= CALL_BYTES;
       end -= min_u64 (end, 10 + random_below (90)))
    {
      struct call_target target = targets.items[random_below (targets.count)];
      size_t offset = end - CALL_BYTES;
      plant (bytes + offset, START + offset, target, address_bytes);
      VECTOR_APPEND (&planted,
                     (struct found_call){ START + offset, target.tag });
    }

  found_calls found = call_search (&(struct code){ .image = image }, &targets,
                                   0, UINT64_MAX);
  SORT_KEYED (&found);
  SORT_KEYED (&planted);
  if (CHECK_NUMBER (found.count, planted.count))
    for (size_t i = 0; i < found.count; i++)
      CHECK (found.items[i].address == planted.items[i].address
             && found.items[i].tag == planted.items[i].tag);
  free (found.items);
  free (planted.items);
  free (targets.items);
  fake_image_free (image);
  free (bytes);
}

static void
every_planted_call_is_found (void)
{
  for (int round = 0; round < 2000; round++)
    check_random_code (round % 2 ? 4 : 8);
}

int
main (void)
{
  RUN (every_planted_call_is_found);
  return tap_finish ();
}
