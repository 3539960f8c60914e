/* Keep each process's mappings and each thread's name up to date.  */

#include "gprof2/profile/perf/tasks.h"

/* It lasts until the next call.  */
static struct task *
task_of (struct tasks *tasks, int32_t tid)
{
  uint32_t index
      = id_map_intern (&tasks->by_tid, (uint32_t)tid, 0, tasks->list.count);
  if (index == tasks->list.count)
    VECTOR_APPEND (
        &tasks->list,
        (struct task){ .thread = NO_ID, .name = tid == 0 ? "swapper" : "" });
  return &tasks->list.items[index];
}

static void
leave_space (struct task *process)
{
  if (process->shared && --process->shared->users == 0)
    {
      address_space_free (&process->shared->space);
      free (process->shared);
    }
  process->shared = NULL;
}

static struct address_space *
space_to_change (struct task *process)
{
  if (!process->shared || process->shared->users > 1)
    {
      struct shared_space *own = XCNEW (struct shared_space);
      own->users = 1;
      if (process->shared)
        own->space = address_space_copy (&process->shared->space);
      leave_space (process);
      process->shared = own;
    }
  return &process->shared->space;
}

const struct address_space *
tasks_space (struct tasks *tasks, int32_t pid)
{
  static const struct address_space empty;
  const struct task *process = task_of (tasks, pid);
  return process->shared ? &process->shared->space : &empty;
}

uint32_t
tasks_thread (struct tasks *tasks, int32_t pid, int32_t tid)
{
  struct task *task = task_of (tasks, tid);
  if (task->thread == NO_ID)
    task->thread = recording_add_thread (
        tasks->recording, (struct thread){ tasks->run, pid, tid, task->name });
  return task->thread;
}

static void
apply_name (struct tasks *tasks, uint16_t misc, struct cursor *in)
{
  int32_t pid = (int32_t)cursor_u32 (in), tid = (int32_t)cursor_u32 (in);
  const char *name = recording_text (tasks->recording, cursor_string (in));
  if (misc & MISC_COMM_EXEC)
    leave_space (task_of (tasks, pid));
  struct task *task = task_of (tasks, tid);
  task->name = name;
  if (tasks->is_saved_run)
    task->thread = NO_ID;
  if (task->thread != NO_ID)
    tasks->recording->threads.items[task->thread].name = name;
}

/* perf flags the forks that it makes up for processes that were running:
   their mappings follow.  */
static void
apply_fork (struct tasks *tasks, uint16_t misc, struct cursor *in)
{
  int32_t pid = (int32_t)cursor_u32 (in),
          parent_pid = (int32_t)cursor_u32 (in),
          tid = (int32_t)cursor_u32 (in),
          parent_tid = (int32_t)cursor_u32 (in);
  const char *name = task_of (tasks, parent_tid)->name;
  struct shared_space *shared = task_of (tasks, parent_pid)->shared;
  struct task *task = task_of (tasks, tid);
  task->name = name;
  task->thread = NO_ID;
  if (pid == parent_pid)
    return;
  task = task_of (tasks, pid);
  leave_space (task);
  if (shared && !(misc & MISC_FORK_EXEC))
    {
      shared->users++;
      task->shared = shared;
    }
}

static bool
is_anonymous (const char *path)
{
  static const char *const prefixes[]
      = { "//anon",  "/dev/zero", "/anon_hugepage", "/SYSV",
          "/memfd:", "[heap]",    "[stack",         "[anon" };
  for (size_t i = 0; i < ARRAY_SIZE (prefixes); i++)
    if (starts_with (path, prefixes[i]))
      return true;
  return path[0] == '\0';
}

static void
map_in_process (struct tasks *tasks, int32_t pid, struct mapping mapping,
                struct mapped_file file)
{
  struct recording *recording = tasks->recording;
  if (is_anonymous (file.path))
    {
      file = (struct mapped_file){ .kind = MAPPED_ANONYMOUS,
                                   .path = ANONYMOUS_PATH,
                                   .pid = pid,
                                   .run = tasks->run };
      mapping.position = mapping.low;
    }
  /* Old kernels give the vdso its address as its offset.  */
  else if (strcmp (file.path, VDSO_PATH) == 0)
    mapping.position = 0;
  mapping.file = recording_add_file (recording, file);
  uint64_t *end = &recording->files.items[mapping.file].mapped_end;
  *end = max_u64 (*end, mapping.position + (mapping.high - mapping.low));
  address_space_map (space_to_change (task_of (tasks, pid)), mapping);
}

