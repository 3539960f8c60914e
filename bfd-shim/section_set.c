/* Unpack DWARF sections side by side.  */

#include "bfd-shim/section_set.h"

#define LEAST_PACKED_BYTES_PER_JOB ((size_t)128 << 10)

#define RELEASE_EVERY_MILLISECONDS 20
#define INFO_KIND 0

#define KIND(name, need)                                                      \
  {                                                                           \
#name, offsetof(struct dwarf_sections, name), need                        \
  }

/* The largest come first, so that the others are unpacked beside them.  */
static const struct
{
  const char *name;
  size_t member;
  enum dwarf_need need;
} kinds[] = {
  [INFO_KIND] = KIND (info, DWARF_NEEDS_ENTRIES),
  KIND (str, DWARF_NEEDS_VALUES),
  KIND (line, DWARF_NEEDS_LINES),
  KIND (rnglists, DWARF_NEEDS_VALUES),
  KIND (ranges, DWARF_NEEDS_VALUES),
  KIND (abbrev, DWARF_NEEDS_VALUES),
  KIND (str_offsets, DWARF_NEEDS_VALUES),
  KIND (addr, DWARF_NEEDS_VALUES),
  KIND (aranges, DWARF_NEEDS_EXTENTS),
  KIND (line_str, DWARF_NEEDS_LINES),
};

_Static_assert(ARRAY_SIZE (kinds) == SECTION_SET_SIZE,
               "a set has room for every kind");

struct unpacking
{
  struct section_set *set;
  unsigned needs;
  struct dwarf_sections result;
};

void
section_set_open (struct section_set *set, struct object *object,
                  const char *suffix)
{
  set->big_endian = bfd_big_endian (object->bfd);
  for (size_t i = 0; i < SECTION_SET_SIZE; i++)
    {
      char *name = concat (kinds[i].name, suffix, NULL);
      set->packed[i]
          = object_packed (object, object_debug_section (object, name));
      free (name);
    }
}

static size_t
packed_size (const struct section_set *set, unsigned needs)
{
  size_t work = 0;
  for (size_t i = 0; i < SECTION_SET_SIZE; i++)
    if ((needs & kinds[i].need) && set->packed[i].packing != PACKING_NONE)
      work += set->packed[i].bytes.size;
  return work;
}

static void
unpack_kind (void *context, unsigned worker, size_t kind)
{
  struct unpacking *unpacking = context;
  if (unpacking->needs & kinds[kind].need)
    *(struct bytes *)((char *)&unpacking->result + kinds[kind].member)
        = packed_contents (&unpacking->set->packed[kind]);
  (void)worker;
}

static void
unpack (struct unpacking *unpacking, unsigned needs, unsigned jobs)
{
  unpacking->needs = needs;
  parallel_run (parallel_jobs_for (jobs, packed_size (unpacking->set, needs),
                                   LEAST_PACKED_BYTES_PER_JOB),
                SECTION_SET_SIZE, unpack_kind, unpacking);
}

static void
unpack_entries (void *packed)
{
  packed_contents (packed);
}

void
section_set_expect_entries (struct section_set *set)
{
  struct packed *info = &set->packed[INFO_KIND];
  if (packed_size (set, DWARF_NEEDS_ENTRIES) < LEAST_PACKED_BYTES_PER_JOB)
    return;
  if (info->is_mapped)
    set->mapped_entries = info->bytes;
  set->background = background_start ((struct errand){ unpack_entries, info });
}

/* The compressed bytes that have been read would add half to the peak of
   memory, so they are given back while there is nothing else to do.  */
static void
await_entries (struct section_set *set)
{
  while (!background_is_done (set->background, RELEASE_EVERY_MILLISECONDS))
    release_mapped_bytes (set->mapped_entries);
  background_finish (set->background);
  set->background = NULL;
}

struct dwarf_sections
section_set_take (struct section_set *set, unsigned needs, unsigned jobs)
{
  struct unpacking unpacking
      = { .set = set, .result.big_endian = set->big_endian };
  if (set->background)
    {
      unpack (&unpacking, needs & ~(unsigned)DWARF_NEEDS_ENTRIES, jobs - 1);
      if (!(needs & DWARF_NEEDS_ENTRIES))
        return unpacking.result;
      await_entries (set);
    }
  unpack (&unpacking, needs, jobs);
  return unpacking.result;
}

void
section_set_close (struct section_set *set)
{
  background_finish (set->background);
  for (size_t i = 0; i < SECTION_SET_SIZE; i++)
    packed_free (&set->packed[i]);
}
