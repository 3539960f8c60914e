/* The places of vmlinux and kallsyms, and the proof that one fits.  */

#include "gprof2/program/kernel.h"

#include "gprof2/profile/build_id_note.h"
#include "lib/text.h"

#include <elf.h>
#include <stdio.h>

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

/* Empty if it is unknown.  */
static struct build_id
running_build_id (void)
{
  struct build_id id = { 0 };
  struct file file;
  if (file_try_open (&file, LIVE_NOTES))
    build_id_note_find (
        cursor_at (file.bytes, 0, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__),
        sizeof (Elf32_Word), &id);
  file_close (&file);
  return id;
}

static bool
is_running (const struct build_id *id)
{
  struct build_id running = running_build_id ();
  return running.size > 0
         && memcmp (running.bytes, id->bytes, BUILD_ID_BYTES) == 0;
}

/* The kernel makes the list as it is read, and the anchor comes early.  */
static bool
has_live_anchor (const struct mapped_file *file)
{
  FILE *symbols = fopen (LIVE_SYMBOLS, "r");
  char *line = NULL, *ending = concat (" ", file->anchor, "\n", NULL);
  size_t room = 0;
  bool is_found = false;
  while (symbols && !is_found && getline (&line, &room, symbols) > 0)
    is_found = strstr (line, ending) != NULL;
  bool is_same = is_found && strtoull (line, NULL, 16) == file->anchor_address;
  if (symbols)
    fclose (symbols);
  free (line);
  free (ending);
  return is_same;
}

/* Whether it is this machine's kernel, at the very address that it had.  */
static bool
is_this_boot (const struct search *search)
{
  const struct mapped_file *file = search->file;
  return (file->build_id.size > 0 ? is_running (&file->build_id)
                                  : may_share_kernel (search->run))
         && has_live_anchor (file);
}

struct build_id
kernel_build_id (const struct search *search)
{
  return search->file->build_id.size == 0 && is_this_boot (search)
             ? running_build_id ()
             : search->file->build_id;
}

/* The cache is quicker, but only the list of the boot that ran has its
   modules.  */
bool
kernel_find_list (const struct search *search, struct name_list *list)
{
  const struct mapped_file *file = search->file;
  if (file->build_id.size == 0)
    return is_this_boot (search)
           && name_list_read_kallsyms (list, LIVE_SYMBOLS);
  char *path = build_id_cache_path (&file->build_id, "kallsyms");
  bool is_cached = name_list_read_kallsyms (list, path);
  free (path);
  if (is_cached
      && (name_list_find (list, file->anchor) == file->anchor_address
          || !is_this_boot (search)))
    return true;
  name_list_free (list);
  return is_running (&file->build_id)
         && name_list_read_kallsyms (list, LIVE_SYMBOLS);
}
