/* Write a perf.data in file mode, with call chains.

   A recording keeps neither the time of a sample nor the address that its code
   ran at.  So the samples have no time, those of one stack share its weight
   evenly, and each file is mapped whole, at an address of its own.  */

#include "gprof2/record/save.h"

#include "gprof2/profile/perf/format.h"
#include "gprof2/profile/perf/run_mark.h"

/* Above all that a process maps, so generated code keeps its addresses.  */
#define FIRST_FILE_ADDRESS (UINT64_C (1) << 48)
#define FILE_SPAN (UINT64_C (1) << 36)
#define LOWEST_ADDRESS 4096
#define KERNEL_ADDRESS (UINT64_MAX << 31)

#define PERF_ANONYMOUS_PATH "//anon"
#define NOMINAL_PERIOD 1000000
#define READ_AND_EXECUTE 5
#define MAPPED_PRIVATELY 2

/* A record's size has 16 bits.  */
#define MOST_BODY_BYTES 65000

struct saver
{
  const struct recording *recording;
  struct writer *out; /* NULL to only measure.  */
  uint64_t size;
  struct writer body;   /* Of the next record.  */
  bool *is_named;       /* By thread.  */
  struct id_map tids;   /* Those that were named.  */
  struct id_map pids;   /* To an index in IMAGES.  */
  id_vector images;     /* Of each pid: the thread that began its program.  */
  struct id_map mapped; /* By image and file.  */
};

/* With its terminator, and zeros up to a multiple of eight bytes from the
   start of the record.  */
static void
put_last_text (struct writer *body, const char *text)
{
  write_text (body, text);
  write_little_endian (body, 0, 8 - body->buffer.count % 8);
}

static void
put_ids (struct writer *body, const struct thread *thread)
{
  write_little_endian (body, (uint32_t)thread->pid, 4);
  write_little_endian (body, (uint32_t)thread->tid, 4);
}

/* Write the body as a record, COPIES times, and keep it.  */
static void
repeat_record (struct saver *saver, uint32_t type, unsigned misc,
               uint64_t copies)
{
  const char_vector *body = &saver->body.buffer;
  size_t size = PERF_RECORD_HEADER_BYTES + body->count;
  saver->size += copies * size;
  for (; saver->out && copies > 0; copies--)
    {
      write_little_endian (saver->out, type, 4);
      write_little_endian (saver->out, misc, 2);
      write_little_endian (saver->out, size, 2);
      write_bytes (saver->out, body->items, body->count);
    }
}

static void
end_record (struct saver *saver, uint32_t type, unsigned misc)
{
  repeat_record (saver, type, misc, 1);
  saver->body.buffer.count = 0;
}

static void
mark_run (struct saver *saver, uint32_t id)
{
  const struct recording_run *run = &saver->recording->runs.items[id];
  const struct notes *caveats = &saver->recording->run_caveats;
  write_little_endian (&saver->body, RUN_MARK_MAGIC, 8);
  write_little_endian (&saver->body, (uint64_t)(run->cpu_seconds * 1e9), 8);
  write_little_endian (&saver->body, (uint64_t)(run->wall_seconds * 1e9), 8);
  for (size_t i = 0; id == 0 && i < caveats->lines.count; i++)
    write_bytes (&saver->body, caveats->lines.items[i],
                 strlen (caveats->lines.items[i]) + 1);
  put_last_text (&saver->body, "");
  end_record (saver, RECORD_FINISHED_ROUND, MODE_USER);
  id_map_free (&saver->tids);
  id_map_free (&saver->pids);
}

/* Name thread ID if it is new, and return what stands for its mappings.  A
   first thread whose id recurs has run another program.  */
static uint32_t
enter_thread (struct saver *saver, uint32_t id)
{
  const struct thread *thread = &saver->recording->threads.items[id];
  uint32_t process = id_map_intern (&saver->pids, (uint32_t)thread->pid, 0,
                                    saver->images.count);
  bool is_exec = process == saver->images.count;
  if (is_exec)
    VECTOR_APPEND (&saver->images, id);
  if (saver->is_named[id])
    return saver->images.items[process];
  saver->is_named[id] = true;
  is_exec |= id_map_intern (&saver->tids, (uint32_t)thread->tid, 0, id) != id;
  is_exec &= thread->tid == thread->pid;
  if (is_exec)
    saver->images.items[process] = id;
  put_ids (&saver->body, thread);
  put_last_text (&saver->body, thread->name);
  end_record (saver, RECORD_COMM, MODE_USER | (is_exec ? MISC_COMM_EXEC : 0));
  return saver->images.items[process];
}

