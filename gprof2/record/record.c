/* Run the program as often as asked, and say what the samples lack.  */

#include "gprof2/record/record.h"

#include "gprof2/record/collector.h"
#include "gprof2/record/launch.h"
#include "gprof2/record/obstacles.h"
#include "gprof2/record/sampler_file.h"
#include "gprof2/record/standard_input.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

/* A shell's status for a signal is this and its number.  */
#define SIGNAL_STATUS 128

/* Fewer cut stacks than either change no conclusion.  */
#define NOTABLE_SHARE 0.01
#define NOTABLE_STACKS 4

/* The ends of processes, and of short threads, stay below either.  */
#define NOTABLE_UNSAMPLED_SHARE 0.25
#define NOTABLE_UNSAMPLED_SECONDS 0.1

#define MOST_OBSTACLE_NOTES 5

struct session
{
  struct recording *recording;
  const struct record_plan *plan;
  struct record_outcome *outcome;
  struct notes *notes;
  char *sampler;
  struct launcher launcher;
  struct findings findings;
  uint64_t lost_samples, untimed_threads;
  size_t survivors; /* Processes that outlived the program.  */
  size_t uncounted; /* Those that wrote no gmon.out, though built with -pg.  */
  unsigned runs;    /* So far.  */
};

/* Only a name: a process that was built with -pg makes the folder.  */
static const char *
name_counts_folder (struct arena *strings)
{
  char *temporary = lrealpath (choose_tmpdir ());
  uint64_t key = (uint64_t)getpid ();
  while (getrandom (&key, sizeof key, 0) < 0 && errno == EINTR)
    continue;
  const char *name
      = arena_format (strings, "%s/gprof2-%016" PRIx64, temporary, key);
  free (temporary);
  return name;
}

static void
take_counts (struct session *session)
{
  struct record_outcome *outcome = session->outcome;
  struct findings *findings = &session->findings;
  const char *other_program = NULL;
  for (size_t i = 0; i < findings->counted.count; i++)
    {
      const struct counted_process *process = &findings->counted.items[i];
      if (process->program == NO_ID)
        continue;
      const char *program
          = session->recording->files.items[process->program].path;
      const char *path = arena_format (
          &outcome->strings, "%s/%" PRIu64 ".%" PRId32, outcome->counts_folder,
          process->serial, process->pid);
      if (!outcome->counted_program)
        outcome->counted_program
            = arena_format (&outcome->strings, "%s", program);
      if (strcmp (program, outcome->counted_program) != 0)
        other_program = program;
      else if (access (path, R_OK) == 0)
        VECTOR_APPEND (&outcome->count_paths, path);
      else
        session->uncounted++;
    }
  if (other_program)
    notes_add (session->notes,
               "%s: its call counts are left out; a report takes those of one "
               "program, here %s",
               other_program, outcome->counted_program);
  if (session->uncounted > 0)
    notes_add (session->notes,
               "%s: the call counts of %zu process%s are missing; -pg writes "
               "them only at exit or a return from main",
               session->plan->command[0], session->uncounted,
               session->uncounted == 1 ? "" : "es");
}

/* The kernel's figure leaves out children that nobody waited for.  */
static void
collect (struct session *session, struct inbox *inbox)
{
  struct recording *recording = session->recording;
  uint32_t id = recording_add_run (recording, session->plan->command[0]);
  struct collector *collector
      = collector_new (recording, id, session->plan->unwinding,
                       session->sampler, &session->findings);
  for (bool has_ended = false; !has_ended;)
    {
      has_ended = launcher_wait (&session->launcher, inbox->pause);
      inbox_read (inbox, collector_read, collector);
    }
  struct recording_run *run = &recording->runs.items[id];
  run->cpu_seconds
      = fmax (session->launcher.cpu_seconds, collector_seconds (collector));
  run->wall_seconds = session->launcher.wall_seconds;
  session->lost_samples += inbox->channel->lost_samples;
  session->untimed_threads += inbox->channel->untimed_threads;
  session->survivors += inbox_writers (inbox);
  session->uncounted += collector_uncounted (collector);
  collector_free (collector);
}

/* Each run has a channel of its own, which no survivor of another can use.  */
static bool
run_once (struct session *session, struct error *error)
{
  struct inbox inbox;
  if (!inbox_open (&inbox, session->outcome->counts_folder, error))
    return false;
  /* Serial numbers name the files of counts, so they differ between runs.  */
  inbox.channel->last_serial = (uint64_t)session->runs << 40;
  bool ok = launcher_start (&session->launcher, session->plan->command,
                            session->sampler, inbox.id, error);
  if (ok)
    collect (session, &inbox);
  inbox_close (&inbox);
  session->runs++;
  return ok;
}

static void
note_ending (struct session *session)
{
  const char *name = session->plan->command[0];
  int status = session->launcher.status;
  session->outcome->status = WIFSIGNALED (status)
                                 ? SIGNAL_STATUS + WTERMSIG (status)
                                 : WEXITSTATUS (status);
  if (WIFSIGNALED (status))
    notes_add (session->notes, "%s: was ended by signal %d (%s)", name,
               WTERMSIG (status), strsignal (WTERMSIG (status)));
  else if (status != 0)
    notes_add (session->notes, "%s: exited with status %d", name,
               WEXITSTATUS (status));
  if (session->runs < session->plan->runs)
    notes_add (session->notes, "%s: stopped after run %u of %u", name,
               session->runs, session->plan->runs);
  if (session->runs < session->plan->runs && status == 0)
    session->outcome->status = SIGNAL_STATUS + session->launcher.stop_signal;
}

