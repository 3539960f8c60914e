/* Say what gmon.out could not hold.  */

#include "gprof2/placement/caveats.h"

#include "gprof2/placement/fork_copies.h"
#include "gprof2/placement/provenance.h"

/* So many calls take several ticks of the clock, however little they do.  */
#define MANY_CALLS 100000000

static void
note_missing_rate (const struct profile *profile, struct notes *notes)
{
  for (size_t i = 0; i < profile->histograms.count; i++)
    if (profile->histograms.items[i].rate == 0)
      {
        notes_add (
            notes,
            "%s: gives a sampling rate of 0; times assume %d samples a second",
            profile->histograms.items[i].path, DEFAULT_RATE);
        return;
      }
}

/* The linker puts main, at -O2, and hot functions before _start.  */
static bool
note_unsampled_start (struct checks checks)
{
  const struct code *code = &checks.program->code;
  const struct profile *profile = checks.profile;
  if (!provenance_starts_at_entry (code, profile))
    return false;
  uint64_t low = profile->histograms.items[0].low;
  const char *victim = NULL;
  for (size_t i = 0; i < code->functions->list.count
                     && code->functions->list.items[i].address < low;
       i++)
    if (strcmp (code->functions->list.items[i].symbol->name, "main") == 0)
      victim = "main";
  for (size_t i = 0; !victim && i < profile->arcs.count; i++)
    if (profile->arcs.items[i].to < low
        && functions_at (code->functions, profile->arcs.items[i].to) != NO_ID)
      victim = "a function that ran";
  if (victim)
    notes_add (
        checks.notes,
        "%s: starts at _start, as with glibc before 2.35, so the time "
        "of %s, which lies below, and the calls that it makes are lost; "
        "compile with -fno-reorder-functions, or use --run",
        profile->files.items[0].path, victim);
  return victim != NULL;
}

static uint64_t
count_calls (const struct profile *profile)
{
  uint64_t calls = 0;
  for (size_t i = 0; i < profile->arcs.count; i++)
    calls += profile->arcs.items[i].count;
  return calls;
}

static const char *
usual_causes (const struct profile *profile)
{
  if (profile->histograms.count == 0)
    return "its writer only counted calls";
  if (profile->has_library_file)
    return "the library ran only briefly, or the program was built with -pg "
           "and took the one timer for itself";
  return count_calls (profile) >= MANY_CALLS
             ? "so many calls take time, so SIGPROF was probably blocked, or "
               "the process was a child of fork"
             : "the run was too short, spent its time waiting or in shared "
               "libraries, or blocked or ignored SIGPROF";
}

static void
note_no_samples (struct checks checks, const struct hazards *hazards)
{
  const struct profile *profile = checks.profile;
  const char *path = profile->files.items[0].path;
  bool forks = hazards->of[HAZARD_FORK].callee != NULL;
  struct hazard cause = hazards->of[forks ? HAZARD_FORK : HAZARD_SIGNALS];
  if (cause.callee && profile->histograms.count > 0
      && !profile->has_library_file)
    notes_add (checks.notes,
               "%s: has no samples, so every time is zero; %s calls %s, %s; "
               "try --run",
               path, cause.caller, cause.callee,
               forks ? "and a child of fork takes no samples"
                     : "and may have blocked SIGPROF, the timer's signal");
  else
    notes_add (checks.notes,
               "%s: has no samples, so every time is zero; %s; try --run",
               path, usual_causes (profile));
}

static void
note_library_calls (struct checks checks)
{
  const struct profile *profile = checks.profile;
  uint64_t calls = 0;
  for (size_t i = 0; i < profile->arcs.count; i++)
    if (provenance_enters_library (&checks.program->code, profile,
                                   profile->arcs.items[i]))
      calls += profile->arcs.items[i].count;
  if (calls > 0)
    notes_add (checks.notes,
               "%s: %" PRIu64 " of its calls went into a shared library built "
               "with -pg, which it neither names nor samples; --run does both",
               profile->files.items[0].path, calls);
}

static void
warn_of_full_bins (const struct profile *profile, struct notes *warnings)
{
  const char *first = NULL;
  size_t bins = 0;
  for (size_t i = 0; i < profile->files.count; i++)
    {
      const struct profile_file *file = &profile->files.items[i];
      if (!first && file->full_bins > 0)
        first = file->path;
      bins += file->full_bins;
    }
  if (first)
    notes_add (warnings,
               "%zu %s saturated at 65535 samples (in %s), so the hottest "
               "code is hotter than shown.  Add up shorter runs instead.",
               bins, bins == 1 ? "bin is" : "bins are", first);
}

static void
warn_of_full_table (const struct profile *profile, struct notes *warnings)
{
  for (size_t i = 0; i < profile->files.count; i++)
    if (profile->files.items[i].has_full_arc_table)
      {
        notes_add (warnings,
                   "The table of calls in %s is full, so the counts are too "
                   "low: calls from new places were lost from then on.",
                   profile->files.items[i].path);
        return;
      }
}

static void
warn_of_threads (const struct profile *profile, struct hazard threads,
                 struct notes *warnings)
{
  if (threads.callee && profile->has_arcs)
    notes_add (
        warnings,
        "The program can start threads: %s calls %s.  If it did, the "
        "counts are too low, as calls made at the same moment are lost.",
        threads.caller, threads.callee);
}

static void
warn_of_forks (const struct profile *profile, struct hazard fork,
               bool is_fork_noted, struct notes *warnings)
{
  struct fork_copies repeats = fork_copies_find (profile, fork.callee != NULL);
  if (repeats.count > 0)
    notes_add (warnings,
               "%s seems to repeat data of %s%s.  A child of fork inherits "
               "its parent's counts and takes no samples itself, so their "
               "sum counts that work twice.",
               repeats.child->path, repeats.parent->path,
               repeats.count > 1 ? ", and more files do likewise" : "");
  else if (fork.callee && !is_fork_noted)
    notes_add (warnings,
               "The program can fork: %s calls %s.  If it did, the child's "
               "time is missing, as it takes no samples; --run follows it.",
               fork.caller, fork.callee);
}

void
caveats_find (struct checks checks, struct caveat_request request,
              struct notes *warnings)
{
  const struct profile *profile = checks.profile;
  const struct hazards hazards = request.hazards;
  bool is_explained = !request.is_mismatched && note_unsampled_start (checks);
  bool is_empty = request.uses_samples && !is_explained
                  && profile_sample_count (profile) == 0;
  if (request.uses_samples)
    {
      note_missing_rate (profile, checks.notes);
      warn_of_full_bins (profile, warnings);
    }
  if (is_empty)
    note_no_samples (checks, &hazards);
  if (request.uses_samples && !request.is_mismatched)
    note_library_calls (checks);
  warn_of_full_table (profile, warnings);
  /* LD_PROFILE counts atomically, in a file that all processes share.  */
  if (profile->has_library_file)
    return;
  warn_of_threads (profile, hazards.of[HAZARD_THREADS], warnings);
  if (!request.is_run)
    warn_of_forks (profile, hazards.of[HAZARD_FORK],
                   is_empty || !request.uses_samples, warnings);
}
