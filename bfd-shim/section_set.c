/* Unpack DWARF sections side by side.  */

#include "bfd-shim/section_set.h"

#include "lib/parallel.h"

#define LEAST_PACKED_BYTES_PER_JOB ((size_t)128 << 10)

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
  KIND (info, DWARF_NEEDS_ENTRIES),       KIND (str, DWARF_NEEDS_VALUES),
  KIND (line, DWARF_NEEDS_LINES),         KIND (rnglists, DWARF_NEEDS_VALUES),
  KIND (ranges, DWARF_NEEDS_VALUES),      KIND (abbrev, DWARF_NEEDS_VALUES),
  KIND (str_offsets, DWARF_NEEDS_VALUES), KIND (addr, DWARF_NEEDS_VALUES),
  KIND (aranges, DWARF_NEEDS_EXTENTS),    KIND (line_str, DWARF_NEEDS_LINES),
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

size_t
section_set_work (const struct section_set *set, unsigned needs)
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

struct dwarf_sections
section_set_take (struct section_set *set, unsigned needs, unsigned jobs)
{
  struct unpacking unpacking
      = { set, needs, { .big_endian = set->big_endian } };
  parallel_run (parallel_jobs_for (jobs, section_set_work (set, needs),
                                   LEAST_PACKED_BYTES_PER_JOB),
                SECTION_SET_SIZE, unpack_kind, &unpacking);
  return unpacking.result;
}

void
section_set_close (struct section_set *set)
{
  for (size_t i = 0; i < SECTION_SET_SIZE; i++)
    packed_free (&set->packed[i]);
}