static void
note_unseen (struct session *session)
{
  const struct string_pool *obstacles = &session->findings.obstacles;
  const char *name = session->plan->command[0];
  for (uint32_t i = 0; i < obstacles->entries.count && i < MOST_OBSTACLE_NOTES;
       i++)
    notes_add (session->notes, "%s", string_pool_text (obstacles, i));
  if (session->findings.starts == 0)
    notes_add (session->notes,
               "%s: the sampler did not start in it; perhaps a library that "
               "it needs is missing, or a sandbox forbids shared memory",
               name);
  if (session->survivors > 0)
    notes_add (session->notes,
               "%s: left %zu process%s running, sampled only until it ended; "
               "have it wait, or keep a server in the foreground",
               name, session->survivors, session->survivors == 1 ? "" : "es");
}

static void
warn_of_unsampled_time (struct recording *recording)
{
  struct run_times times = recording_run_times (recording);
  if (times.unsampled > fmax (NOTABLE_UNSAMPLED_SHARE * times.measured,
                              NOTABLE_UNSAMPLED_SECONDS))
    notes_add (&recording->run_caveats,
               "%.2f of %.2f CPU seconds are in no sample.  The sampler does "
               "not reach static programs, sandboxes, other users' processes, "
               "or threads that libc did not start for the program.",
               times.unsampled, times.measured);
}

static void
add_caveats (struct session *session)
{
  struct notes *caveats = &session->recording->run_caveats;
  const struct findings *findings = &session->findings;
  double notable
      = fmax (NOTABLE_SHARE * (double)findings->samples, NOTABLE_STACKS);
  if (session->lost_samples > 0)
    notes_add (caveats,
               "%" PRIu64 " of %" PRIu64 " samples were lost because gprof2 "
               "fell behind the program.",
               session->lost_samples,
               session->lost_samples + findings->samples);
  if (session->untimed_threads > 0)
    notes_add (caveats,
               "The kernel refused a timer to %" PRIu64 " of the threads, so "
               "they have no samples.  Raise ulimit -i.",
               session->untimed_threads);
  if (session->lost_samples == 0 && session->untimed_threads == 0)
    warn_of_unsampled_time (session->recording);
  if ((double)findings->deep_stacks > notable)
    notes_add (caveats,
               "%" PRIu64 " of %" PRIu64 " stacks were deeper than the "
               "sampler copies, or went on in another stack, so the totals of "
               "outer callers are too low.",
               findings->deep_stacks, findings->samples);
  if ((double)findings->stuck_stacks > notable)
    notes_add (
        caveats,
        "%" PRIu64 " of %" PRIu64 " stacks end in code that is missing "
        "or has no unwind tables, so the totals of outer callers are too low.",
        findings->stuck_stacks, findings->samples);
}

static bool
run_again (struct session *session, struct standard_input input,
           struct error *error)
{
  const struct launcher *launcher = &session->launcher;
  while (session->runs < session->plan->runs && launcher->status == 0
         && !launcher->stop_signal)
    {
      standard_input_rewind (input);
      if (!run_once (session, error))
        return false;
    }
  if (session->runs > 1 && standard_input_was_drained (input))
    notes_add (&session->recording->run_caveats,
               "The runs shared one pipe as their standard input, so they did "
               "not read the same.  Give a file, which is rewound for each.");
  return true;
}

static bool
run_all (struct session *session, struct error *error)
{
  struct standard_input input = { .offset = -1 };
  if (session->plan->runs > 1)
    input = standard_input_mark ();
  launcher_open (&session->launcher, session->plan->ignores_file_limit);
  bool ok = run_once (session, error) && run_again (session, input, error);
  launcher_close (&session->launcher);
  return ok;
}

bool
record_program (struct recording *recording, const struct record_plan *plan,
                struct record_outcome *outcome, struct notes *notes,
                struct error *error)
{
  char *obstacle = obstacle_of_program (plan->command[0], "");
  if (obstacle)
    {
      error_set (error, "%s", obstacle);
      free (obstacle);
      return false;
    }
  struct session session = { .recording = recording,
                             .plan = plan,
                             .outcome = outcome,
                             .notes = notes,
                             .sampler = sampler_file_find (error) };
  outcome->counts_folder = name_counts_folder (&outcome->strings);
  bool ok = session.sampler && run_all (&session, error);
  if (ok)
    {
      take_counts (&session);
      note_ending (&session);
      note_unseen (&session);
      add_caveats (&session);
    }
  findings_free (&session.findings);
  free (session.sampler);
  return ok;
}

void
record_outcome_free (struct record_outcome *outcome)
{
  DIR *folder
      = outcome->counts_folder ? opendir (outcome->counts_folder) : NULL;
  if (folder)
    {
      for (const struct dirent *entry; (entry = readdir (folder));)
        unlinkat (dirfd (folder), entry->d_name, 0);
      closedir (folder);
      rmdir (outcome->counts_folder);
    }
  free ((void *)outcome->count_paths.items);
  arena_free (&outcome->strings);
}
