/* From sample records to the recording's samples.  */

#include "gprof2/profile/perf/samples.h"

static struct recording *
recording_of (const struct samples *samples)
{
  return samples->chains.tasks->recording;
}

static uint32_t
intern_frames (struct samples *samples)
{
  const location_vector *frames = &samples->chains.frames;
  return recording_add_chain (recording_of (samples), frames->items,
                              frames->count);
}

static struct deferred_samples *
deferred_of (struct samples *samples, uint32_t thread)
{
  while (samples->deferred.count <= thread)
    VECTOR_APPEND (&samples->deferred, (struct deferred_samples){ 0 });
  return &samples->deferred.items[thread];
}

/* Their user frames were lost, so they count with the kernel's alone.  */
static void
give_up_waiting (struct samples *samples, struct deferred_samples *deferred)
{
  for (size_t i = 0; i < deferred->list.count; i++)
    recording_add_sample (&samples->by_attr, deferred->list.items[i]);
  deferred->list.count = 0;
}

static void
add (struct samples *samples, struct sample sample, uint64_t cookie)
{
  if (cookie == 0)
    {
      recording_add_sample (&samples->by_attr, sample);
      return;
    }
  struct deferred_samples *deferred = deferred_of (samples, sample.thread);
  if (deferred->cookie != cookie)
    give_up_waiting (samples, deferred);
  deferred->cookie = cookie;
  VECTOR_APPEND (&deferred->list, sample);
}

/* A counter that children inherit counts for each thread apart.  */
static uint64_t
increase_of (struct samples *samples, uint64_t id, uint32_t thread,
             uint64_t value)
{
  uint32_t index = id_map_intern (&samples->counter_ids, id, thread,
                                  samples->counters.count);
  if (index == samples->counters.count)
    VECTOR_APPEND (&samples->counters, 0);
  uint64_t before = samples->counters.items[index];
  samples->counters.items[index] = value;
  return value >= before ? value - before : value;
}

/* A group's leader reads all its members, and each gets its stack.  */
static void
add_counters (struct samples *samples, struct sample_fields *fields,
              struct sample sample, uint64_t cookie)
{
  const struct attr *leader = &samples->attrs->list.items[fields->attr];
  uint32_t owner = attr_has (leader, ATTR_INHERIT) ? sample.thread : NO_ID;
  while (!cursor_at_end (&fields->counters))
    {
      uint64_t id, value = fields_next_counter (leader, fields, &id);
      sample.event = attrs_find (samples->attrs, id);
      sample.weight = (double)increase_of (samples, id, owner, value);
      if (sample.event == NO_ID || sample.weight == 0)
        continue;
      samples->attrs->list.items[sample.event].has_stacks
          |= leader->has_stacks;
      add (samples, sample, cookie);
    }
}

bool
samples_add (struct samples *samples, const struct perf_record *record)
{
  struct sample_fields fields;
  if (!fields_of_sample (samples->attrs, record, &fields))
    return false;
  if (fields.attr == NO_ID)
    {
      samples->orphans++;
      return true;
    }
  samples->count++;
  uint64_t cookie = chains_read (&samples->chains, &fields);
  struct sample sample = { .stack = intern_frames (samples),
                           .event = fields.attr,
                           .count = 1,
                           .weight = (double)fields.period };
  sample.thread = tasks_thread (samples->chains.tasks, fields.pid, fields.tid);
  const struct attr *attr = &samples->attrs->list.items[fields.attr];
  /* Without their ids, the members of a group cannot be told apart.  */
  if ((attr->sample_type & SAMPLE_READ)
      && (attr->read_format & (READ_GROUP | READ_ID)) != READ_GROUP)
    add_counters (samples, &fields, sample, cookie);
  else
    add (samples, sample, cookie);
  return true;
}

bool
samples_add_deferred (struct samples *samples,
                      const struct perf_record *record)
{
  const struct recording *recording = recording_of (samples);
  struct chains *chains = &samples->chains;
  struct cursor in = record->body;
  uint64_t cookie = cursor_uint (&in, 8), count = cursor_uint (&in, 8);
  struct cursor addresses = cursor_take (&in, 8 * min_u64 (count, UINT32_MAX));
  struct record_origin origin = fields_of_origin (samples->attrs, record);
  struct deferred_samples *deferred = deferred_of (
      samples, tasks_thread (chains->tasks, origin.pid, origin.tid));
  if (in.failed || deferred->cookie != cookie)
    return !in.failed;
  for (size_t i = 0; i < deferred->list.count; i++)
    {
      struct sample *sample = &deferred->list.items[i];
      chains->frames.count = 0;
      for (uint32_t id = sample->stack; id != NO_ID;
           id = recording->stacks.items[id].caller)
        VECTOR_APPEND (
            &chains->frames,
            recording->locations.items[recording->stacks.items[id].location]);
      chains_add_deferred (chains, origin.pid, addresses);
      sample->stack = intern_frames (samples);
      recording_add_sample (&samples->by_attr, *sample);
    }
  deferred->list.count = 0;
  return true;
}

void
samples_finish (struct samples *samples)
{
  struct recording *recording = recording_of (samples);
  for (size_t i = 0; i < samples->deferred.count; i++)
    give_up_waiting (samples, &samples->deferred.items[i]);
  uint32_t *events = attrs_add_events (samples->attrs, recording);
  for (size_t i = 0; i < samples->by_attr.samples.count; i++)
    {
      struct sample sample = samples->by_attr.samples.items[i];
      sample.event = events[sample.event];
      if (sample.event != NO_ID)
        recording_add_sample (recording, sample);
    }
  free (events);
}

void
samples_free (struct samples *samples)
{
  for (size_t i = 0; i < samples->deferred.count; i++)
    free (samples->deferred.items[i].list.items);
  free (samples->deferred.items);
  free (samples->counters.items);
  id_map_free (&samples->counter_ids);
  recording_free (&samples->by_attr);
  chains_free (&samples->chains);
}
