/* Turn BFD's symbols into ours, and do for a target that BFD reads as
   generic ELF what its own back end would have done.  */

#include "bfd-shim/object.h"

#include "bfd-shim/coff.h"
#include "lib/cursor.h"
#include "lib/id_map.h"
#include "lib/sort.h"

#define MANY_SYMBOLS 16384

struct reader
{
  struct image *image;
  struct elf_symbols raw; /* Empty unless it matches BFD's table.  */
  struct coff_names coff; /* Likewise.  */
  bool copies_names;      /* BFD's own will not last.  */
  const asection *text;
  const asection *descriptors; /* PowerPC ELFv1's .opd, or NULL.  */
};

static void
note_landmark (struct image *image, const asymbol *symbol)
{
  const char *name = symbol->name + strspn (symbol->name, "_");
  if (name[0] == 'e' && strcmp (name, "etext") == 0
      && !bfd_is_und_section (symbol->section))
    image->etext = image_address (image, bfd_asymbol_value (symbol));
  else if (name[0] == 'e'
           && (strcmp (name, "executable_start") == 0
               || strcmp (name, "eprol") == 0)
           && !bfd_is_und_section (symbol->section))
    {
      image->sampled_start = image_address (image, bfd_asymbol_value (symbol));
      image->has_sampled_start = true;
    }
  else if (name[0] == 'g' && strcmp (name, "gmon_start__") == 0
           && !bfd_is_und_section (symbol->section))
    image->has_gmon_start = true;
  else if (image->container == CONTAINER_COFF && starts_with (name, "imp_"))
    VECTOR_APPEND (
        &image->slots,
        (struct import_slot){
            image_address (image, bfd_asymbol_value (symbol)),
            arena_format (&image->files->names, "%s", name + strlen ("imp_")),
            false });
}

static struct symbol
convert (const struct reader *reader, asymbol *symbol, size_t index)
{
  const struct image *image = reader->image;
  flagword flags = symbol->flags;
  struct symbol result = {
    .address = image_address (image, bfd_asymbol_value (symbol)),
    .name = symbol->name,
    .nm_class = (char)bfd_decode_symclass (symbol),
    .is_local = (flags & BSF_LOCAL) != 0,
    .is_weak = (flags & BSF_WEAK) != 0,
    .is_function = (flags & BSF_FUNCTION) != 0,
    .is_data = (flags & (BSF_OBJECT | BSF_THREAD_LOCAL)) != 0,
    .in_code = (symbol->section->flags & SEC_CODE) != 0,
    .in_text = symbol->section == reader->text,
  };
  if (reader->raw.count == 0)
    {
      if (index < reader->coff.names.count && reader->coff.names.items[index])
        result.name = reader->coff.names.items[index];
      else if (reader->copies_names)
        result.name = arena_format (&image->files->names, "%s", symbol->name);
      return result;
    }

  struct elf_symbol raw = elf_symbol_at (&reader->raw, index + 1);
  result.name = raw.name ? raw.name : "";
  result.size = raw.size;
  result.is_hidden = raw.is_hidden;
  result.local_entry = raw.local_entry;
  /* The low bit of a function's value selects Thumb or compressed MIPS.  */
  if (result.is_function && (raw.value & 1)
      && (image->machine == MACHINE_ARM || image->machine == MACHINE_MIPS))
    {
      result.address &= ~(uint64_t)1;
      result.is_thumb = image->machine == MACHINE_ARM;
    }
  return result;
}

static uint64_t
descriptor_preference (const void *context, uint32_t id)
{
  const struct symbol *symbol = (const struct symbol *)context + id;
  return 4U * (symbol->is_local || symbol->is_weak) + 2U * !symbol->is_function
         + symbol->is_weak;
}

static uint64_t
descriptor_address (const void *context, uint32_t id)
{
  return ((const struct symbol *)context)[id].address;
}

/* Under PowerPC ELFv1, NAME labels a descriptor that points to the code.
   Add ".NAME" at each entry point that has no symbol.  */
static void
add_entry_points (const struct reader *reader,
                  const struct symbol_table *descriptors,
                  struct symbol_table *table)
{
  struct image *image = reader->image;
  struct object *program = &image->files->program;
  asection *section = bfd_get_section_by_name (program->bfd, ".opd");
  struct bytes contents = object_contents (program, section);
  if (contents.size == 0)
    return;

  struct id_map taken = { 0 };
  for (size_t i = 0; i < table->symbols.count; i++)
    id_map_intern (&taken, table->symbols.items[i].address, 0, 0);
  size_t count = descriptors->symbols.count;
  uint32_t *order = ids_in_order (count);
  sort_ids_by_key (order, count, descriptor_preference,
                   descriptors->symbols.items);
  sort_ids_by_key (order, count, descriptor_address,
                   descriptors->symbols.items);

