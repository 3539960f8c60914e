/* Compare the sketches of profile files.  */

#include "gprof2/placement/fork_copies.h"

#include <math.h>

/* Relatives have nearby process ids, so they are named close together.  */
#define NEIGHBOURS 8

/* Odds, in bits, that two separate runs do not reach by chance; and the same
   where they made different calls, and so have less reason to agree.  */
#define CERTAIN_BITS 30
#define CERTAIN_BITS_IF_UNLIKE 15

struct likeness
{
  bool is_within;         /* No bucket of the child exceeds the parent's.  */
  uint64_t equal_samples; /* In the buckets that are equal.  */
  double bits;            /* The odds against those being so by chance.  */
};

static struct likeness
compare (const struct profile_sketch *child,
         const struct profile_sketch *parent)
{
  struct likeness likeness = { .is_within = true };
  for (size_t i = 0; i < SKETCH_BUCKETS && likeness.is_within; i++)
    {
      uint32_t count = child->buckets[i];
      likeness.is_within = count <= parent->buckets[i];
      if (count == 0 || count != parent->buckets[i])
        continue;
      likeness.equal_samples += count;
      /* The peak of a Poisson distribution.  */
      likeness.bits += log2 (2 * M_PI * count) / 2;
    }
  return likeness;
}

/* GMON_OUT_PREFIX names each process's file PREFIX.PID.  */
static bool
share_prefix (const char *a, const char *b)
{
  const char *dot = strrchr (a, '.');
  size_t length = dot ? (size_t)(dot - a) + 1 : 0;
  return dot && strncmp (a, b, length) == 0
         && !a[length + strspn (a + length, "0123456789")]
         && !b[length + strspn (b + length, "0123456789")];
}

/* Two runs of a deterministic program make the same calls in about the same
   time, and with few hot bins one can well lie within the other.  */
static bool
is_repeat (const struct profile_file *child, const struct profile_file *parent,
           bool forks)
{
  const struct profile_sketch *less = &child->sketch, *more = &parent->sketch;
  struct likeness likeness = compare (less, more);
  if (!likeness.is_within || less->samples == 0)
    return false;
  bool is_mostly_equal = 2 * likeness.equal_samples >= less->samples;
  bool is_other_run
      = less->calls == more->calls
        && (double)(more->samples - less->samples)
               <= 2 * sqrt ((double)(more->samples + less->samples));
  return (is_mostly_equal
          && likeness.bits >= (less->calls == more->calls
                                   ? CERTAIN_BITS
                                   : CERTAIN_BITS_IF_UNLIKE))
         || (forks && !is_other_run
             && (is_mostly_equal || share_prefix (child->path, parent->path)));
}

/* Of two files with equal samples, the earlier counts as the parent.  */
static const struct profile_file *
find_parent (const struct profile *profile, size_t child, size_t fullest,
             bool forks)
{
  const struct profile_file *files = profile->files.items;
  if (child != fullest && is_repeat (&files[child], &files[fullest], forks))
    return &files[fullest];
  for (size_t i = child - min_u64 (child, NEIGHBOURS);
       i <= child + NEIGHBOURS && i < profile->files.count; i++)
    if ((i < child || files[i].sketch.samples > files[child].sketch.samples)
        && is_repeat (&files[child], &files[i], forks))
      return &files[i];
  return NULL;
}

struct fork_copies
fork_copies_find (const struct profile *profile, bool forks)
{
  const struct profile_file *files = profile->files.items;
  struct fork_copies repeats = { 0 };
  if (profile->files.count < 2)
    return repeats;
  size_t fullest = 0;
  for (size_t i = 1; i < profile->files.count; i++)
    if (files[i].sketch.samples > files[fullest].sketch.samples)
      fullest = i;
  for (size_t i = 0; i < profile->files.count; i++)
    {
      const struct profile_file *parent
          = find_parent (profile, i, fullest, forks);
      if (parent && repeats.count++ == 0)
        repeats = (struct fork_copies){ 1, &files[i], parent };
    }
  return repeats;
}
