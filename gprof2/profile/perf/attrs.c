/* Read perf_event_attr, and name the events.  */

#include "gprof2/profile/perf/attrs.h"

#define NANOSECONDS_PER_SECOND 1000000000

static bool
is_clock (const struct attr *attr)
{
  return attr->type == EVENT_TYPE_SOFTWARE
         && (attr->config == SOFTWARE_CPU_CLOCK
             || attr->config == SOFTWARE_TASK_CLOCK);
}

/* These are bit fields, which a big-endian compiler fills from the top.  */
static uint64_t
read_flags (struct cursor *in)
{
  uint64_t stored = cursor_uint (in, 8), flags = 0;
  if (!in->big_endian)
    return stored;
  for (unsigned bit = 0; bit < 64; bit++)
    flags |= (stored >> (63 - bit) & 1) << bit;
  return flags;
}

/* An older attr is shorter, and the cursor then yields zeros.  */
static struct attr
read_attr (struct cursor in)
{
  struct attr attr = { .type = cursor_u32 (&in) };
  cursor_skip (&in, 4); /* Size.  */
  attr.config = cursor_uint (&in, 8);
  attr.period = cursor_uint (&in, 8);
  attr.sample_type = cursor_uint (&in, 8);
  attr.read_format = cursor_uint (&in, 8);
  attr.flags = read_flags (&in);
  cursor_skip (&in, 4 + 4 + 8 + 8); /* Wake-up and breakpoint.  */
  attr.branch_type = cursor_uint (&in, 8);
  attr.user_registers = cursor_uint (&in, 8);
  cursor_skip (&in, 4 + 4 + 8 + 4); /* Stack size, clock, other registers.  */
  attr.deepest_chain = cursor_u16 (&in);
  if (attr.deepest_chain == 0)
    attr.deepest_chain = PERF_USUAL_STACK_DEPTH;
  if (attr_has (&attr, ATTR_FREQUENCY))
    attr.period = is_clock (&attr) && attr.period > 0
                      ? NANOSECONDS_PER_SECOND / attr.period
                      : 1;
  attr.has_stacks = attr.sample_type & (SAMPLE_CALLCHAIN | SAMPLE_STACK_USER);
  return attr;
}

void
attrs_add (struct attrs *attrs, struct cursor in, struct cursor ids)
{
  while (cursor_left (&ids) >= 8)
    id_map_intern (&attrs->by_id, cursor_uint (&ids, 8), 0, attrs->list.count);
  VECTOR_APPEND (&attrs->list, read_attr (in));
}

/* The records that perf makes up have id zero.  */
uint32_t
attrs_find (const struct attrs *attrs, uint64_t id)
{
  if (attrs->list.count == 1)
    return 0;
  uint32_t index = id_map_find (&attrs->by_id, id, 0);
  return index == NO_ID && id == 0 && attrs->list.count > 0 ? 0 : index;
}

void
attrs_set_name (struct attrs *attrs, uint32_t index, struct cursor in)
{
  struct bytes name = padded_text (in);
  if (index < attrs->list.count && name.size > 0)
    attrs->list.items[index].name
        = arena_text (&attrs->names, (const char *)name.data, name.size);
}

static const char *
cache_event_name (uint32_t config, struct arena *arena)
{
  static const char *const caches[]
      = { "L1-dcache", "L1-icache", "LLC", "dTLB", "iTLB", "branch", "node" };
  static const char *const outcomes[][2]
      = { { "loads", "load-misses" },
          { "stores", "store-misses" },
          { "prefetches", "prefetch-misses" } };
  uint32_t cache = config & 0xff, operation = config >> 8 & 0xff,
           is_miss = config >> 16;
  if (cache >= ARRAY_SIZE (caches) || operation >= ARRAY_SIZE (outcomes)
      || is_miss > 1)
    return NULL;
  return arena_format (arena, "%s-%s", caches[cache],
                       outcomes[operation][is_miss]);
}

