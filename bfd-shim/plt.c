/* Name the stubs of the procedure linkage table.  */

#include "bfd-shim/object.h"

#include "bfd-shim/plt_code.h"
#include "lib/cursor.h"
#include "lib/id_map.h"

/* The relocation that fills a slot.  */
struct import
{
  uint64_t slot;
  uint64_t symbol;   /* Among the dynamic ones; or zero, and then...  */
  uint64_t resolver; /* ...the function that chooses the target.  */
  bool is_for_stub;
};

struct namer
{
  struct image *image;
  const struct symbol_table *symbols;
  struct elf_symbols dynamic;
  VECTOR (const asection *) gots; /* The sections that hold slots.  */
  VECTOR (struct import) imports;
  struct id_map slots;     /* Their addresses to imports.  */
  struct id_map resolvers; /* Addresses to symbols; empty until needed.  */
  struct id_map named;     /* The addresses of the stubs so far.  */
};

static bool
is_table (const struct section *section)
{
  static const char *const names[]
      = { ".plt",  ".plt.got", ".plt.sec",   ".plt.bnd",
          ".iplt", ".glink",   ".MIPS.stubs" };
  for (size_t i = 0; section && i < ARRAY_SIZE (names); i++)
    if (strcmp (section->name, names[i]) == 0)
      return true;
  return false;
}

/* The first name for an address stays.  */
static void
add_stub (struct namer *namer, uint64_t address, const char *name)
{
  struct symbol_table *table = &namer->image->dynamic;
  if (id_map_intern (&namer->named, address, 0, table->symbols.count)
      == table->symbols.count)
    VECTOR_APPEND (&table->symbols, (struct symbol){ .address = address,
                                                     .name = name,
                                                     .nm_class = 'T',
                                                     .is_function = true,
                                                     .is_stub = true,
                                                     .in_code = true });
}

/* TARGET ends at a version, or after LENGTH bytes.  */
static void
add_stub_for (struct namer *namer, uint64_t address, const char *target,
              size_t length)
{
  if (target && target[0])
    add_stub (namer, address,
              arena_format (&namer->image->files->names, "%.*s@plt",
                            (int)min_u64 (length, strcspn (target, "@")),
                            target));
}

/* PowerPC's stubs lie among the code, where only the linker's symbols tell
   them apart.  Return the target's name within NAME, or NULL.  */
static const char *
powerpc_stub_target (const char *name)
{
  static const char *const infixes[]
      = { ".plt_call.", ".plt_call32.", ".plt_pic32." };
  static const char *const prefixes[] = { "__plt_pcrel_", "__plt_" };
  for (size_t i = 0; i < ARRAY_SIZE (infixes); i++)
    if (strstr (name, infixes[i]))
      return strstr (name, infixes[i]) + strlen (infixes[i]);
  for (size_t i = 0; i < ARRAY_SIZE (prefixes); i++)
    if (starts_with (name, prefixes[i]))
      return name + strlen (prefixes[i]);
  return strstr (name, "$thunk") ? name : NULL;
}

/* mold labels a stub NAME$plt or NAME$pltgot.  lld moves the symbol of an
   indirect function to its stub, if the program takes its address.  */
static void
add_labelled_stubs (struct namer *namer)
{
  const struct image *image = namer->image;
  uint64_t low = UINT64_MAX, high = 0;
  for (size_t i = 0; i < image->code.count; i++)
    if (is_table (&image->code.items[i]))
      {
        low = min_u64 (low, image->code.items[i].address);
        high = image->code.items[i].address + image->code.items[i].size;
      }
  for (size_t i = 0; i < namer->symbols->symbols.count; i++)
    {
      const struct symbol *symbol = &namer->symbols->symbols.items[i];
      const char *target = image->machine == MACHINE_POWERPC && symbol->in_code
                               ? powerpc_stub_target (symbol->name)
                               : NULL;
      if (!target && symbol->address >= low && symbol->address < high
          && is_table (image_section_at (image, symbol->address))
          && (strstr (symbol->name, "$plt")
              || (symbol->is_function && !symbol->is_local)))
        target = symbol->name;
      const char *suffix = target ? strrchr (target, '$') : NULL;
      bool has_suffix = suffix
                        && (starts_with (suffix, "$plt")
                            || strcmp (suffix, "$thunk") == 0);
      add_stub_for (namer, symbol->address, target,
                    has_suffix ? (size_t)(suffix - target) : SIZE_MAX);
    }
}