static uint64_t
address_of (const struct recording *recording, struct location location)
{
  return recording->files.items[location.file].kind == MAPPED_ANONYMOUS
             ? location.position
             : FIRST_FILE_ADDRESS + location.file * FILE_SPAN
                   + location.position;
}

static bool
is_new_mapping (struct saver *saver, uint32_t image, uint32_t file)
{
  size_t known = saver->mapped.count;
  return id_map_intern (&saver->mapped, image, file, known) == known;
}

static void
map_file (struct saver *saver, const struct thread *thread, uint32_t id)
{
  const struct mapped_file *file = &saver->recording->files.items[id];
  struct writer *body = &saver->body;
  bool is_file = file->kind != MAPPED_ANONYMOUS;
  put_ids (body, thread);
  write_little_endian (
      body, is_file ? FIRST_FILE_ADDRESS + id * FILE_SPAN : LOWEST_ADDRESS, 8);
  write_little_endian (
      body, is_file ? FILE_SPAN : FIRST_FILE_ADDRESS - LOWEST_ADDRESS, 8);
  write_little_endian (body, is_file ? 0 : LOWEST_ADDRESS, 8);
  write_little_endian (body, file->build_id.size, 4);
  write_bytes (body, file->build_id.bytes, BUILD_ID_BYTES);
  write_little_endian (body, READ_AND_EXECUTE, 4);
  write_little_endian (body, MAPPED_PRIVATELY, 4);
  put_last_text (body, is_file ? file->path : PERF_ANONYMOUS_PATH);
  end_record (saver, RECORD_MMAP2,
              MODE_USER | (file->build_id.size > 0 ? MISC_MMAP_BUILD_ID : 0));
}

static struct location
location_of (const struct recording *recording, uint32_t stack)
{
  return recording->locations.items[recording->stacks.items[stack].location];
}

/* A caller is given by its return address.  */
static void
put_sample (struct saver *saver, const struct sample *sample, uint64_t period,
            size_t depth)
{
  const struct recording *recording = saver->recording;
  struct writer *body = &saver->body;
  uint32_t stack = sample->stack;
  write_little_endian (
      body, address_of (recording, location_of (recording, stack)), 8);
  put_ids (body, &recording->threads.items[sample->thread]);
  write_little_endian (body, period, 8);
  write_little_endian (body, depth + 1, 8);
  write_little_endian (body, CONTEXT_USER, 8);
  for (size_t i = 0; i < depth; i++)
    {
      write_little_endian (
          body,
          address_of (recording, location_of (recording, stack)) + (i > 0), 8);
      stack = recording->stacks.items[stack].caller;
    }
}

static void
write_sample (struct saver *saver, const struct sample *sample)
{
  const struct recording *recording = saver->recording;
  uint32_t image = enter_thread (saver, sample->thread);
  size_t depth = 0;
  for (uint32_t stack = sample->stack;
       stack != NO_ID && depth < MOST_BODY_BYTES / 8;
       stack = recording->stacks.items[stack].caller, depth++)
    {
      uint32_t file = location_of (recording, stack).file;
      if (is_new_mapping (saver, image, file))
        map_file (saver, &recording->threads.items[sample->thread], file);
    }
  uint64_t count = (uint64_t)sample->count, weight = (uint64_t)sample->weight;
  put_sample (saver, sample, weight / count, depth);
  repeat_record (saver, RECORD_SAMPLE, MODE_USER, count - 1);
  saver->body.buffer.count = 0;
  put_sample (saver, sample, weight / count + weight % count, depth);
  end_record (saver, RECORD_SAMPLE, MODE_USER);
}

/* No sample lies in it, but without one perf warns that the kernel's symbols
   were restricted.  */
static void
map_kernel (struct saver *saver)
{
  put_ids (&saver->body, &(struct thread){ .pid = PERF_KERNEL_PID });
  write_little_endian (&saver->body, KERNEL_ADDRESS, 8);
  write_little_endian (&saver->body, LOWEST_ADDRESS, 8);
  write_little_endian (&saver->body, KERNEL_ADDRESS, 8);
  put_last_text (&saver->body, KERNEL_PATH "_text");
  end_record (saver, RECORD_MMAP, MODE_KERNEL);
}

