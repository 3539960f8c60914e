/* The layouts of samples, and of the trailers of other records.  */

#include "gprof2/profile/perf/fields.h"

#define TRAILER_FIELDS                                                        \
  (SAMPLE_TID | SAMPLE_TIME | SAMPLE_ID | SAMPLE_STREAM_ID | SAMPLE_CPU       \
   | SAMPLE_IDENTIFIER)

/* The size of a word for each of BITS.  */
static uint64_t
bytes_for (uint64_t bits)
{
  return 8 * (uint64_t)__builtin_popcountll (bits);
}

static uint64_t
word_if (struct cursor *in, bool is_present)
{
  return is_present ? cursor_uint (in, 8) : 0;
}

static struct cursor
take_items (struct cursor *in, uint64_t count, uint64_t size)
{
  return cursor_take (in, min_u64 (count, UINT32_MAX) * size);
}

static struct cursor
last_bytes (struct cursor in, uint64_t size)
{
  cursor_skip (&in, cursor_left (&in) - size);
  return in;
}

/* perf gives the id one place in the layouts of all its events.  */
static uint64_t
id_of (const struct attrs *attrs, const struct perf_record *record)
{
  const struct attr *first = &attrs->list.items[0];
  uint64_t type = first->sample_type;
  struct cursor in = record->body;
  if (!(type & (SAMPLE_IDENTIFIER | SAMPLE_ID)))
    return 0;
  if (record->kind != RECORD_SAMPLE)
    in = last_bytes (
        in, type & SAMPLE_IDENTIFIER
                ? 8
                : 8 + bytes_for (type & (SAMPLE_STREAM_ID | SAMPLE_CPU)));
  else if (!(type & SAMPLE_IDENTIFIER))
    cursor_skip (
        &in, bytes_for (
                 type & (SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_ADDR)));
  return cursor_uint (&in, 8);
}

struct record_origin
fields_of_origin (const struct attrs *attrs, const struct perf_record *record)
{
  struct record_origin origin = { 0 };
  /* Samples cannot be put in order among records that have no time.  */
  if (attrs->list.count == 0
      || !attr_has (&attrs->list.items[0], ATTR_SAMPLE_ID_ALL))
    return origin;
  uint32_t index = attrs_find (attrs, id_of (attrs, record));
  uint64_t type = attrs->list.items[index == NO_ID ? 0 : index].sample_type;
  struct cursor in = record->body;
  if (record->kind == RECORD_SAMPLE)
    cursor_skip (&in, bytes_for (type & (SAMPLE_IDENTIFIER | SAMPLE_IP)));
  else
    in = last_bytes (in, bytes_for (type & TRAILER_FIELDS));
  if (type & SAMPLE_TID)
    {
      origin.pid = (int32_t)cursor_u32 (&in);
      origin.tid = (int32_t)cursor_u32 (&in);
    }
  origin.time = word_if (&in, type & SAMPLE_TIME);
  return origin;
}

static struct cursor
take_counters (struct cursor *in, uint64_t format)
{
  uint64_t times
      = bytes_for (format & (READ_TIME_ENABLED | READ_TIME_RUNNING)),
      each = 8 + bytes_for (format & (READ_ID | READ_LOST));
  if (!(format & READ_GROUP))
    return cursor_take (in, each + times);
  uint64_t count = cursor_uint (in, 8);
  cursor_skip (in, times);
  return take_items (in, count, each);
}

uint64_t
fields_next_counter (const struct attr *attr, struct sample_fields *sample,
                     uint64_t *id)
{
  struct cursor *in = &sample->counters;
  uint64_t format = attr->read_format, value = cursor_uint (in, 8);
  if (!(format & READ_GROUP))
    cursor_skip (in,
                 bytes_for (format & (READ_TIME_ENABLED | READ_TIME_RUNNING)));
  *id = format & READ_ID ? cursor_uint (in, 8) : sample->id;
  word_if (in, format & READ_LOST);
  return value;
}

static struct cursor
take_branches (struct cursor *in, uint64_t type)
{
  uint64_t count = cursor_uint (in, 8);
  word_if (in, type & BRANCH_HW_INDEX);
  struct cursor branches = take_items (in, count, BRANCH_ENTRY_BYTES);
  if (type & BRANCH_COUNTERS)
    take_items (in, count, 8);
  return branches;
}

/* The kernel fills only part of the room that it leaves.  */
static struct bytes
take_stack (struct cursor *in)
{
  uint64_t room = cursor_uint (in, 8);
  struct cursor stack = cursor_take (in, room);
  return (struct bytes){ stack.next, min_u64 (word_if (in, room > 0),
                                              cursor_left (&stack)) };
}

bool
fields_of_sample (const struct attrs *attrs, const struct perf_record *record,
                  struct sample_fields *sample)
{
  struct cursor in = record->body, none = cursor_take (&in, 0);
  *sample = (struct sample_fields){ .id = id_of (attrs, record),
                                    .mode = (enum perf_cpu_mode) (
                                        record->misc & MISC_MODE_MASK),
                                    .counters = none,
                                    .chain = none,
                                    .branches = none,
                                    .registers = none };
  sample->attr = attrs_find (attrs, sample->id);
  if (sample->attr == NO_ID)
    return true;
  const struct attr *attr = &attrs->list.items[sample->attr];
  uint64_t type = attr->sample_type;
  word_if (&in, type & SAMPLE_IDENTIFIER);
  sample->ip = word_if (&in, type & SAMPLE_IP);
  if (type & SAMPLE_TID)
    {
      sample->pid = (int32_t)cursor_u32 (&in);
      sample->tid = (int32_t)cursor_u32 (&in);
    }
  cursor_skip (&in, bytes_for (type
                               & (SAMPLE_TIME | SAMPLE_ADDR | SAMPLE_ID
                                  | SAMPLE_STREAM_ID | SAMPLE_CPU)));
  sample->period = type & SAMPLE_PERIOD ? cursor_uint (&in, 8) : attr->period;
  if (type & SAMPLE_READ)
    sample->counters = take_counters (&in, attr->read_format);
  if (type & SAMPLE_CALLCHAIN)
    sample->chain = take_items (&in, cursor_uint (&in, 8), 8);
  if (type & SAMPLE_RAW)
    cursor_skip (&in, cursor_u32 (&in));
  if (type & SAMPLE_BRANCH_STACK)
    sample->branches = take_branches (&in, attr->branch_type);
  sample->register_abi = word_if (&in, type & SAMPLE_REGS_USER);
  if (sample->register_abi != REGISTER_ABI_NONE)
    sample->registers = cursor_take (&in, bytes_for (attr->user_registers));
  if (type & SAMPLE_STACK_USER)
    sample->stack = take_stack (&in);
  return !in.failed;
}
