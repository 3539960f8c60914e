/* Name the stubs of the procedure linkage table.  */

#include "bfd-shim/object.h"

#include "lib/cursor.h"

/* A table whose stubs follow a header, in the order of their relocations.  */
struct layout
{
  enum machine machine;
  unsigned header_bytes, stub_bytes;
};

static const struct layout layouts[] = {
  { MACHINE_AARCH64, 32, 16 }, { MACHINE_AARCH64, 32, 24 },
  { MACHINE_ARM, 20, 12 },     { MACHINE_MIPS, 32, 16 },
  { MACHINE_RISCV, 32, 16 },   { MACHINE_S390, 32, 32 },
};

static void
add_stub (struct image *image, uint64_t address, const char *name)
{
  VECTOR_APPEND (&image->dynamic.symbols, (struct symbol){ .address = address,
                                                           .name = name,
                                                           .nm_class = 'T',
                                                           .is_function = true,
                                                           .is_stub = true,
                                                           .in_code = true });
}

static void
add_laid_out_stubs (struct image *image, const struct layout *layout)
{
  struct object *program = &image->files->program;
  const asection *table = bfd_get_section_by_name (program->bfd, ".plt");
  asection *with_addends = bfd_get_section_by_name (program->bfd, ".rela.plt");
  struct bytes relocations = object_contents (
      program, with_addends
                   ? with_addends
                   : bfd_get_section_by_name (program->bfd, ".rel.plt"));
  unsigned word = image->address_bytes, size = (with_addends ? 3 : 2) * word;
  size_t count = relocations.size / size;
  if (!table
      || table->size != layout->header_bytes + count * layout->stub_bytes)
    return;

  struct elf_symbols symbols = elf_symbol_table (&program->elf, true);
  for (size_t i = 0; i < count; i++)
    {
      struct cursor in
          = cursor_at (relocations, i * size + word, image->big_endian);
      uint64_t index = cursor_uint (&in, word) >> (word == 8 ? 32 : 8);
      const char *name = elf_symbol_at (&symbols, index).name;
      if (name && name[0])
        add_stub (image,
                  image_address (image, table->vma + layout->header_bytes
                                            + i * layout->stub_bytes),
                  arena_format (&image->files->names, "%s@plt", name));
    }
}

void
plt_add_stubs (struct image *image, asymbol **dynamic, long count)
{
  struct image_files *files = image->files;
  long made = bfd_get_synthetic_symtab (files->program.bfd, 0, NULL, count,
                                        dynamic, &files->stubs);
  for (long i = 0; i < made; i++)
    if (strstr (files->stubs[i].name, "@plt"))
      add_stub (image,
                image_address (image, bfd_asymbol_value (&files->stubs[i])),
                files->stubs[i].name);
  if (made > 0)
    return;
  files->stubs = NULL;
  for (size_t i = 0; i < ARRAY_SIZE (layouts); i++)
    if (layouts[i].machine == image->machine)
      add_laid_out_stubs (image, &layouts[i]);
}