/* What perf calls the event, without modifiers; or NULL.  */
static const char *
standard_name (const struct attr *attr, struct arena *arena)
{
  static const char *const hardware[] = { "cycles",
                                          "instructions",
                                          "cache-references",
                                          "cache-misses",
                                          "branches",
                                          "branch-misses",
                                          "bus-cycles",
                                          "stalled-cycles-frontend",
                                          "stalled-cycles-backend",
                                          "ref-cycles" };
  static const char *const software[]
      = { "cpu-clock",        "task-clock",       "page-faults",
          "context-switches", "cpu-migrations",   "minor-faults",
          "major-faults",     "alignment-faults", "emulation-faults" };
  uint32_t number = (uint32_t)attr->config;
  switch (attr->type)
    {
    case EVENT_TYPE_HARDWARE:
      return number < ARRAY_SIZE (hardware) ? hardware[number] : NULL;
    case EVENT_TYPE_SOFTWARE:
      return number < ARRAY_SIZE (software) ? software[number] : NULL;
    case EVENT_TYPE_CACHE:
      return cache_event_name (number, arena);
    case EVENT_TYPE_RAW:
      return arena_format (arena, "r%" PRIx64, attr->config);
    default:
      return NULL;
    }
}

/* On a hybrid CPU, the upper half of a generic event's config is its PMU.  */
static const char *
made_up_name (const struct attr *attr, struct arena *arena)
{
  const char *name = standard_name (attr, arena);
  bool no_user = attr_has (attr, ATTR_EXCLUDE_USER),
       no_kernel = attr_has (attr, ATTR_EXCLUDE_KERNEL);
  const char *mode = no_user == no_kernel ? "" : no_user ? "k" : "u";
  int precision = (int)(attr->flags >> ATTR_PRECISE & 3);
  if (!name)
    name = arena_format (arena, "event-%" PRIu32 "-%" PRIx64, attr->type,
                         attr->config);
  else if (attr->type != EVENT_TYPE_RAW && attr->config >> 32)
    return arena_format (arena, "pmu%" PRIu64 "/%s/%s%.*s", attr->config >> 32,
                         name, mode, precision, "ppp");
  return arena_format (arena, "%s%s%s%.*s", name,
                       mode[0] || precision ? ":" : "", mode, precision,
                       "ppp");
}

/* NAME as the first COUNT of RECORDING's events spell it, if they have it.  */
static const char *
earlier_spelling (const struct recording *recording, size_t count,
                  const char *name)
{
  const char *spelling = name;
  while (count-- > 0)
    {
      const char *known = recording->events.items[count].name;
      if (strcmp (known, name) == 0)
        return name;
      if (event_names_agree (known, name))
        spelling = known;
    }
  return spelling;
}

/* Two attrs of one name sample the same work, and must not add up.  */
uint32_t *
attrs_add_events (struct attrs *attrs, struct recording *recording)
{
  uint32_t *ids = ids_new (attrs->list.count);
  struct string_pool taken = { 0 };
  size_t earlier = recording->events.count;
  for (size_t i = 0; i < attrs->list.count; i++)
    {
      const struct attr *attr = &attrs->list.items[i];
      if (attr->type == EVENT_TYPE_SOFTWARE && attr->config == SOFTWARE_DUMMY)
        continue;
      const char *name = earlier_spelling (
          recording, earlier,
          attr->name ? attr->name : made_up_name (attr, &attrs->names));
      if (string_pool_find (&taken, name) != NO_ID)
        name = arena_format (&attrs->names, "%s#%zu", name, i + 1);
      string_pool_intern (&taken, name);
      ids[i] = recording_add_event (
          recording,
          (struct event){ .name = name,
                          .abbreviation = is_clock (attr) ? 's' : 'e',
                          .is_time = is_clock (attr),
                          .has_periods = true,
                          .has_stacks = attr->has_stacks,
                          .idle_weight = (double)attr->period });
    }
  string_pool_free (&taken);
  return ids;
}

void
attrs_free (struct attrs *attrs)
{
  free (attrs->list.items);
  id_map_free (&attrs->by_id);
  arena_free (&attrs->names);
}
