/* Open a file through BFD, and hand out its sections.  */

#include "bfd-shim/object.h"

#include "lib/cursor.h"

#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#define SNIFFED_BYTES 512
#define LONGEST_SECTION_NAME 32

/* Older C libraries lack ELFCOMPRESS_ZSTD.  */
#define COMPRESSED_BY_ZSTD 2

/* BFD's complaints are restated in our own messages.  */
static void
ignore_message (const char *format, va_list arguments)
{
  (void)format;
  (void)arguments;
}

static bool
is_profile (struct bytes bytes)
{
  return bytes_start_with (bytes, "gmon");
}

static const char *
why_not_a_program (struct bytes bytes)
{
  if (bytes.size == 0)
    return "is empty, not a program";
  if (is_profile (bytes))
    return "is a profile, not a program; the arguments look swapped: name the "
           "program first";
  if (bytes_start_with (bytes, "#!"))
    return memmem (bytes.data, min_u64 (bytes.size, SNIFFED_BYTES), "libtool",
                   strlen ("libtool"))
               ? "is a libtool wrapper script; name the real program, which "
                 "is usually under .libs/"
               : "is a script, not a program; name the executable that it "
                 "runs, as built with -pg (for a libtool wrapper, look under "
                 ".libs/)";
  if (bytes_start_with (bytes, ELFMAG))
    return "is a truncated or damaged ELF file, or not an executable; rebuild "
           "it or copy it again";
  return "is not in an executable format that this libbfd reads; name the "
         "program that was built with -pg";
}

/* BFD reopens the file by name, so a pipe will not do.  */
static bool
map_program (struct file *file, const char *path, struct error *error)
{
  struct stat status;
  if (stat (path, &status) != 0)
    return error_set (error, "%s: cannot open the program: %s", path,
                      strerror (errno));
  if (!S_ISREG (status.st_mode))
    return error_set (
        error, "%s: is %s; name the program that was built with -pg", path,
        S_ISDIR (status.st_mode) ? "a directory" : "not a regular file");
  return file_open (file, path, error);
}

/* Return false unless the file that BFD has opened is a program.  */
static bool
recognize (struct object *object)
{
  if (!object->bfd)
    return false;
  object->bfd->flags |= BFD_DECOMPRESS;
  if (!bfd_check_format (object->bfd, bfd_object))
    return false;
  if (bfd_get_flavour (object->bfd) == bfd_target_elf_flavour)
    elf_open (&object->elf, object->file.bytes);
  return true;
}

bool
object_open (struct object *object, const char *path, struct error *error)
{
  *object = (struct object){ 0 };
  if (!map_program (&object->file, path, error))
    return false;
  bfd_init ();
  bfd_set_error_handler (ignore_message);
  object->path = xstrdup (path);
  object->bfd = bfd_openr (object->path, NULL);
  if (!recognize (object))
    {
      error_set (error, "%s: %s", path,
                 bfd_get_error () == bfd_error_no_memory
                     ? strerror (ENOMEM)
                     : why_not_a_program (object->file.bytes));
      if (is_profile (object->file.bytes))
        error->code = ERROR_IS_PROFILE;
      object_close (object);
      return false;
    }
  return true;
}

static void *
open_borrowed (bfd *file, void *bytes)
{
  (void)file;
  return bytes;
}

static file_ptr
read_borrowed (bfd *file, void *bytes, void *buffer, file_ptr size,
               file_ptr offset)
{
  struct cursor in
      = cursor_at (*(struct bytes *)bytes, (uint64_t)offset, false);
  size_t count = min_u64 ((uint64_t)size, cursor_left (&in));
  if (count > 0)
    memcpy (buffer, in.next, count);
  (void)file;
  return (file_ptr)count;
}

static int
measure_borrowed (bfd *file, void *bytes, struct stat *status)
{
  *status = (struct stat){ .st_size = (off_t)((struct bytes *)bytes)->size };
  (void)file;
  return 0;
}

bool
object_open_bytes (struct object *object, const char *path, struct bytes bytes)
{
  *object = (struct object){ .path = xstrdup (path),
                             .file.bytes = bytes,
                             .borrowed
                             = xmemdup (&bytes, sizeof bytes, sizeof bytes) };
  object->bfd
      = bfd_openr_iovec (object->path, NULL, open_borrowed, object->borrowed,
                         read_borrowed, NULL, measure_borrowed);
  if (recognize (object))
    return true;
  object_close (object);
  return false;
}

bool
object_try_open (struct object *object, const char *path)
{
  struct error ignored = { 0 };
  bool opened = object_open (object, path, &ignored);
  error_free (&ignored);
  return opened;
}

void
object_close (struct object *object)
{
  if (object->bfd)
    bfd_close (object->bfd);
  for (size_t i = 0; i < object->buffers.count; i++)
    free (object->buffers.items[i]);
  free (object->buffers.items);
  for (size_t i = 0; i < object->unpacked.count; i++)
    packed_free (&object->unpacked.items[i]);
  free (object->unpacked.items);
  free (object->symbols);
  free (object->path);
  if (!object->borrowed)
    file_close (&object->file);
  free (object->borrowed);
  *object = (struct object){ 0 };
}

