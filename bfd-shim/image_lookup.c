/* Questions to an image, which its readers also ask while they fill it.  */

#include "bfd-shim/image.h"

#include "lib/sort.h"

const struct section *
image_section_at (const struct image *image, uint64_t address)
{
  size_t upto = COUNT_UPTO (image->code.items, image->code.count, address);
  const struct section *section = upto ? &image->code.items[upto - 1] : NULL;
  return section && address - section->address < section->size ? section
                                                               : NULL;
}

struct bytes
image_code_at (const struct image *image, uint64_t address)
{
  const struct section *section = image_section_at (image, address);
  if (!section || address - section->address >= section->contents.size)
    return (struct bytes){ 0 };
  size_t offset = address - section->address;
  return (struct bytes){ section->contents.data + offset,
                         section->contents.size - offset };
}

const struct symbol_table *
image_best_symbols (const struct image *image)
{
  return image->separate.symbols.count > image->own.symbols.count
             ? &image->separate
             : &image->own;
}
