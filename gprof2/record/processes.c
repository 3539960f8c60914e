/* From the loader's objects to mappings of the recording's files.  */

#include "gprof2/record/processes.h"

#include "gprof2/record/elf_head.h"
#include "lib/cursor.h"
#include "lib/file.h"

struct process *
processes_find (struct processes *processes, const struct message *message)
{
  uint32_t id = id_map_intern (&processes->by_serial, message->process, 0,
                               processes->list.count);
  if (id == processes->list.count)
    VECTOR_APPEND (&processes->list, (struct process){ .program = NO_ID });
  return &processes->list.items[id];
}

void
path_body_read (struct bytes body, const char **name, const char **folder)
{
  struct cursor in = cursor_at (body, 0, false);
  struct cursor first = cursor_take (&in, MESSAGE_PATH_BYTES);
  struct cursor second = cursor_take (&in, MESSAGE_PATH_BYTES);
  *name = cursor_string (&first);
  *folder = cursor_string (&second);
}

/* With no link in it, as the kernel would give it.  The caller frees it.  */
static char *
whole_path (const char *name, const char *folder)
{
  if (*name == '[')
    return xstrdup (name);
  char *joined = concat (folder, *folder ? "/" : "", name, NULL);
  char *path = lrealpath (joined);
  free (joined);
  return path;
}

/* A relative name holds in the folder where it was first seen: a child that
   announces it again may have moved.  */
static uint32_t
file_of (struct processes *processes, const char *name, const char *folder,
         const struct build_id *build_id)
{
  char_vector key = { 0 };
  VECTOR_EXTEND (&key, name, strlen (name) + 1);
  if (build_id->size > 0)
    VECTOR_EXTEND (&key, build_id->bytes, build_id->size);
  else
    VECTOR_EXTEND (&key, folder, strlen (folder));
  uint32_t id = string_pool_copy (&processes->keys, key.items, key.count);
  free (key.items);
  if (id == processes->files.count)
    {
      char *path = whole_path (name, folder);
      struct mapped_file file = { .kind = MAPPED_USER,
                                  .path = path,
                                  .build_id = *build_id,
                                  .run = processes->run };
      VECTOR_APPEND (&processes->files,
                     recording_add_file (processes->recording, file));
      free (path);
    }
  return processes->files.items[id];
}

/* For an object whose headers are not at its load bias, as after prelinking,
   or not all in its first page.  */
static void
read_head_of_file (struct elf_head *head, const char *name, const char *folder)
{
  char *path = whole_path (name, folder);
  struct file file;
  if (file_try_open (&file, path))
    {
      elf_head_free (head);
      elf_head_read (head, file.bytes);
      file_close (&file);
    }
  free (path);
}

void
processes_load (struct processes *processes, const struct message *message,
                struct bytes body)
{
  const char *name, *folder;
  struct cursor in
      = cursor_at (body, offsetof (struct object_body, head), false);
  struct elf_head head;
  path_body_read (body, &name, &folder);
  elf_head_read (&head, (struct bytes){ in.next, cursor_left (&in) });
  if (!head.is_whole)
    read_head_of_file (&head, name, folder);

  uint32_t file = file_of (processes, name, folder, &head.build_id);
  struct process *process = processes_find (processes, message);
  if (message->kind == MESSAGE_PROGRAM)
    process->program = file;
  for (size_t i = 0; i < head.code.count; i++)
    {
      const struct elf_code *code = &head.code.items[i];
      uint64_t low = message->address + code->address;
      if (low < low + code->size)
        address_space_map (
            &process->space,
            (struct mapping){ low, low + code->size, code->offset, file });
    }
  elf_head_free (&head);
}

void
processes_free (struct processes *processes)
{
  for (size_t i = 0; i < processes->list.count; i++)
    address_space_free (&processes->list.items[i].space);
  free (processes->list.items);
  id_map_free (&processes->by_serial);
  string_pool_free (&processes->keys);
  free (processes->files.items);
}
