/* Find the calls that start threads, fork, or hold off the timer's signal,
   and ask the profile whether the functions that hold them ran.  */

#include "gprof2/placement/hazards.h"

#include "gprof2/placement/call_search.h"
#include "gprof2/profile/gmon/geometry.h"
#include "lib/sort.h"

#include <fnmatch.h>

/* A pattern leaves out leading underscores, and whatever follows an @.  */
static const struct culprit
{
  enum hazard_kind kind;
  const char *pattern, *shown;
} culprits[] = {
  { HAZARD_THREADS, "pthread_create", NULL },
  { HAZARD_THREADS, "thrd_create", NULL },
  { HAZARD_THREADS, "ZNSt6thread15_M_start_thread*", "std::thread" },
  { HAZARD_THREADS, "ZN5boost6thread21start_thread_noexcept*",
    "boost::thread" },
  { HAZARD_THREADS, "ZN7QThread5start*", "QThread::start" },
  { HAZARD_THREADS, "ZN3std3sys*6thread*6Thread3new17h*", "std::thread" },
  { HAZARD_THREADS, "RNv*_3std3sys*6thread*6Thread3new", "std::thread" },
  { HAZARD_THREADS, "ZN3tbb6detail2r116execute_and_wait*", "TBB" },
  { HAZARD_THREADS, "GOMP_parallel*", "OpenMP" },
  { HAZARD_THREADS, "kmpc_fork_call", "OpenMP" },
  { HAZARD_THREADS, "system__tasking__stages__activate_tasks",
    "Ada's tasking" },
  { HAZARD_THREADS, "g_thread_new", NULL },
  { HAZARD_THREADS, "uv_thread_create", NULL },
  { HAZARD_THREADS, "SDL_CreateThread", NULL },
  { HAZARD_THREADS, "CreateThread", NULL },
  { HAZARD_THREADS, "beginthread", "_beginthread" },
  { HAZARD_THREADS, "beginthreadex", "_beginthreadex" },
  { HAZARD_FORK, "fork", NULL },
  { HAZARD_FORK, "libc_fork", "fork" },
  { HAZARD_FORK, "forkpty", NULL },
  { HAZARD_FORK, "daemon", NULL },
  { HAZARD_SIGNALS, "sigprocmask", NULL },
  { HAZARD_SIGNALS, "pthread_sigmask", NULL },
  { HAZARD_SIGNALS, "sigblock", NULL },
  { HAZARD_SIGNALS, "sighold", NULL },
  { HAZARD_SIGNALS, "setitimer", NULL },
};

_Static_assert(ARRAY_SIZE (culprits) <= 32, "a set of culprits fits a word");

/* Names lie in another order than their functions.  */
#define NAMES_AHEAD ((size_t)8)

/* A function that holds a call to a culprit.  */
struct suspect
{
  uint64_t address;
  const struct function *function;
  uint32_t culprit;
  bool has_run;
};

typedef VECTOR (struct suspect) suspect_vector;

struct inquiry
{
  const struct code *code;
  const struct profile *profile;
  /* By the first byte of a name: a bit for each culprit that it may be.  */
  uint32_t candidates[UINT8_MAX + 1];
  bool has_mcounts; /* They are sought when first needed.  */
  target_vector mcounts;
  struct hazards hazards;
};

/* Most names are dismissed by their first letters.  */
static bool
is_named_by (const char *name, const char *pattern)
{
  for (; *pattern && *pattern != '*'; name++, pattern++)
    if (*name != *pattern)
      return false;
  return *pattern ? fnmatch (pattern, name, 0) == 0 : !*name || *name == '@';
}

static uint32_t
culprit_named (const struct inquiry *inquiry, const char *name)
{
  while (*name == '_' || *name == '.')
    name++;
  for (uint32_t set = inquiry->candidates[(uint8_t)name[0]]; set;
       set &= set - 1)
    {
      uint32_t id = (uint32_t)__builtin_ctz (set);
      if (is_named_by (name, culprits[id].pattern))
        return id;
    }
  return NO_ID;
}

static uint32_t
mcount_named (const struct inquiry *inquiry, const char *name)
{
  (void)inquiry;
  return is_profiler_name (name) ? 0 : NO_ID;
}