  for (size_t i = 0; i < count; i++)
    {
      struct symbol entry = descriptors->symbols.items[order[i]];
      struct cursor in = cursor_at (contents, entry.address - section->vma,
                                    image->big_endian);
      entry.address = cursor_uint (&in, 8);
      const struct section *code = image_section_at (image, entry.address);
      if (in.failed || !code
          || id_map_intern (&taken, entry.address, 0, i + 1) != i + 1)
        continue;
      entry.name = arena_format (&image->files->names, ".%s", entry.name);
      entry.nm_class = entry.is_weak ? 'W' : entry.is_local ? 't' : 'T';
      entry.in_code = entry.has_descriptor = true;
      entry.in_text = code == image->text;
      VECTOR_APPEND (&table->symbols, entry);
    }
  free (order);
  id_map_free (&taken);
}

static void
convert_all (struct image *image, const struct object *object, bfd *source,
             asymbol **symbols, size_t count, bool dynamic,
             struct symbol_table *table)
{
  struct reader reader = { .image = image,
                           .copies_names = source != object->bfd,
                           .raw = elf_symbol_table (&object->elf, dynamic) };
  if (reader.raw.count != count + 1)
    reader.raw = (struct elf_symbols){ 0 };
  if (image->text)
    reader.text = bfd_get_section_by_name (source, image->text->name);
  if (image->machine == MACHINE_POWERPC && image->address_bytes == 8)
    reader.descriptors = bfd_get_section_by_name (source, ".opd");
  if (image->container == CONTAINER_COFF)
    reader.coff = coff_names_read (object->file.bytes, count);
  table->strings = image->container == CONTAINER_COFF ? reader.coff.strings
                                                      : reader.raw.strings;

  struct symbol_table descriptors = { 0 };
  VECTOR_RESERVE (&table->symbols, count);
  for (size_t i = 0; i < count; i++)
    {
      asymbol *symbol = symbols[i];
      if (!symbol->section || !symbol->name
          || (symbol->flags & (BSF_DEBUGGING | BSF_SECTION_SYM | BSF_FILE)))
        continue;
      note_landmark (image, symbol);
      if (symbol->section == reader.descriptors)
        VECTOR_APPEND (&descriptors.symbols, convert (&reader, symbol, i));
      if ((symbol->section->flags & SEC_CODE)
          || ((symbol->flags & BSF_WEAK)
              && !bfd_is_und_section (symbol->section)))
        VECTOR_APPEND (&table->symbols, convert (&reader, symbol, i));
    }
  if (descriptors.symbols.count > 0)
    add_entry_points (&reader, &descriptors, table);
  free (descriptors.symbols.items);
  free ((void *)reader.coff.names.items);
}

/* BFD holds a hundred bytes for each symbol until its file is closed.  ELF's
   names are used where they are mapped, so a large table is read through a
   second handle that is closed at once.  */
static bool
read_table (struct image *image, struct object *object,
            struct symbol_table *table, struct error *error)
{
  struct object second = { 0 }, *source = object;
  if (elf_symbol_table (&object->elf, false).count > MANY_SYMBOLS
      && !object->borrowed)
    {
      if (!object_open (&second, object->path, error))
        return false;
      source = &second;
    }
  bool ok = object_read_symbols (source, error);
  if (ok)
    convert_all (image, object, source->bfd, source->symbols,
                 source->symbol_count, false, table);
  object_close (&second);
  return ok;
}

/* These only add to what is known, so a failure is no error.  */
static void
read_dynamic_table (struct image *image)
{
  struct object *program = &image->files->program;
  long size = image->container == CONTAINER_ELF
                  ? bfd_get_dynamic_symtab_upper_bound (program->bfd)
                  : 0;
  asymbol **symbols
      = xcalloc ((size > 0 ? (size_t)size : 0) + sizeof (asymbol *), 1);
  long count
      = size > 0 ? bfd_canonicalize_dynamic_symtab (program->bfd, symbols) : 0;
  if (count > 0 && image->has_embedded_symbols)
    {
      convert_all (image, program, program->bfd, symbols, (size_t)count, true,
                   &image->separate);
      image->separate.strings = (struct bytes){ 0 };
    }
  else if (count > 0 && image_best_symbols (image)->symbols.count == 0)
    convert_all (image, program, program->bfd, symbols, (size_t)count, true,
                 &image->dynamic);
  if (image->container == CONTAINER_ELF)
    plt_add_stubs (image, symbols, count);
  free (symbols);
}

bool
image_read_symbols (struct image *image, struct error *error)
{
  struct image_files *files = image->files;
  if (files->has_symbols)
    return true;
  image->entry
      = image_address (image, bfd_get_start_address (files->program.bfd));
  if (!read_table (image, &files->program, &image->own, error)
      || (files->debug.bfd
          && !read_table (image, &files->debug, &image->separate, error)))
    return false;
  read_dynamic_table (image);
  files->has_symbols = true;
  return true;
}