/* Lower is better.  Of the aliases of an indirect function, users call one
   that has no underscore; and a weak one is the older, as index is.  */
static unsigned
resolver_rank (const struct symbol *symbol)
{
  return 4U * (symbol->nm_class != 'i') + 2U * (symbol->name[0] == '_')
         + symbol->is_weak;
}

static const char *
resolver_name (struct namer *namer, uint64_t address)
{
  const struct symbol *symbols = namer->symbols->symbols.items;
  size_t count
      = namer->resolvers.count == 0 ? namer->symbols->symbols.count : 0;
  for (unsigned rank = 0; rank < 8; rank++)
    for (size_t i = 0; i < count; i++)
      if ((symbols[i].is_function || symbols[i].nm_class == 'i')
          && resolver_rank (&symbols[i]) == rank)
        id_map_intern (&namer->resolvers, symbols[i].address & ~UINT64_C (1),
                       0, i);
  uint32_t id = id_map_find (&namer->resolvers, address & ~UINT64_C (1), 0);
  return id != NO_ID ? symbols[id].name
                     : arena_format (&namer->image->files->names,
                                     "*ABS*+0x%" PRIx64, address);
}

static const asection *
got_at (const struct namer *namer, uint64_t slot)
{
  for (size_t i = 0; i < namer->gots.count; i++)
    if (slot - image_address (namer->image, namer->gots.items[i]->vma)
        < namer->gots.items[i]->size)
      return namer->gots.items[i];
  return NULL;
}

/* Without an addend, a relocation takes what its slot holds.  */
static void
read_relocations (struct namer *namer, asection *section)
{
  const struct image *image = namer->image;
  struct object *program = &image->files->program;
  unsigned word = image->address_bytes;
  bool has_addends = starts_with (section->name, ".rela");
  bool is_for_stubs = strstr (section->name, ".plt") != NULL;
  bool is_split_info = image->machine == MACHINE_MIPS && !image->big_endian;
  struct cursor in
      = cursor_at (object_contents (program, section), 0, image->big_endian);
  while (!cursor_at_end (&in))
    {
      struct import import
          = { .slot = cursor_uint (&in, word), .is_for_stub = is_for_stubs };
      uint64_t info = cursor_uint (&in, word);
      import.symbol = word == 4       ? info >> 8
                      : is_split_info ? (uint32_t)info
                                      : info >> 32;
      import.resolver = cursor_uint (&in, has_addends ? word : 0);
      const asection *got = got_at (namer, import.slot);
      if (!got || in.failed)
        continue;
      if (!has_addends && import.symbol == 0)
        {
          struct cursor slot
              = cursor_at (program->file.bytes,
                           (uint64_t)got->filepos + import.slot
                               - image_address (image, got->vma),
                           image->big_endian);
          import.resolver = cursor_uint (&slot, word);
        }
      id_map_intern (&namer->slots, import.slot, 0, namer->imports.count);
      VECTOR_APPEND (&namer->imports, import);
    }
}

static void
read_imports (struct namer *namer)
{
  static const char *const gots[] = { ".got.plt", ".got", ".igot.plt" };
  static const char *const relocations[]
      = { ".rela.plt", ".rela.iplt", ".rela.dyn",
          ".rel.plt",  ".rel.iplt",  ".rel.dyn" };
  bfd *program = namer->image->files->program.bfd;
  for (size_t i = 0; i < ARRAY_SIZE (gots); i++)
    if (bfd_get_section_by_name (program, gots[i]))
      VECTOR_APPEND (&namer->gots, bfd_get_section_by_name (program, gots[i]));
  for (size_t i = 0; i < ARRAY_SIZE (relocations); i++)
    if (bfd_get_section_by_name (program, relocations[i]))
      read_relocations (namer,
                        bfd_get_section_by_name (program, relocations[i]));
}

static void
name_slots (const struct namer *namer)
{
  for (size_t i = 0; i < namer->imports.count; i++)
    {
      const struct import *import = &namer->imports.items[i];
      const char *name = elf_symbol_at (&namer->dynamic, import->symbol).name;
      if (name && name[0])
        VECTOR_APPEND (
            &namer->image->slots,
            (struct import_slot){ import->slot, name, import->is_for_stub });
      else if (import->symbol == 0)
        VECTOR_APPEND (&namer->image->own_slots,
                       (struct own_slot){ import->slot, import->resolver });
    }
}

