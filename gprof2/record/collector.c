/* Unwind each sample as it comes, and weigh it by its thread's CPU clock.

   A sample weighs what the thread spent since the one before, and the last
   also takes what came after it.  A thread that ends before any tick finds it
   has no sample, so its time waits for the next thread that starts in the same
   code and has one.  Many short threads then weigh what they cost.  */

#include "gprof2/record/collector.h"

#include "gprof2/record/obstacles.h"
#include "gprof2/record/processes.h"
#include "lib/cursor.h"

/* Several ticks.  More than this is not what ticks miss by chance, and no
   sample can stand for it.  */
#define MOST_CARRIED_NANOSECONDS 50000000

#ifdef __aarch64__
#define OWN_REGISTERS REGISTERS_AARCH64
#define KNOWN_REGISTERS UINT32_MAX
#else
#define OWN_REGISTERS REGISTERS_X86_64
#define KNOWN_REGISTERS UINT16_MAX
#endif

/* Numbers by key; each starts as zero.  */
struct tally
{
  struct id_map ids;
  VECTOR (uint64_t) values;
};

struct sampled_thread
{
  uint32_t id;         /* In the recording.  */
  uint32_t last_stack; /* NO_ID until a tick has found it.  */
};

struct collector
{
  struct recording *recording;
  uint32_t run, event;
  struct unwinding unwinding;
  const char *sampler;
  struct findings *findings;
  struct processes processes;
  VECTOR (struct sampled_thread) threads;
  struct id_map thread_ids; /* By serial.  */
  struct tally owed;        /* By kin: the time of threads with no sample.  */
  struct tally accounted;   /* By pid: the clock that an exec will inherit.  */
  uint64_t nanoseconds;
  location_vector chain;
};

static uint64_t *
tally_at (struct tally *tally, uint64_t key)
{
  uint32_t id = id_map_intern (&tally->ids, key, 0, tally->values.count);
  if (id == tally->values.count)
    VECTOR_APPEND (&tally->values, 0);
  return &tally->values.items[id];
}

static void
tally_free (struct tally *tally)
{
  id_map_free (&tally->ids);
  free (tally->values.items);
}

struct collector *
collector_new (struct recording *recording, uint32_t run,
               struct unwinding unwinding, const char *sampler,
               struct findings *findings)
{
  const struct event cpu_clock = { .name = "cpu-clock",
                                   .abbreviation = 's',
                                   .is_time = true,
                                   .has_periods = true,
                                   .has_stacks = true };
  struct collector *collector = XNEW (struct collector);
  *collector = (struct collector){
    .recording = recording,
    .run = run,
    .event = recording_add_event (recording, cpu_clock),
    .unwinding = unwinding,
    .sampler = recording_text (recording, sampler),
    .findings = findings,
    .processes = { .recording = recording, .run = run }
  };
  return collector;
}

static struct sampled_thread *
thread_of (struct collector *collector, const struct message *message)
{
  struct recording *recording = collector->recording;
  uint32_t index = id_map_intern (&collector->thread_ids, message->thread, 0,
                                  collector->threads.count);
  if (index == collector->threads.count)
    {
      struct thread thread
          = { collector->run, message->pid, message->tid, "" };
      VECTOR_APPEND (&collector->threads,
                     (struct sampled_thread){
                         recording_add_thread (recording, thread), NO_ID });
    }
  struct sampled_thread *thread = &collector->threads.items[index];
  recording->threads.items[thread->id].name
      = recording_text (recording, message->name);
  return thread;
}

static void
add_sample (struct collector *collector, const struct sampled_thread *thread,
            uint32_t stack, unsigned count, uint64_t nanoseconds)
{
  collector->findings->samples += count;
  recording_add_sample (collector->recording,
                        (struct sample){ stack, thread->id, collector->event,
                                         count, (double)nanoseconds });
}

/* Code that no object holds was made at run time.  */
static struct location
location_of (struct collector *collector, const struct process *process,
             const struct message *message)
{
  struct location location;
  if (address_space_find (&process->space, message->address, &location))
    return location;
  const struct mapped_file generated = { .kind = MAPPED_ANONYMOUS,
                                         .path = ANONYMOUS_PATH,
                                         .pid = message->pid,
                                         .run = collector->run };
  return (struct location){
    message->address, recording_add_file (collector->recording, generated)
  };
}

static void
drop_sampler_frames (struct collector *collector)
{
  location_vector *chain = &collector->chain;
  size_t kept = 0;
  for (size_t i = 0; i < chain->count; i++)
    if (collector->recording->files.items[chain->items[i].file].path
        != collector->sampler)
      chain->items[kept++] = chain->items[i];
  if (kept > 0)
    chain->count = kept;
}

static uint32_t
unwind (struct collector *collector, const struct message *message,
        struct bytes body)
{
  struct process *process = processes_find (&collector->processes, message);
  struct stack_copy copy = { .set = OWN_REGISTERS,
                             .pc = message->address,
                             .known = KNOWN_REGISTERS };
  struct cursor in = cursor_at (body, 0, false);
  _Static_assert(STACK_COPY_REGISTERS == MESSAGE_REGISTERS, "one each");
  for (size_t i = 0; i < MESSAGE_REGISTERS; i++)
    copy.registers[i] = cursor_uint (&in, 8);
  copy.memory_address = cursor_uint (&in, 8);
  copy.memory = (struct bytes){ in.next, cursor_left (&in) };