static void
add_function (target_vector *targets, const struct function *function,
              uint32_t tag)
{
  VECTOR_APPEND (targets,
                 (struct call_target){ function->address, tag, false });
  if (function->symbol->local_entry > 0)
    VECTOR_APPEND (targets,
                   (struct call_target){ function->address
                                             + function->symbol->local_entry,
                                         tag, false });
}

static const struct function *
function_at (const struct code *code, uint64_t address)
{
  uint32_t id = functions_at (code->functions, address);
  return id == NO_ID ? NULL : &code->functions->list.items[id];
}

/* The functions and slots to any of whose names TAG_OF gives a tag.  */
static target_vector
targets_named (const struct inquiry *inquiry,
               uint32_t (*tag_of) (const struct inquiry *, const char *))
{
  const struct functions *functions = inquiry->code->functions;
  const struct image *image = inquiry->code->image;
  target_vector targets = { 0 };
  uint32_t tag;
  const struct function *list = functions->list.items;
  for (size_t i = 0; i < functions->list.count; i++)
    {
      if (i + 2 * NAMES_AHEAD < functions->list.count)
        {
          __builtin_prefetch (&list[i + 2 * NAMES_AHEAD].symbol->name);
          __builtin_prefetch (list[i + NAMES_AHEAD].symbol->name);
        }
      if ((tag = tag_of (inquiry, list[i].symbol->name)) != NO_ID)
        add_function (&targets, &list[i], tag);
    }
  for (size_t i = 0; i < functions->aliases.count; i++)
    {
      struct alias alias = functions->aliases.items[i];
      tag = tag_of (inquiry, alias.symbol->name);
      const struct function *function
          = tag == NO_ID ? NULL : function_at (inquiry->code, alias.address);
      if (function)
        add_function (&targets, function, tag);
    }
  for (size_t i = 0; i < image->slots.count; i++)
    if (!image->slots.items[i].is_for_stub
        && (tag = tag_of (inquiry, image->slots.items[i].name)) != NO_ID)
      VECTOR_APPEND (&targets, (struct call_target){
                                   image->slots.items[i].address, tag, true });
  for (size_t i = 0; i < image->own_slots.count; i++)
    {
      struct own_slot slot = image->own_slots.items[i];
      const struct function *function
          = function_at (inquiry->code, slot.target);
      tag = function ? tag_of (inquiry, function->symbol->name) : NO_ID;
      if (tag != NO_ID)
        VECTOR_APPEND (&targets,
                       (struct call_target){ slot.address, tag, true });
    }
  SORT_KEYED (&targets);
  return targets;
}

/* Whether FUNCTION was compiled with -pg, so that the profile would show it.
 */
static bool
is_counted (struct inquiry *inquiry, const struct function *function)
{
  if (!inquiry->has_mcounts)
    inquiry->mcounts = targets_named (inquiry, mcount_named);
  inquiry->has_mcounts = true;
  found_calls calls = call_search (
      inquiry->code, &inquiry->mcounts, function->address,
      min_u64 (function->end, function->address + PROLOGUE_BYTES));
  free (calls.items);
  return calls.count > 0;
}

/* A program may have a function of its own that is called daemon.  */
static void
drop_namesakes (struct inquiry *inquiry, target_vector *targets)
{
  size_t kept = 0;
  for (size_t i = 0; i < targets->count; i++)
    {
      const struct function *function
          = function_at (inquiry->code, targets->items[i].address);
      if (!function || function->symbol->is_stub
          || !is_counted (inquiry, function))
        targets->items[kept++] = targets->items[i];
    }
  targets->count = kept;
}

static suspect_vector
find_suspects (const struct code *code, const target_vector *targets)
{
  found_calls calls = call_search (code, targets, 0, UINT64_MAX);
  suspect_vector suspects = { 0 };
  for (size_t i = 0; i < calls.count; i++)
    {
      const struct function *function
          = function_at (code, calls.items[i].address);
      if (function && !function->symbol->is_stub)
        VECTOR_APPEND (
            &suspects,
            (struct suspect){ function->address, function, calls.items[i].tag,
                              is_main_name (function->symbol->name) });
    }
  free (calls.items);
  SORT_KEYED (&suspects);
  return suspects;
}

/* Something from LOW up to HIGH ran.  That tells only if it is all in one
   function.  */
