/* Ask an ELF file's program headers.  */

#include "bfd-shim/loading.h"

#include "bfd-shim/object.h"

#include <elf.h>

#define SMALLEST_PAGE_BYTES 0x1000
#define LARGEST_PAGE_BYTES 0x10000

struct bytes
image_build_id (const struct image *image)
{
  return object_build_id (&image->files->program);
}

/* lld's segments share pages, so only the executable one counts.  Wine maps a
   PE file at the offsets that its addresses have from its base.  */
uint64_t
image_address_at_offset (const struct image *image, uint64_t offset)
{
  const struct elf *elf = &image->files->program.elf;
  if (image->container != CONTAINER_ELF)
    return image->base + offset;
  uint64_t address = 0;
  for (unsigned i = elf->first_code; i < elf->code_end; i++)
    {
      struct elf_segment segment = elf_segment_at (elf, i);
      if (segment.type == PT_LOAD && segment.is_executable
          && offset - segment.offset < segment.file_size)
        address = offset - segment.offset + segment.address;
    }
  return address;
}

static bool
rounds_up_to (uint64_t offset, uint64_t end)
{
  for (uint64_t page = SMALLEST_PAGE_BYTES; page <= LARGEST_PAGE_BYTES;
       page *= 4)
    if (((offset + page - 1) & ~(page - 1)) == end)
      return true;
  return false;
}

/* If code comes first, the loader starts with one mapping of everything.  */
bool
image_mapping_can_end (const struct image *image, uint64_t end)
{
  const struct elf *elf = &image->files->program.elf;
  if (end % SMALLEST_PAGE_BYTES != 0 || image->container != CONTAINER_ELF)
    return true;
  for (unsigned i = 0; i < elf->segment_count; i++)
    {
      struct elf_segment segment = elf_segment_at (elf, i);
      uint64_t start = elf->base & ~(uint64_t)(SMALLEST_PAGE_BYTES - 1);
      if (segment.type == PT_LOAD
          && (rounds_up_to (segment.offset + segment.file_size, end)
              || rounds_up_to (segment.address + segment.memory_size - start,
                               end)))
        return true;
    }
  return false;
}