static uint32_t
import_of (const struct namer *namer, struct stub_code stub, uint64_t got)
{
  return id_map_find (
      &namer->slots,
      image_address (namer->image,
                     stub.key + (stub.kind == KEY_GOT_OFFSET ? got : 0)),
      0);
}

/* Linkers differ in which section 32-bit x86 code counts from.  Take the one
   that explains the most stubs.  */
static uint64_t
find_got (const struct namer *namer, const stub_code_vector *stubs)
{
  uint64_t best = 0;
  size_t most = 0;
  for (size_t i = 0; i < namer->gots.count; i++)
    {
      size_t explained = 0;
      for (size_t j = 0; j < stubs->count; j++)
        explained
            += stubs->items[j].kind == KEY_GOT_OFFSET
               && import_of (namer, stubs->items[j], namer->gots.items[i]->vma)
                      != NO_ID;
      if (explained > most)
        best = namer->gots.items[i]->vma;
      most = max_u64 (most, explained);
    }
  return best;
}

static const char *
target_of (struct namer *namer, struct stub_code stub, uint64_t got)
{
  if (stub.kind == KEY_SYMBOL)
    return elf_symbol_at (&namer->dynamic, stub.key).name;
  uint32_t id = import_of (namer, stub, got);
  if (id == NO_ID)
    return NULL;
  const struct import *import = &namer->imports.items[id];
  return import->symbol > 0
             ? elf_symbol_at (&namer->dynamic, import->symbol).name
             : resolver_name (namer, import->resolver);
}

/* Return false if the machine's stubs cannot be read.  */
static bool
add_decoded_stubs (struct namer *namer)
{
  const struct image *image = namer->image;
  stub_code_vector stubs = { 0 };
  for (size_t i = 0; i < image->code.count; i++)
    if (is_table (&image->code.items[i])
        && !plt_code_read (image, &image->code.items[i], &stubs))
      return false;
  if (stubs.count > 0 || namer->dynamic.count > 0)
    read_imports (namer);
  uint64_t got = find_got (namer, &stubs);
  for (size_t i = 0; i < stubs.count; i++)
    add_stub_for (namer, stubs.items[i].address,
                  target_of (namer, stubs.items[i], got), SIZE_MAX);
  free (stubs.items);
  return true;
}

static void
add_bfd_stubs (struct namer *namer, asymbol **dynamic, long count)
{
  struct image_files *files = namer->image->files;
  long made = count > 0 ? bfd_get_synthetic_symtab (
                  files->program.bfd, 0, NULL, count, dynamic, &files->stubs)
                        : 0;
  if (made <= 0)
    files->stubs = NULL;
  for (long i = 0; i < made; i++)
    if (strstr (files->stubs[i].name, "@plt"))
      add_stub (
          namer,
          image_address (namer->image, bfd_asymbol_value (&files->stubs[i])),
          files->stubs[i].name);
}

void
plt_add_stubs (struct image *image, asymbol **dynamic, long count)
{
  /* A stripped file's exports are copied, as the stubs join their table.  */
  struct symbol_table exports = { 0 };
  VECTOR_EXTEND (&exports.symbols, image->dynamic.symbols.items,
                 image->dynamic.symbols.count);
  struct namer namer
      = { .image = image,
          .symbols
          = exports.symbols.count > 0 ? &exports : image_best_symbols (image),
          .dynamic = elf_symbol_table (&image->files->program.elf, true) };
  add_labelled_stubs (&namer);
  if (!add_decoded_stubs (&namer))
    add_bfd_stubs (&namer, dynamic, count);
  name_slots (&namer);
  /* What is left of a table calls the dynamic linker.  */
  for (size_t i = 0; i < image->code.count; i++)
    if (is_table (&image->code.items[i]))
      add_stub (&namer, image->code.items[i].address,
                image->code.items[i].name);
  free (exports.symbols.items);
  free ((void *)namer.gots.items);
  free (namer.imports.items);
  id_map_free (&namer.slots);
  id_map_free (&namer.resolvers);
  id_map_free (&namer.named);
}
