/* The list of fuzz targets, and what they share.  */

#include "testsuite/fuzz/targets.h"

#include "testsuite/unit/fake_image.h"

#include <stdio.h>

const struct fuzz_target fuzz_targets[] = {
  { "dwarf", fuzz_dwarf },
  { "link-map", fuzz_link_map },
  { "profile", fuzz_profile },
  { "recording", fuzz_recording },
  { "stabs", fuzz_stabs },
  { "symbols", fuzz_symbols },
  { "symspec", fuzz_symspec },
  { "unwinder", fuzz_unwinder },
  { NULL, NULL },
};

void
fuzz_fail (const char *what, const char *file, int line)
{
  fprintf (stderr, "%s:%d: not true: %s\n", file, line, what);
  abort ();
}

uint8_t
fuzz_take_flags (struct bytes *input)
{
  if (input->size == 0)
    return 0;
  input->size--;
  return *input->data++;
}

struct image *
fuzz_image_new (uint64_t start)
{
  struct image *image = fake_image_new (start, 0x8000);
  fake_image_add (image, "_start", 'T', start, 0x20);
  fake_image_add (image, "main", 'T', 0x1040, 0x40);
  fake_image_add (image, "leaf", 't', 0x1140, 0x30);
  fake_image_add (image, "ping", 'T', 0x1170, 0x40);
  fake_image_add (image, "pong", 'W', 0x1170, 0);
  fake_image_add (image, "leaf", 't', 0x1200, 0x30);
  return image;
}

void
fuzz_gnu_view (struct gnu_view_request request)
{
  struct profile profile = { 0 };
  request.profile = &profile;
  request.jobs = 1;
  struct view *view = gnu_view_new (&request);
  for (uint32_t i = 1; view && i < view->code_nodes; i++)
    REQUIRE (view->nodes.items[i - 1].address < view->nodes.items[i].address);
  view_free (view);
}