/* The samples of a run follow each other.  */
static void
write_data (struct saver *saver)
{
  const struct recording *recording = saver->recording;
  const struct sample *samples = recording->samples.items;
  size_t next = 0;
  map_kernel (saver);
  for (uint32_t run = 0; run < recording->runs.count; run++)
    {
      mark_run (saver, run);
      while (next < recording->samples.count
             && recording->threads.items[samples[next].thread].run == run)
        write_sample (saver, &samples[next++]);
    }
}

/* For readers that know no build id in a mapping.  */
static void
write_build_ids (struct saver *saver)
{
  const struct recording *recording = saver->recording;
  for (size_t i = 0; i < recording->locations.count; i++)
    {
      uint32_t id = recording->locations.items[i].file;
      const struct mapped_file *file = &recording->files.items[id];
      if (file->build_id.size == 0 || !is_new_mapping (saver, 0, id))
        continue;
      write_little_endian (&saver->body, (uint32_t)PERF_KERNEL_PID, 4);
      write_bytes (&saver->body, file->build_id.bytes, BUILD_ID_BYTES);
      write_little_endian (&saver->body, file->build_id.size, 4);
      put_last_text (&saver->body, file->path);
      end_record (saver, 0, MODE_USER | MISC_BUILD_ID_SIZE);
    }
}

/* Have WRITE add its records to OUT, if any, and return their size.  */
static uint64_t
write_section (struct writer *out, const struct recording *recording,
               void (*write) (struct saver *))
{
  struct saver saver
      = { .recording = recording,
          .out = out,
          .is_named = XCNEWVEC (bool, recording->threads.count) };
  writer_open_memory (&saver.body);
  write (&saver);
  writer_abandon (&saver.body);
  free (saver.is_named);
  free (saver.images.items);
  id_map_free (&saver.tids);
  id_map_free (&saver.pids);
  id_map_free (&saver.mapped);
  return saver.size;
}

static void
put_section (struct writer *out, uint64_t offset, uint64_t size)
{
  write_little_endian (out, offset, 8);
  write_little_endian (out, size, 8);
}

static void
write_attr (struct writer *out)
{
  write_little_endian (out, EVENT_TYPE_SOFTWARE, 4);
  write_little_endian (out, PERF_FIRST_ATTR_BYTES, 4);
  write_little_endian (out, SOFTWARE_CPU_CLOCK, 8);
  write_little_endian (out, NOMINAL_PERIOD, 8);
  write_little_endian (
      out, SAMPLE_IP | SAMPLE_TID | SAMPLE_CALLCHAIN | SAMPLE_PERIOD, 8);
  write_little_endian (out, 0, 8); /* The format of counter values.  */
  write_little_endian (out,
                       1 << ATTR_INHERIT | 1 << ATTR_MMAP | 1 << ATTR_COMM
                           | 1 << ATTR_MMAP2 | 1 << ATTR_COMM_EXEC
                           | 1 << ATTR_EXCLUDE_GUEST,
                       8);
  put_section (out, 0, 0); /* Wake-ups and breakpoints.  */
  put_section (out, PERF_FILE_HEADER_BYTES, 0); /* A lone event has no ids.  */
}

void
save_recording (struct writer *out, const struct recording *recording)
{
  const uint64_t attr_size = PERF_FIRST_ATTR_BYTES + PERF_SECTION_BYTES;
  const uint64_t data_offset = PERF_FILE_HEADER_BYTES + attr_size;
  uint64_t data_size = write_section (NULL, recording, write_data);
  write_little_endian (out, PERF_FILE_MAGIC, 8);
  write_little_endian (out, PERF_FILE_HEADER_BYTES, 8);
  write_little_endian (out, attr_size, 8);
  put_section (out, PERF_FILE_HEADER_BYTES, attr_size);
  put_section (out, data_offset, data_size);
  put_section (out, 0, 0); /* The event types of old.  */
  for (unsigned bit = 0; bit < PERF_FEATURE_BITS; bit += 64)
    write_little_endian (out, bit == 0 ? 1 << FEATURE_BUILD_ID : 0, 8);
  write_attr (out);
  write_section (out, recording, write_data);
  put_section (out, data_offset + data_size + PERF_SECTION_BYTES,
               write_section (NULL, recording, write_build_ids));
  write_section (out, recording, write_build_ids);
}
