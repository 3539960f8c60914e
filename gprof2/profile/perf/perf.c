/* Read a recording's records, put them in order, and hand each to the part
   that knows it.  */

#include "gprof2/profile/perf/perf.h"

#include "gprof2/profile/perf/container.h"
#include "gprof2/profile/perf/losses.h"
#include "gprof2/profile/perf/queue.h"
#include "gprof2/profile/perf/run_mark.h"
#include "lib/text.h"

#include <sys/stat.h>

/* How much is read from one file of a folder before another has its turn.  */
#define TURN_BYTES STREAM_WINDOW_BYTES

struct part
{
  struct record_source source;
  uint64_t latest; /* The time of its last record; UINT64_MAX at its end.  */
};

struct reader
{
  const char *name;
  VECTOR (struct part) parts; /* The file, and then a folder's others.  */
  struct container container;
  struct facts facts;
  struct queue queue;
  struct tasks tasks;
  struct samples samples;
  struct losses losses;
  struct error *error;
};

static bool
deliver (void *context, const struct queued_record *queued)
{
  struct reader *reader = context;
  const struct perf_record *record = &queued->record;
  bool is_whole;
  if (record->kind == RECORD_SAMPLE)
    is_whole = samples_add (&reader->samples, record);
  else if (record->kind == RECORD_CALLCHAIN_DEFERRED)
    is_whole = samples_add_deferred (&reader->samples, record);
  else if (record->kind == RECORD_FINISHED_ROUND)
    is_whole = run_mark_apply (&reader->tasks, record);
  else
    is_whole = tasks_apply (&reader->tasks, record);
  return is_whole
         || stream_refuse (queued->stream, record->offset,
                           "is damaged: a record is too short for its fields",
                           reader->error);
}

static bool
take_record (struct reader *reader, struct part *part,
             const struct perf_record *record)
{
  const struct stream *stream = &part->source.stream;
  const char *problem = NULL;
  switch (record->kind)
    {
    case RECORD_SAMPLE:
    case RECORD_CALLCHAIN_DEFERRED:
    case RECORD_MMAP:
    case RECORD_MMAP2:
    case RECORD_COMM:
    case RECORD_FORK:
      if (record->kind == RECORD_SAMPLE && reader->facts.attrs.list.count == 0)
        {
          problem = "is damaged: a sample comes before any event is described";
          break;
        }
      uint64_t time = fields_of_origin (&reader->facts.attrs, record).time;
      /* perf inject marks a record without a time by all ones.  */
      time = time == UINT64_MAX ? 0 : time;
      part->latest = max_u64 (part->latest, time);
      return queue_add (&reader->queue,
                        (struct queued_record){ time, *record, stream });
    case RECORD_FINISHED_ROUND:
      if (run_mark_is (record))
        return queue_add (&reader->queue, (struct queued_record){
                                              part->latest, *record, stream });
      return reader->parts.count > 1 || queue_end_round (&reader->queue);
    default:
      losses_add (&reader->losses, record);
      problem = facts_add_record (&reader->facts, record);
    }
  return !problem
         || stream_refuse (stream, record->offset, problem, reader->error);
}

/* Read about BYTES of records, or all that PART has left.  */
static bool
read_part (struct reader *reader, struct part *part, uint64_t bytes)
{
  struct perf_record record;
  for (uint64_t done = 0; done < bytes;
       done += PERF_RECORD_HEADER_BYTES + cursor_left (&record.body))
    switch (record_source_next (&part->source, &record, reader->error))
      {
      case RECORD_FOUND:
        if (!take_record (reader, part, &record))
          return false;
        break;
      case RECORD_NONE_LEFT:
        part->latest = UINT64_MAX;
        return true;
      case RECORD_REFUSED:
        return false;
      }
  return true;
}

static struct part *
part_furthest_behind (struct reader *reader)
{
  struct part *parts = reader->parts.items, *behind = parts;
  for (size_t i = 1; i < reader->parts.count; i++)
    if (parts[i].latest < behind->latest)
      behind = &parts[i];
  return behind;
}

/* Each other file of a folder is one CPU's buffer, in order by itself, so
   nothing can come that is older than the one furthest behind.  */
static bool
read_records (struct reader *reader)
{
  if (!read_part (reader, reader->parts.items, UINT64_MAX))
    return false;
  for (size_t kept = 0;;)
    {
      struct part *part = part_furthest_behind (reader);
      if (part->latest == UINT64_MAX)
        return queue_release (&reader->queue, UINT64_MAX);
      if (reader->queue.bytes > 2 * kept)
        {
          if (!queue_release (&reader->queue, part->latest))
            return false;
          kept = reader->queue.bytes;
        }
      if (!read_part (reader, part, TURN_BYTES))
        return false;
    }
}

static bool
is_of_type (const char *path, mode_t type)
{
  struct stat status;
  return stat (path, &status) == 0 && (status.st_mode & S_IFMT) == type;
}

static struct record_source *
add_part (struct reader *reader)
{
  VECTOR_APPEND (&reader->parts, (struct part){ .source.end = UINT64_MAX });
  return &VECTOR_LAST (&reader->parts).source;
}

