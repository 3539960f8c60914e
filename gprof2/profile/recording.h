/* What every input becomes: samples with their stacks, and counted calls.
   It knows no symbols and no run-time mappings.  Its tables are linked by
   ids, and equal entries are one.  */

#ifndef GPROF2_PROFILE_RECORDING_H
#define GPROF2_PROFILE_RECORDING_H

#include "lib/diagnostics.h"
#include "lib/id_map.h"
#include "lib/string_pool.h"

/* What was sampled.  */
struct event
{
  const char *name;  /* perf's, with its modifiers; or gmon.out's dimension. */
  char abbreviation; /* Of its unit, for the flat profile.  */
  bool is_time;      /* Its unit is the second.  */
  bool has_periods;  /* Weights are whole numbers: nanoseconds, for a time.  */
  bool has_stacks;
  bool lacks_some_stacks; /* Another file has it without them.  */
  double idle_weight;     /* Of a sample, for when there is none; or zero.  */
};

/* One file, or one execution of the program.  */
struct recording_run
{
  const char *path;
  double cpu_seconds;  /* Negative unless it was measured...  */
  double wall_seconds; /* ...and likewise.  */
  int64_t modified; /* Its file's time, in seconds since the epoch; or zero. */
  const char *kernel_release; /* As uname gives it; NULL if it is unknown.  */
};

struct thread
{
  uint32_t run;
  int32_t pid, tid; /* Zero if the input has none.  */
  const char *name; /* Its latest; may be empty.  */
};

/* What the position of a location means.  */
enum mapped_kind
{
  MAPPED_LINKED,   /* An address as the linker gave it.  */
  MAPPED_USER,     /* An offset in the file, or in the vdso.  */
  MAPPED_KERNEL,   /* An address in the running kernel or its modules.  */
  MAPPED_ANONYMOUS /* An address in process PID, outside any file.  */
};

#define BUILD_ID_BYTES 20

struct build_id
{
  uint8_t bytes[BUILD_ID_BYTES]; /* Zeros follow a shorter one.  */
  uint8_t size;                  /* Zero if it is unknown.  */
};

struct build_id_text
{
  char hex[2 * BUILD_ID_BYTES + 1];
};

struct build_id_text build_id_text (const struct build_id *id);

#define KERNEL_PATH "[kernel.kallsyms]"
#define VDSO_PATH "[vdso]"
#define ANONYMOUS_PATH "[anonymous]"

struct mapped_file
{
  enum mapped_kind kind;
  const char *path; /* Such as /bin/sh, [vdso] or [kernel.kallsyms].  */
  struct build_id build_id;
  uint32_t run; /* The first to map it.  Without a build id, the only one.  */
  uint64_t mapped_end; /* Where its mappings of code end in it; or zero.  */
  int32_t pid;         /* Zero unless it is anonymous.  */
  /* For the kernel: a symbol, or NULL, and the address that it ran at.  */
  const char *anchor;
  uint64_t anchor_address;
};

/* Within an instruction: a caller's is its return address less one.  */
struct location
{
  uint64_t position;
  uint32_t file;
};

struct stack
{
  uint32_t caller; /* An earlier stack, or NO_ID.  */
  uint32_t location;
};

struct sample
{
  uint32_t stack, thread, event;
  double count;  /* Fractional where a bin was shared out.  */
  double weight; /* The sum of their periods, or their worth in the unit.  */
};

struct counted_call
{
  uint32_t from, to; /* Locations: the call instruction, and in the callee.  */
  uint64_t count;
};

/* A location, and the stack that ends in it.  */
struct known_frame
{
  struct location location;
  uint32_t stack;
};

/* What could have been sampled.  */
enum coverage
{
  COVERS_PROCESSES, /* All code, in every object.  */
  COVERS_PROGRAM,   /* The program's own file, as under -pg.  */
  COVERS_LIBRARY    /* One library, as under LD_PROFILE.  */
};

/* Starts zeroed.  Several inputs may be added to one.  */
struct recording
{
  enum coverage coverage;
  VECTOR (struct event) events;
  VECTOR (struct recording_run) runs;
  VECTOR (struct thread) threads;
  VECTOR (struct mapped_file) files;
  VECTOR (struct location) locations;
  VECTOR (struct stack) stacks;
  VECTOR (struct sample) samples;
  VECTOR (struct counted_call) calls;
  text_vector joined_paths; /* Of profiles that gave calls, but no samples.  */
  struct notes caveats;     /* Whole sentences, for the reports' warnings.  */
  struct notes run_caveats; /* More of them, which are not notes yet.  */

  struct string_pool strings; /* Holds every text above.  */
  struct id_map file_ids, location_ids, stack_ids, sample_ids;
  VECTOR (struct known_frame) last_chain; /* From the outermost.  */
};

/* A copy of TEXT that lasts as long as RECORDING.  */
const char *recording_text (struct recording *recording, const char *text);

/* Whether A and B name one event of perf's, perhaps with modifiers that do not
   change what is counted.  perf's defaults for those differ by version.  */
bool event_names_agree (const char *a, const char *b);

/* Whether the events named A and B count in the same parts of the system, such
   as user code alone.  */
bool event_scopes_agree (const char *a, const char *b);

/* Each of these copies the texts that it is given, and returns an id.  */

/* Events of one name and abbreviation are one.  */
uint32_t recording_add_event (struct recording *recording, struct event event);

/* Its times are not measured.  */
uint32_t recording_add_run (struct recording *recording, const char *path);

/* Always a new one, since ids recur.  */
uint32_t recording_add_thread (struct recording *recording,
                               struct thread thread);

uint32_t recording_add_file (struct recording *recording,
                             struct mapped_file file);

uint32_t recording_add_location (struct recording *recording,
                                 struct location location);

/* The stack of the COUNT LOCATIONS, at least one, from the innermost.  */
uint32_t recording_add_chain (struct recording *recording,
                              const struct location *locations, size_t count);

void recording_add_sample (struct recording *recording, struct sample sample);

/* The CPU time of all the runs, and the part of it that is in no sample.  Both
   are zero unless every run was timed, as those of --run are.  */
struct run_times
{
  double measured, unsampled;
};

struct run_times recording_run_times (const struct recording *recording);

void recording_free (struct recording *recording);

/* How much weight makes one of EVENT's unit.  */
static inline double
event_weight_per_unit (const struct event *event)
{
  return event->is_time && event->has_periods ? 1e9 : 1;
}

#endif
