/* Hold what is decoded on demand to what a full decoding gives.

   usage: compare-lazy PROGRAM

   Print each address at which their lines or frames differ, and then how many
   places had a line.  */

#include "bfd-shim/line_map.h"
#include "testsuite/oracle/argument.h"

/* Scopes are read for one place in so many, as a profile touches few.  */
#define PLACES_PER_SAMPLE 7

typedef VECTOR (uint64_t) address_vector;

static bool
is_same_text (const struct hashed_text *a, const struct hashed_text *b)
{
  return a == b || (a && b && strcmp (a->text, b->text) == 0);
}

static size_t
compare_lines (const struct line_map *lazy, const struct line_map *full,
               const struct section *section, address_vector *samples)
{
  size_t count = 0;
  for (uint64_t at = section->address; at < section->address + section->size;)
    {
      struct line_span a = line_map_find (lazy, at, section->address);
      struct line_span b = line_map_find (full, at, section->address);
      if (a.line != b.line || !is_same_text (a.file, b.file))
        printf ("0x%" PRIx64 ": %s:%" PRIu32 ", not %s:%" PRIu32 "\n", at,
                a.file ? a.file->text : "??", a.line,
                b.file ? b.file->text : "??", b.line);
      if (b.file && count++ % PLACES_PER_SAMPLE == 0)
        VECTOR_APPEND (samples, at);
      at = min_u64 (a.high, b.high);
    }
  return count;
}

static const struct hashed_text *
name_of (const struct debug_unit *unit, const struct scope *scope)
{
  return scope->name == NO_ID ? NULL : &unit->names[scope->name].name;
}

static const struct hashed_text *
call_file_of (const struct debug_unit *unit, const struct scope *scope)
{
  return scope->call_file == NO_ID ? NULL
                                   : &unit->files[scope->call_file].path;
}

static bool
are_same_frames (struct scope_ref a, struct scope_ref b)
{
  if (!a.unit || !b.unit)
    return a.unit == b.unit;
  while (a.scope != NO_ID && b.scope != NO_ID)
    {
      const struct scope *x = &a.unit->scopes[a.scope];
      const struct scope *y = &b.unit->scopes[b.scope];
      if (x->call_line != y->call_line
          || !is_same_text (name_of (a.unit, x), name_of (b.unit, y))
          || !is_same_text (call_file_of (a.unit, x),
                            call_file_of (b.unit, y)))
        return false;
      a.scope = x->caller;
      b.scope = y->caller;
    }
  return a.scope == b.scope;
}

int
main (int argc, char **argv)
{
  struct image *image = open_argument (argc, argv);
  struct notes notes = { 0 };
  struct debug_info *outlines = debug_info_read (
      image, DEBUG_LINES_BEFORE_SCOPES, 3, &notes, (struct errand){ 0 });
  struct debug_info *whole
      = debug_info_read (image, DEBUG_SCOPES, 1, &notes, (struct errand){ 0 });
  struct line_map *lazy = line_map_new (image, outlines);
  struct line_map *full = line_map_new (image, whole);
  address_vector at = { 0 };
  size_t count = 0;
  for (size_t i = 0; i < image->code.count; i++)
    count += compare_lines (lazy, full, &image->code.items[i], &at);

  struct debug_info *some = line_map_read_scopes (lazy, at.items, at.count);
  struct scope_ref *a = line_map_find_scopes (lazy, some, at.items, at.count);
  struct scope_ref *b = line_map_find_scopes (full, whole, at.items, at.count);
  for (size_t i = 0; i < at.count; i++)
    if (!are_same_frames (a[i], b[i]))
      printf ("0x%" PRIx64 ": other frames\n", at.items[i]);
  printf ("%zu places, %s\n", count,
          outlines->units.count > 0 && outlines->units.items[0].is_outline
              ? "outlined"
              : "decoded at once");

  free (b);
  free (a);
  free (at.items);
  debug_info_free (some);
  line_map_free (full);
  line_map_free (lazy);
  debug_info_free (whole);
  debug_info_free (outlines);
  image_close (image);
  notes_free (&notes);
  return EXIT_SUCCESS;
}