/* Open PATH.0, PATH.1 and so on.  */
static bool
open_other_parts (struct reader *reader, const char *path)
{
  bool ok = true, is_there = true;
  for (size_t number = 0; ok && is_there; number++)
    {
      char *part_path = text_format ("%s.%zu", path, number);
      is_there = is_of_type (part_path, S_IFREG);
      if (is_there)
        {
          struct record_source *source = add_part (reader);
          source->big_endian = reader->parts.items[0].source.big_endian;
          ok = stream_open (&source->stream, part_path, reader->error);
        }
      free (part_path);
    }
  return ok;
}

static bool
open_parts (struct reader *reader, const struct profile_input *input)
{
  struct record_source *first = add_part (reader);
  bool is_folder = input->descriptor < 0 && is_of_type (input->path, S_IFDIR);
  char *path = concat (input->path, is_folder ? "/data" : "", NULL);
  if (input->descriptor >= 0)
    stream_adopt (&first->stream, input->descriptor,
                  (struct bytes){ input->head, input->head_size },
                  input->name);
  bool ok = (input->descriptor >= 0
             || stream_open (&first->stream, path, reader->error))
            && container_open (&reader->container, first, &reader->facts,
                               reader->error)
            && (!(is_folder || reader->facts.is_folder)
                || open_other_parts (reader, path));
  free (path);
  return ok;
}

/* A pipe gives build ids after the mappings that they belong to.  */
static void
complete_run (struct reader *reader, size_t first_file)
{
  struct recording *recording = reader->tasks.recording;
  struct recording_run *run = &recording->runs.items[reader->tasks.run];
  const char *release = reader->facts.kernel_release;
  run->kernel_release = release ? recording_text (recording, release) : NULL;
  for (size_t i = first_file; i < recording->files.count; i++)
    {
      struct mapped_file *file = &recording->files.items[i];
      if (file->build_id.size == 0)
        file->build_id = facts_build_id (&reader->facts, file->path);
    }
}

static void
note_early_end (const struct reader *reader, struct notes *notes)
{
  struct notes *caveats = &reader->tasks.recording->caveats;
  const struct record_source *cut = NULL;
  for (size_t i = reader->parts.count; i-- > 0;)
    if (reader->parts.items[i].source.is_cut)
      cut = &reader->parts.items[i].source;
  if (reader->container.is_unfinished)
    notes_add (notes,
               "%s: was never finished, as when perf is killed; it is read to "
               "its last whole record",
               reader->name);
  else if (cut)
    notes_add (notes,
               "%s: is cut short; it is read to its last whole record, which "
               "ends at offset %" PRIu64,
               cut->stream.name, cut->stream.offset);
  else if (reader->container.lacks_features)
    notes_add (notes,
               "%s: is cut short or damaged after its samples; build ids and "
               "the names of events may be missing",
               reader->name);
  if (reader->container.is_unfinished || cut)
    notes_add (caveats, "%s ends early, so the end of the run is missing.",
               reader->name);
}

static bool
check_contents (const struct reader *reader)
{
  const struct stream *stream = &reader->parts.items[0].source.stream;
  if (reader->facts.attrs.list.count == 0)
    return stream_refuse (stream, stream->offset,
                          "ends before it describes any event", reader->error);
  return !reader->facts.is_folder || reader->parts.count > 1
         || error_set (reader->error,
                       "%s: was recorded with --threads, but its files of "
                       "samples are missing; name the whole folder",
                       reader->name);
}

static void
reader_free (struct reader *reader)
{
  queue_free (&reader->queue);
  samples_free (&reader->samples);
  tasks_free (&reader->tasks);
  facts_free (&reader->facts);
  container_free (&reader->container);
  for (size_t i = 0; i < reader->parts.count; i++)
    record_source_close (&reader->parts.items[i].source);
  free (reader->parts.items);
}

bool
perf_read (struct recording *recording, const struct profile_input *input,
           struct unwinding unwinding, struct notes *notes,
           struct error *error)
{
  size_t first_file = recording->files.count;
  struct reader reader
      = { .name = input->name,
          .queue = { .deliver = deliver, .context = &reader },
          .tasks = { .recording = recording,
                     .facts = &reader.facts,
                     .run = recording_add_run (recording, input->name) },
          .samples
          = { .chains = { .tasks = &reader.tasks, .unwinding = unwinding },
              .attrs = &reader.facts.attrs },
          .error = error };
  bool ok = open_parts (&reader, input);
  if (ok)
    {
      struct record_source *first = &reader.parts.items[0].source;
      VECTOR_LAST (&recording->runs).modified = first->stream.modified;
      complete_run (&reader, first_file);
      ok = read_records (&reader);
      if (ok)
        container_finish (&reader.container, first, &reader.facts);
    }
  ok = ok && check_contents (&reader);
  if (ok)
    {
      complete_run (&reader, first_file);
      samples_finish (&reader.samples);
      note_early_end (&reader, notes);
      losses_note (&reader.losses, &reader.samples, reader.name, notes);
    }
  reader_free (&reader);
  return ok;
}
