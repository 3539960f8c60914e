/* Open a program, with its separate debug file, and describe it.  */

#include "bfd-shim/image.h"

#include "bfd-shim/debug_file.h"
#include "lib/sort.h"

/* A PE image is aligned to this, and its first section follows closely.  */
#define PE_BASE_ALIGNMENT 0x10000

static enum machine
machine_of (const struct object *object)
{
  if (object->elf.machine != MACHINE_OTHER)
    return object->elf.machine;
  switch (bfd_get_arch (object->bfd))
    {
    case bfd_arch_aarch64:
      return MACHINE_AARCH64;
    case bfd_arch_alpha:
      return MACHINE_ALPHA;
    case bfd_arch_i386:
      return MACHINE_X86;
    case bfd_arch_mips:
      return MACHINE_MIPS;
    case bfd_arch_powerpc:
      return MACHINE_POWERPC;
    case bfd_arch_sh:
      return MACHINE_SH;
    case bfd_arch_vax:
      return MACHINE_VAX;
    default:
      return MACHINE_OTHER;
    }
}

static enum container
container_of (enum bfd_flavour flavour)
{
  switch (flavour)
    {
    case bfd_target_elf_flavour:
      return CONTAINER_ELF;
    case bfd_target_coff_flavour:
      return CONTAINER_COFF;
    case bfd_target_aout_flavour:
      return CONTAINER_AOUT;
    default:
      return CONTAINER_OTHER;
    }
}

static bool
describe_target (struct image *image, struct error *error)
{
  const struct object *program = &image->files->program;
  enum bfd_flavour flavour = bfd_get_flavour (program->bfd);
  image->modified = program->file.modified;
  image->container = container_of (flavour);
  image->machine = machine_of (program);
  image->big_endian = bfd_big_endian (program->bfd);
  image->leading_char = bfd_get_symbol_leading_char (program->bfd);
  image->types_symbols = flavour == bfd_target_elf_flavour
                         || flavour == bfd_target_coff_flavour
                         || flavour == bfd_target_ecoff_flavour
                         || flavour == bfd_target_xcoff_flavour
                         || flavour == bfd_target_som_flavour;
  int bits = bfd_get_arch_size (program->bfd);
  if (bits < 0)
    bits = (int)bfd_arch_bits_per_address (program->bfd);
  image->address_bytes = (unsigned)bits / 8;
  return bits == 32 || bits == 64
         || error_set (error,
                       "%s: has %d-bit addresses, but profiles have 32 or 64",
                       image->path, bits);
}

static bool
read_sections (struct image *image, struct error *error)
{
  struct object *program = &image->files->program;
  const asection *text = bfd_get_section_by_name (program->bfd, ".text");
  if (!text)
    text = bfd_get_section_by_name (program->bfd, "$CODE$");
  for (asection *section = program->bfd->sections; section;
       section = section->next)
    {
      uint64_t address = image_address (image, section->vma);
      if (section == text
          || ((section->flags & SEC_CODE) && section->size > 0))
        VECTOR_APPEND (
            &image->code,
            (struct section){
                address, min_u64 (section->size, UINT64_MAX - address),
                section->name, object_contents (program, section) });
    }
  if (image->code.count == 0)
    return error_set (
        error, "%s: has no code; name the program that was built with -pg",
        image->path);
  SORT_KEYED (&image->code);
  for (size_t i = 0; text && i < image->code.count; i++)
    if (image->code.items[i].name == text->name && text->size > 0)
      image->text = &image->code.items[i];

  image->base = image->code.items[0].address;
  if (image->container == CONTAINER_ELF)
    image->base = program->elf.base;
  else if (image->container == CONTAINER_COFF)
    image->base -= image->base % PE_BASE_ALIGNMENT;
  return true;
}

struct image *
image_open_bare (const char *path, const char *debug_path, struct error *error)
{
  struct image *image = XCNEW (struct image);
  image->path = path;
  image->files = XCNEW (struct image_files);
  bool ok = object_open (&image->files->program, path, error)
            && describe_target (image, error) && read_sections (image, error);
  if (ok && debug_path)
    ok = debug_file_open (image, debug_path, error);
  else if (ok)
    debug_file_find (image);
  if (ok)
    return image;
  image_close (image);
  return NULL;
}

struct image *
image_open (const char *path, const char *debug_path, struct error *error)
{
  struct image *image = image_open_bare (path, debug_path, error);
  if (image && image_read_symbols (image, error))
    return image;
  image_close (image);
  return NULL;
}

void
image_close (struct image *image)
{
  if (!image)
    return;
  object_close (&image->files->program);
  object_close (&image->files->debug);
  arena_free (&image->files->names);
  free (image->files->stubs);
  free (image->files);
  free (image->slots.items);
  free (image->own_slots.items);
  free (image->code.items);
  free (image->own.symbols.items);
  free (image->separate.symbols.items);
  free (image->dynamic.symbols.items);
  free (image);
}
