/* Name the stubs of the procedure linkage table.  */

#include "bfd-shim/object.h"

#include "lib/cursor.h"
#include "lib/id_map.h"

/* How BFD names the stub of an indirect function, before its address.  */
#define ANONYMOUS_STUB "*ABS*+0x"

#define THUMB_BX_PC 0x4778
#define THUMB_PREFIX_BYTES 4
#define X86_JUMP_THROUGH_SLOT 0x25ff
#define X86_JUMP_BYTES 6

/* A table whose stubs follow a header, in the order of their relocations.  */
struct layout
{
  enum machine machine;
  unsigned header_bytes, stub_bytes;
};

static const struct layout layouts[] = {
  { MACHINE_AARCH64, 32, 16 }, { MACHINE_AARCH64, 32, 24 },
  { MACHINE_AARCH64, 0, 16 },  { MACHINE_ARM, 20, 12 },
  { MACHINE_ARM, 20, 16 },     { MACHINE_MIPS, 32, 16 },
  { MACHINE_RISCV, 32, 16 },   { MACHINE_S390, 32, 32 },
};

/* What a stub jumps to, and the GOT slot that holds it.  */
struct import
{
  uint64_t slot;
  const char *name; /* Or NULL.  */
};

struct namer
{
  struct image *image;
  struct id_map resolvers; /* Addresses to indirect functions' symbols.  */
  const struct section *table;
  VECTOR (struct import) imports;
};

static const char *
indirect_function_at (const struct namer *namer, uint64_t address)
{
  uint32_t id = id_map_find (&namer->resolvers, address, 0);
  return id == NO_ID
             ? NULL
             : image_best_symbols (namer->image)->symbols.items[id].name;
}

static void
find_resolvers (struct namer *namer)
{
  const struct symbol_table *table = image_best_symbols (namer->image);
  /* Of the aliases, one without an underscore is what users call.  */
  for (int reserved = 0; reserved < 2; reserved++)
    for (size_t i = 0; i < table->symbols.count; i++)
      {
        const struct symbol *symbol = &table->symbols.items[i];
        if (symbol->nm_class == 'i' && (symbol->name[0] == '_') == reserved)
          id_map_intern (&namer->resolvers, symbol->address, 0, i);
      }
}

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
add_stub_for (struct image *image, uint64_t address, const char *target)
{
  if (target)
    add_stub (image, address,
              arena_format (&image->files->names, "%s@plt", target));
}

static void
add_bfd_stub (const struct namer *namer, const asymbol *stub)
{
  uint64_t address = image_address (namer->image, bfd_asymbol_value (stub));
  const char *target
      = starts_with (stub->name, ANONYMOUS_STUB) ? indirect_function_at (
            namer, strtoull (stub->name + strlen (ANONYMOUS_STUB), NULL, 16))
                                                 : NULL;
  if (target)
    add_stub_for (namer->image, address, target);
  else if (strstr (stub->name, "@plt"))
    add_stub (namer->image, address, stub->name);
}

static void
read_imports (struct namer *namer)
{
  struct object *program = &namer->image->files->program;
  asection *with_addends = bfd_get_section_by_name (program->bfd, ".rela.plt");
  struct bytes relocations = object_contents (
      program, with_addends
                   ? with_addends
                   : bfd_get_section_by_name (program->bfd, ".rel.plt"));
  struct elf_symbols symbols = elf_symbol_table (&program->elf, true);
  unsigned word = namer->image->address_bytes;
  for (struct cursor in = cursor_at (relocations, 0, namer->image->big_endian);
       !cursor_at_end (&in);)
    {
      uint64_t slot = cursor_uint (&in, word);
      uint64_t symbol = cursor_uint (&in, word) >> (word == 8 ? 32 : 8);
      uint64_t addend = cursor_uint (&in, with_addends ? word : 0);
      VECTOR_APPEND (
          &namer->imports,
          (struct import){ slot, symbol > 0
                                     ? elf_symbol_at (&symbols, symbol).name
                                     : indirect_function_at (namer, addend) });
    }
}

/* The stubs are kept only if they fill the table exactly.  */
static bool
add_laid_out_stubs (const struct namer *namer, const struct layout *layout)
{
  struct image *image = namer->image;
  size_t before = image->dynamic.symbols.count;
  uint64_t offset = layout->header_bytes;
  for (size_t i = 0; i < namer->imports.count; i++)
    {
      struct cursor in = cursor_at (namer->table->contents, offset, false);
      add_stub_for (image, namer->table->address + offset,
                    namer->imports.items[i].name);
      offset += layout->stub_bytes
                + (image->machine == MACHINE_ARM
                           && cursor_u16 (&in) == THUMB_BX_PC
                       ? THUMB_PREFIX_BYTES
                       : 0);
    }
  if (offset != namer->table->size)
    image->dynamic.symbols.count = before;
  return offset == namer->table->size;
}

/* A static x86-64 program has stubs for its indirect functions, of one size
   but in any order.  Each jumps through its slot.  */
static void
add_static_x86_stubs (const struct namer *namer)
{
  const struct section *table = namer->table;
  size_t size = table->contents.size / namer->imports.count;
  struct id_map slots = { 0 };
  for (size_t i = 0; i < namer->imports.count; i++)
    id_map_intern (&slots, namer->imports.items[i].slot, 0, i);
  for (size_t offset = 0; size > 0 && offset < table->contents.size; offset++)
    {
      struct cursor in = cursor_at (table->contents, offset, false);
      if (cursor_u16 (&in) != X86_JUMP_THROUGH_SLOT)
        continue;
      uint32_t import = id_map_find (&slots,
                                     table->address + offset + X86_JUMP_BYTES
                                         + (uint64_t)(int32_t)cursor_u32 (&in),
                                     0);
      if (import != NO_ID)
        add_stub_for (namer->image, table->address + offset / size * size,
                      namer->imports.items[import].name);
    }
  id_map_free (&slots);
}

/* For what BFD does not name: foreign targets, and static programs.  */
static void
add_own_stubs (struct namer *namer)
{
  const struct image *image = namer->image;
  for (size_t i = 0; i < image->code.count; i++)
    if (strcmp (image->code.items[i].name, ".plt") == 0
        || (!namer->table && strcmp (image->code.items[i].name, ".iplt") == 0))
      namer->table = &image->code.items[i];
  read_imports (namer);
  if (!namer->table || namer->imports.count == 0)
    return;
  if (image->machine == MACHINE_X86)
    add_static_x86_stubs (namer);
  for (size_t i = 0; i < ARRAY_SIZE (layouts); i++)
    if (layouts[i].machine == image->machine
        && add_laid_out_stubs (namer, &layouts[i]))
      return;
}

void
plt_add_stubs (struct image *image, asymbol **dynamic, long count)
{
  struct image_files *files = image->files;
  struct namer namer = { .image = image };
  find_resolvers (&namer);
  long made = count > 0 ? bfd_get_synthetic_symtab (
                  files->program.bfd, 0, NULL, count, dynamic, &files->stubs)
                        : 0;
  for (long i = 0; i < made; i++)
    add_bfd_stub (&namer, &files->stubs[i]);
  if (made <= 0)
    {
      files->stubs = NULL;
      add_own_stubs (&namer);
    }
  id_map_free (&namer.resolvers);
  free (namer.imports.items);
}