bool
object_read_symbols (struct object *object, struct error *error)
{
  long count = bfd_get_symtab_upper_bound (object->bfd);
  if (count >= 0)
    {
      object->symbols = xcalloc ((size_t)count + sizeof (asymbol *), 1);
      count = bfd_canonicalize_symtab (object->bfd, object->symbols);
    }
  if (count < 0)
    return error_set (error, "%s: cannot read the symbol table: %s",
                      object->path, bfd_errmsg (bfd_get_error ()));
  object->symbol_count = (size_t)count;
  return true;
}

bool
object_is_relocatable (const struct object *object)
{
  return (object->bfd->flags & (HAS_RELOC | EXEC_P | DYNAMIC)) == HAS_RELOC;
}

static bool
needs_relocation (const struct object *object, const asection *section)
{
  return object_is_relocatable (object) && (section->flags & SEC_RELOC);
}

/* Most sections can be used where they are mapped, which spares copying
   hundreds of megabytes.  The cursor fails for the others.  */
static struct cursor
stored_bytes (const struct object *object, const asection *section)
{
  enum bfd_flavour flavour = bfd_get_flavour (object->bfd);
  struct cursor in = cursor_at (object->file.bytes, (uint64_t)section->filepos,
                                bfd_big_endian (object->bfd));
  if ((flavour != bfd_target_elf_flavour && flavour != bfd_target_coff_flavour)
      || (section->flags & SEC_IN_MEMORY)
      || needs_relocation (object, section))
    cursor_fail (&in);
  return cursor_take (&in, section->compress_status == COMPRESS_SECTION_NONE
                               ? section->size
                               : section->compressed_size);
}

/* Read GNU's old header, or ELF's.  BFD has taken the size from it.  */
static enum packing
read_packing (const struct object *object, struct cursor *in)
{
  if (bytes_start_with ((struct bytes){ in->next, cursor_left (in) }, "ZLIB"))
    {
      cursor_skip (in, strlen ("ZLIB") + sizeof (uint64_t));
      return PACKING_ZLIB;
    }
  struct cursor header
      = cursor_take (in, object->elf.word_bytes == 8 ? sizeof (Elf64_Chdr)
                                                     : sizeof (Elf32_Chdr));
  return cursor_u32 (&header) == COMPRESSED_BY_ZSTD ? PACKING_ZSTD
                                                    : PACKING_ZLIB;
}

static struct bytes
copy_contents (struct object *object, asection *section)
{
  bfd_byte *copy = NULL;
  if (needs_relocation (object, section))
    copy = bfd_simple_get_relocated_section_contents (object->bfd, section,
                                                      NULL, object->symbols);
  else if (!bfd_malloc_and_get_section (object->bfd, section, &copy))
    copy = NULL;
  if (!copy)
    return (struct bytes){ 0 };
  VECTOR_APPEND (&object->buffers, copy);
  return (struct bytes){ copy, section->size };
}

struct packed
object_packed (struct object *object, asection *section)
{
  struct packed packed = { 0 };
  if (!section || !(section->flags & SEC_HAS_CONTENTS) || section->size == 0)
    return packed;
  struct cursor in = stored_bytes (object, section);
  if (in.failed)
    return (struct packed){ .bytes = copy_contents (object, section) };
  if (section->compress_status != COMPRESS_SECTION_NONE)
    packed.packing = read_packing (object, &in);
  packed.bytes = (struct bytes){ in.next, cursor_left (&in) };
  packed.plain_size = section->size;
  packed.is_mapped = object->file.is_mapped;
  return packed;
}

struct bytes
object_contents (struct object *object, asection *section)
{
  struct packed packed = object_packed (object, section);
  if (packed.packing == PACKING_NONE)
    return packed.bytes;
  VECTOR_APPEND (&object->unpacked, packed);
  return packed_contents (&VECTOR_LAST (&object->unpacked));
}

struct bytes
object_named_contents (struct object *object, const char *name)
{
  return object_contents (object, bfd_get_section_by_name (object->bfd, name));
}

struct bytes
object_build_id (const struct object *object)
{
  const struct bfd_build_id *id = object->bfd->build_id;
  return id ? (struct bytes){ id->data, id->size } : (struct bytes){ 0 };
}

asection *
object_debug_section (const struct object *object, const char *name)
{
  static const char *const prefixes[] = { ".debug_", ".zdebug_" };
  for (size_t i = 0; i < ARRAY_SIZE (prefixes); i++)
    {
      char full[LONGEST_SECTION_NAME];
      snprintf (full, sizeof full, "%s%s", prefixes[i], name);
      asection *section = bfd_get_section_by_name (object->bfd, full);
      if (section && (section->flags & SEC_HAS_CONTENTS))
        return section;
    }
  return NULL;
}