  process->has_worked = true;
  collector->chain.count = 0;
  VECTOR_APPEND (&collector->chain, location_of (collector, process, message));
  enum unwind_end end = collector->unwinding.unwind (
      collector->unwinding.context, &process->space, &copy, &collector->chain);
  collector->findings->deep_stacks += end == UNWIND_PAST_COPY;
  collector->findings->stuck_stacks += end == UNWIND_STUCK;
  drop_sampler_frames (collector);
  return recording_add_chain (collector->recording, collector->chain.items,
                              collector->chain.count);
}

static void
read_sample (struct collector *collector, const struct message *message,
             struct bytes body)
{
  struct sampled_thread *thread = thread_of (collector, message);
  uint64_t weight = message->spent;
  if (thread->last_stack == NO_ID)
    {
      uint64_t *owed = tally_at (&collector->owed, message->kin);
      weight += min_u64 (*owed, MOST_CARRIED_NANOSECONDS);
      *owed = 0;
    }
  thread->last_stack = unwind (collector, message, body);
  add_sample (collector, thread, thread->last_stack, 1, weight);
}

static void
read_rest (struct collector *collector, const struct message *message)
{
  uint32_t index = id_map_find (&collector->thread_ids, message->thread, 0);
  if (index == NO_ID || collector->threads.items[index].last_stack == NO_ID)
    *tally_at (&collector->owed, message->kin) += message->spent;
  else if (message->spent <= MOST_CARRIED_NANOSECONDS)
    {
      const struct sampled_thread *thread = thread_of (collector, message);
      add_sample (collector, thread, thread->last_stack, 0, message->spent);
    }
}

/* The exec and the loading come before any timer, but their cost is known.  */
static void
read_start (struct collector *collector, const struct message *message)
{
  uint64_t before = *tally_at (&collector->accounted, (uint32_t)message->pid);
  uint64_t weight = message->clock - (before <= message->clock ? before : 0);
  struct location entry = location_of (
      collector, processes_find (&collector->processes, message), message);
  collector->findings->starts++;
  collector->nanoseconds += weight;
  add_sample (collector, thread_of (collector, message),
              recording_add_chain (collector->recording, &entry, 1), 1,
              weight);
}

static void
look_at_program (struct findings *findings, struct bytes body)
{
  const char *name, *folder;
  path_body_read (body, &name, &folder);
  char *key = concat (strchr (name, '/') ? folder : "", "/", name, NULL);
  size_t known = findings->tried.entries.count;
  bool is_new
      = string_pool_copy (&findings->tried, key, strlen (key)) == known;
  char *obstacle = is_new ? obstacle_of_program (name, folder) : NULL;
  if (obstacle)
    string_pool_copy (&findings->obstacles, obstacle, strlen (obstacle));
  free (obstacle);
  free (key);
}

static void
read_counts (struct collector *collector, const struct message *message)
{
  struct process *process = processes_find (&collector->processes, message);
  process->owes_counts = false;
  VECTOR_APPEND (&collector->findings->counted,
                 (struct counted_process){ message->process, message->pid,
                                           process->program });
}

void
collector_read (void *context, const struct message *message,
                struct bytes body)
{
  struct collector *collector = context;
  switch (message->kind)
    {
    case MESSAGE_START:
      read_start (collector, message);
      break;
    case MESSAGE_PROGRAM:
    case MESSAGE_OBJECT:
      processes_load (&collector->processes, message, body);
      break;
    case MESSAGE_SAMPLE:
      read_sample (collector, message, body);
      break;
    case MESSAGE_REST:
      processes_find (&collector->processes, message)->has_worked = true;
      read_rest (collector, message);
      break;
    case MESSAGE_EXEC:
      read_rest (collector, message);
      look_at_program (collector->findings, body);
      break;
    case MESSAGE_SPAWN:
      look_at_program (collector->findings, body);
      break;
    case MESSAGE_COUNTING:
      processes_find (&collector->processes, message)->owes_counts = true;
      break;
    case MESSAGE_COUNTS:
      read_counts (collector, message);
      break;
    default:
      break;
    }
  if (message->kind != MESSAGE_START)
    collector->nanoseconds += message->spent;
  if (message->kind == MESSAGE_EXEC
      || (message->clock > 0 && message->tid == message->pid))
    *tally_at (&collector->accounted, (uint32_t)message->pid)
        = message->kind == MESSAGE_REST ? 0 : message->clock;
}

double
collector_seconds (const struct collector *collector)
{
  return (double)collector->nanoseconds / 1e9;
}

/* A child that only goes on to an exec has no calls to speak of.  */
size_t
collector_uncounted (const struct collector *collector)
{
  const struct processes *processes = &collector->processes;
  size_t count = 0;
  for (size_t i = 0; i < processes->list.count; i++)
    count += processes->list.items[i].owes_counts
             && processes->list.items[i].has_worked;
  return count;
}

void
collector_free (struct collector *collector)
{
  processes_free (&collector->processes);
  free (collector->threads.items);
  id_map_free (&collector->thread_ids);
  tally_free (&collector->owed);
  tally_free (&collector->accounted);
  free (collector->chain.items);
  free (collector);
}

void
findings_free (struct findings *findings)
{
  free (findings->counted.items);
  string_pool_free (&findings->tried);
  string_pool_free (&findings->obstacles);
}
