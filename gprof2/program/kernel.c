/* The places of vmlinux and kallsyms, and the proof that one fits.  */

#include "gprof2/program/kernel.h"

#include "lib/cursor.h"
#include "lib/text.h"

#include <elf.h>

#define LIVE_SYMBOLS "/proc/kallsyms"
#define LIVE_NOTES "/sys/kernel/notes"

struct module *
kernel_find_image (const struct search *search)
{
  static const struct
  {
    const char *before, *after;
  } places[] = { { "/usr/lib/debug/boot/vmlinux-", "" },
                 { "/usr/lib/debug/lib/modules/", "/vmlinux" },
                 { "/lib/modules/", "/build/vmlinux" },
                 { "/boot/vmlinux-", "" } };
  const struct build_id *id = &search->file->build_id;
  const char *release = search->run->kernel_release;
  if (id->size == 0)
    return NULL;
  if (search->program && has_build_id (search->program->image, id))
    return search->program;
  char *path = build_id_cache_path (id, "elf");
  struct module *module
      = objects_try (search, path, KERNEL_NAME, MODULE_KERNEL);
  free (path);
  for (size_t i = 0; !module && release && i < ARRAY_SIZE (places); i++)
    {
      path = concat (places[i].before, release, places[i].after, NULL);
      module = objects_try (search, path, KERNEL_NAME, MODULE_KERNEL);
      free (path);
    }
  return module ? module
                : objects_try (search, "vmlinux", KERNEL_NAME, MODULE_KERNEL);
}

uint64_t
kernel_symbol_address (const struct image *image, const char *name)
{
  const struct symbol_table *table = image_best_symbols (image);
  for (size_t i = 0; i < table->symbols.count; i++)
    if (strcmp (table->symbols.items[i].name, name) == 0)
      return table->symbols.items[i].address;
  return 0;
}

static struct cursor
take_padded (struct cursor *in, uint64_t size)
{
  struct cursor part = cursor_take (in, size);
  cursor_skip (in, -size % 4);
  return part;
}

static bool
is_running (const struct build_id *id)
{
  struct file file;
  struct error ignored = { 0 };
  bool is_open = file_open (&file, LIVE_NOTES, &ignored), is_same = false;
  error_free (&ignored);
  if (!is_open)
    return false;
  struct cursor in
      = cursor_at (file.bytes, 0, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
  while (!is_same && !cursor_at_end (&in))
    {
      uint32_t name_size = cursor_u32 (&in), size = cursor_u32 (&in),
               type = cursor_u32 (&in);
      struct cursor name = take_padded (&in, name_size),
                    contents = take_padded (&in, size);
      is_same = type == NT_GNU_BUILD_ID && !contents.failed && size > 0
                && strcmp (cursor_string (&name), ELF_NOTE_GNU) == 0
                && memcmp (contents.next, id->bytes,
                           min_u64 (size, BUILD_ID_BYTES))
                       == 0;
    }
  file_close (&file);
  return is_same;
}

/* Without a build id, the kernel must be this machine's, at the very address
   that it had.  */
bool
kernel_find_list (const struct search *search, struct name_list *list)
{
  const struct mapped_file *file = search->file;
  if (file->build_id.size == 0)
    {
      if (may_share_kernel (search->run)
          && name_list_read_kallsyms (list, LIVE_SYMBOLS)
          && name_list_find (list, file->anchor) == file->anchor_address)
        return true;
      name_list_free (list);
      return false;
    }
  char *path = build_id_cache_path (&file->build_id, "kallsyms");
  bool ok = name_list_read_kallsyms (list, path)
            || (is_running (&file->build_id)
                && name_list_read_kallsyms (list, LIVE_SYMBOLS));
  free (path);
  return ok;
}
