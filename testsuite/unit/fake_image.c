/* A program that exists only in memory.  */

#include "testsuite/unit/fake_image.h"

struct image *
fake_image_new (uint64_t address, uint64_t size)
{
  struct image *image = XNEW (struct image);
  *image = (struct image){ .path = "prog",
                           .container = CONTAINER_ELF,
                           .machine = MACHINE_X86,
                           .address_bytes = 8,
                           .types_symbols = true };
  VECTOR_APPEND (&image->code,
                 (struct section){ address, size, ".text", { 0 } });
  image->text = image->code.items;
  return image;
}

struct symbol *
fake_image_add (struct image *image, const char *name, char nm_class,
                uint64_t address, uint64_t size)
{
  VECTOR_APPEND (&image->own.symbols,
                 (struct symbol){ .address = address,
                                  .size = size,
                                  .name = name,
                                  .nm_class = nm_class,
                                  .is_local = nm_class == 't',
                                  .is_weak = nm_class == 'W',
                                  .is_function = true,
                                  .in_code = true,
                                  .in_text = true });
  return &VECTOR_LAST (&image->own.symbols);
}

void
fake_image_free (struct image *image)
{
  free (image->own.symbols.items);
  free (image->code.items);
  free (image);
}

struct debug_info *
fake_debug_from_stabs (const struct stabs *stabs)
{
  struct debug_info *debug = XCNEW (struct debug_info);
  debug->format = DEBUG_STABS;
  stabs_decode (stabs, debug, 2);
  return debug;
}