/* The name ends in a symbol, and the offset is that symbol's address.  */
static void
map_kernel (struct tasks *tasks, uint64_t offset, struct mapped_file file)
{
  if (!starts_with (file.path, KERNEL_PATH))
    return;
  tasks->kernel = (struct mapped_file){ .build_id = file.build_id,
                                        .anchor = recording_text (
                                            tasks->recording,
                                            file.path + strlen (KERNEL_PATH)),
                                        .anchor_address = offset };
  id_map_free (&tasks->files_by_mode);
}

static void
apply_mapping (struct tasks *tasks, const struct perf_record *record,
               struct cursor *in)
{
  int32_t pid = (int32_t)cursor_u32 (in);
  cursor_skip (in, 4);
  struct mapping mapping = { .low = cursor_uint (in, 8), .file = NO_ID };
  mapping.high
      = mapping.low + min_u64 (cursor_uint (in, 8), UINT64_MAX - mapping.low);
  mapping.position = cursor_uint (in, 8);
  struct mapped_file file = { .kind = MAPPED_USER, .run = tasks->run };
  if (record->kind == RECORD_MMAP2)
    {
      struct cursor identity = cursor_take (in, 4 + BUILD_ID_BYTES);
      unsigned size = cursor_u8 (&identity);
      cursor_skip (&identity, 3);
      if (record->misc & MISC_MMAP_BUILD_ID)
        file.build_id = build_id_read (identity, size);
      cursor_skip (in, 4 + 4); /* Protection and flags.  */
    }
  file.path = cursor_string (in);
  unsigned mode = record->misc & MISC_MODE_MASK;
  if (in->failed || mode == MODE_GUEST_KERNEL || mode == MODE_GUEST_USER)
    return;
  if (mode == MODE_KERNEL || pid == PERF_KERNEL_PID)
    map_kernel (tasks, mapping.position, file);
  else if (record->misc & MISC_MMAP_DATA)
    address_space_map (space_to_change (task_of (tasks, pid)), mapping);
  else
    {
      if (file.build_id.size == 0)
        file.build_id = facts_build_id (tasks->facts, file.path);
      map_in_process (tasks, pid, mapping, file);
    }
}

bool
tasks_apply (struct tasks *tasks, const struct perf_record *record)
{
  struct cursor in = record->body;
  if (record->kind == RECORD_MMAP || record->kind == RECORD_MMAP2)
    apply_mapping (tasks, record, &in);
  else if (record->kind == RECORD_COMM)
    apply_name (tasks, record->misc, &in);
  else if (record->kind == RECORD_FORK)
    apply_fork (tasks, record->misc, &in);
  return !in.failed;
}

static struct mapped_file
file_of_mode (const struct tasks *tasks, enum perf_cpu_mode mode)
{
  struct mapped_file file = { .kind = MAPPED_KERNEL };
  switch (mode)
    {
    case MODE_KERNEL:
      file = tasks->kernel;
      file.kind = MAPPED_KERNEL;
      file.path = KERNEL_PATH;
      if (file.build_id.size == 0)
        file.build_id = facts_build_id (tasks->facts, file.path);
      break;
    case MODE_HYPERVISOR:
      file.path = "[hypervisor]";
      break;
    case MODE_GUEST_KERNEL:
    case MODE_GUEST_USER:
      file.path = "[guest]";
      break;
    default:
      file.kind = MAPPED_ANONYMOUS;
      file.path = "[unknown]";
      break;
    }
  file.run = tasks->run;
  return file;
}

struct location
tasks_locate_unmapped (struct tasks *tasks, enum perf_cpu_mode mode,
                       uint64_t address)
{
  uint32_t file = id_map_find (&tasks->files_by_mode, mode, 0);
  if (file == NO_ID)
    file = id_map_intern (
        &tasks->files_by_mode, mode, 0,
        recording_add_file (tasks->recording, file_of_mode (tasks, mode)));
  return (struct location){ mode == MODE_KERNEL ? address : 0, file };
}

void
tasks_free (struct tasks *tasks)
{
  for (size_t i = 0; i < tasks->list.count; i++)
    leave_space (&tasks->list.items[i]);
  free (tasks->list.items);
  id_map_free (&tasks->by_tid);
  id_map_free (&tasks->files_by_mode);
}