static void
witness (suspect_vector *suspects, uint64_t low, uint64_t high)
{
  size_t upto = COUNT_UPTO (suspects->items, suspects->count, low);
  if (upto > 0 && high <= suspects->items[upto - 1].function->end)
    suspects->items[upto - 1].has_run = true;
}

static void
find_runs (const struct inquiry *inquiry, suspect_vector *suspects)
{
  const struct profile *profile = inquiry->profile;
  unsigned address_bytes = inquiry->code->image->address_bytes,
           window = profile_call_window (profile, address_bytes);
  for (size_t i = 0; i < profile->arcs.count; i++)
    {
      struct arc arc = profile->arcs.items[i];
      witness (suspects, arc.to, arc.to + 1);
      witness (suspects, arc.from - 1, arc.from + window - 1);
    }
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      struct bin_geometry geometry
          = bin_geometry_of (histogram, address_bytes);
      for (size_t j = 0; j < histogram->bins.count; j++)
        witness (suspects,
                 bin_start (geometry, histogram->bins.items[j].index),
                 bin_end (geometry, histogram->bins.items[j].index));
    }
  for (size_t i = suspects->count; i-- > 1;)
    if (suspects->items[i - 1].function == suspects->items[i].function)
      suspects->items[i - 1].has_run |= suspects->items[i].has_run;
}

static void
convict (struct inquiry *inquiry, const struct suspect *suspect)
{
  const struct culprit *culprit = &culprits[suspect->culprit];
  const char *name = suspect->function->symbol->name;
  struct hazard *hazard = &inquiry->hazards.of[culprit->kind];
  if (!hazard->callee)
    *hazard = (struct hazard){ name[0] == '_' ? "a function that ran" : name,
                               culprit->shown ? culprit->shown
                                              : culprit->pattern };
}

/* A helper that was not compiled with -pg leaves no trace, so it is taken to
   have run if a function that ran, and was so compiled, calls it.  Set
   *HELPERS to the helpers that call TARGETS; or if HELPERS is NULL, TARGETS
   are such helpers.  */
static void
examine_callers (struct inquiry *inquiry, const target_vector *targets,
                 target_vector *helpers)
{
  suspect_vector suspects = find_suspects (inquiry->code, targets);
  if (suspects.count > 0)
    find_runs (inquiry, &suspects);
  for (size_t i = 0; i < suspects.count; i++)
    {
      const struct suspect *suspect = &suspects.items[i];
      if (suspect->has_run
          && (helpers || is_counted (inquiry, suspect->function)))
        convict (inquiry, suspect);
      else if (helpers && culprits[suspect->culprit].kind != HAZARD_SIGNALS
               && !is_counted (inquiry, suspect->function))
        add_function (helpers, suspect->function, suspect->culprit);
    }
  free (suspects.items);
}

/* Each search reads all of the code.  */
static void
drop_settled (const struct inquiry *inquiry, target_vector *targets)
{
  size_t kept = 0;
  for (size_t i = 0; i < targets->count; i++)
    if (!inquiry->hazards.of[culprits[targets->items[i].tag].kind].callee)
      targets->items[kept++] = targets->items[i];
  targets->count = kept;
}

struct hazards
hazards_find (const struct code *code, const struct profile *profile)
{
  const struct code lineless
      = { code->image, code->functions, line_map_new (code->image, NULL) };
  struct inquiry inquiry = { .code = &lineless, .profile = profile };
  bool wants_signals = profile_sample_count (profile) == 0;
  for (uint32_t id = 0; id < ARRAY_SIZE (culprits); id++)
    if (wants_signals || culprits[id].kind != HAZARD_SIGNALS)
      inquiry.candidates[(uint8_t)culprits[id].pattern[0]] |= 1U << id;
  target_vector targets = targets_named (&inquiry, culprit_named),
                helpers = { 0 };
  drop_namesakes (&inquiry, &targets);
  examine_callers (&inquiry, &targets, &helpers);
  drop_settled (&inquiry, &helpers);
  SORT_KEYED (&helpers);
  examine_callers (&inquiry, &helpers, NULL);
  free (helpers.items);
  free (targets.items);
  free (inquiry.mcounts.items);
  line_map_free (lineless.lines);
  return inquiry.hazards;
}
