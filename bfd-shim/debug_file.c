/* Find and verify a program's separate debug file.  */

#include "bfd-shim/debug_file.h"

#include "bfd-shim/debug_paths.h"
#include "lib/cursor.h"

#include <libdeflate.h>

#define CHECKED_BYTES_AT_ONCE ((size_t)16 << 20)

/* A debug file keeps the place and size of each section, and an unstripped
   program its contents too.  */
static bool
has_same_code (const struct image *image, struct object *debug)
{
  if (!image->text || image->container != CONTAINER_ELF)
    return true;
  asection *text = bfd_get_section_by_name (debug->bfd, image->text->name);
  struct bytes code = object_contents (debug, text);
  return text && image_address (image, text->vma) == image->text->address
         && text->size == image->text->size
         && (code.size == 0 || image->text->contents.size == 0
             || bytes_equal (code, image->text->contents));
}

static bool
have_build_ids (struct image_files *files)
{
  return object_build_id (&files->program).size > 0
         && object_build_id (&files->debug).size > 0;
}

static bool
is_of_same_build (const struct image *image)
{
  struct image_files *files = image->files;
  return have_build_ids (files)
             ? bytes_equal (object_build_id (&files->program),
                            object_build_id (&files->debug))
             : has_same_code (image, &files->debug);
}

bool
debug_file_open (struct image *image, const char *path, struct error *error)
{
  struct image_files *files = image->files;
  if (!object_open (&files->debug, path, error))
    return false;
  return is_of_same_build (image)
         || error_set (error, "%s: belongs to another build than %s: their %s",
                       path, image->path,
                       have_build_ids (files) ? "build-ids differ"
                                              : "code differs");
}

static bool
find_by_build_id (struct image_files *files)
{
  struct bytes id = object_build_id (&files->program);
  struct debug_paths paths = { 0 };
  debug_paths_add_build_id (&paths, id);
  for (size_t i = 0; i < paths.list.count && !files->debug.bfd; i++)
    if (object_try_open (&files->debug, paths.list.items[i])
        && !bytes_equal (id, object_build_id (&files->debug)))
      object_close (&files->debug);
  debug_paths_free (&paths);
  return files->debug.bfd != NULL;
}

/* Most of a debug file is never read again, so it is not kept in memory.  */
static uint32_t
checksum_of (const struct file *file)
{
  uint32_t checksum = 0;
  for (size_t at = 0; at < file->bytes.size; at += CHECKED_BYTES_AT_ONCE)
    {
      struct bytes part
          = { file->bytes.data + at,
              min_u64 (CHECKED_BYTES_AT_ONCE, file->bytes.size - at) };
      checksum = libdeflate_crc32 (checksum, part.data, part.size);
      if (file->is_mapped)
        release_mapped_bytes (part);
    }
  return checksum;
}

/* The link is a name, padded to four bytes, and the file's CRC.  */
static bool
find_by_link (struct image *image)
{
  struct image_files *files = image->files;
  struct cursor link
      = cursor_at (object_named_contents (&files->program, ".gnu_debuglink"),
                   0, image->big_endian);
  const char *name = cursor_string (&link);
  cursor_skip (&link, -(strlen (name) + 1) & 3);
  uint32_t checksum = cursor_u32 (&link);
  if (!name[0])
    return false;
  struct debug_paths paths = { 0 };
  debug_paths_add_linked (&paths, files->program.path, name);
  for (size_t i = 0; i < paths.list.count && !files->debug.bfd; i++)
    if (object_try_open (&files->debug, paths.list.items[i])
        && checksum_of (&files->debug.file) != checksum)
      object_close (&files->debug);
  debug_paths_free (&paths);
  if (!files->debug.bfd)
    image->missing_debug_file = name;
  return files->debug.bfd != NULL;
}

/* Fedora's programs hold an ELF file with the symbols that they do not
   export, compressed by xz.  */
static void
open_embedded_symbols (struct image *image)
{
  struct image_files *files = image->files;
  struct object *program = &files->program;
  if (elf_symbol_table (&program->elf, false).count > 0)
    return;
  struct bytes plain = unpack_xz (
      object_named_contents (program, ".gnu_debugdata"), &files->names);
  if (plain.size == 0
      || !object_open_bytes (&files->debug, program->path, plain))
    return;
  image->has_embedded_symbols = is_of_same_build (image);
  if (image->has_embedded_symbols)
    return;
  object_close (&files->debug);
  if (!image->missing_debug_file)
    image->missing_debug_file = "in .gnu_debugdata";
}

void
debug_file_find (struct image *image)
{
  struct image_files *files = image->files;
  if (!object_debug_section (&files->program, "info")
      && !find_by_build_id (files) && !find_by_link (image))
    open_embedded_symbols (image);
}
