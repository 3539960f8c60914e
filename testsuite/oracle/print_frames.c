/* Print what the precise line map says about each byte of a program's code.

   usage: print-frames PROGRAM

   Each line holds the address, then a function and FILE:LINE for each frame
   from the innermost out, with tabs between.  What is unknown is "??".  */

#include "bfd-shim/line_map.h"
#include "testsuite/oracle/argument.h"

#define UNKNOWN "??"
#define BATCH_BYTES 61

static void
print_frames (struct line_span span, struct scope_ref ref)
{
  const struct debug_unit *unit = ref.unit;
  const char *file = span.file ? span.file->text : UNKNOWN;
  uint32_t line = span.line;
  if (!unit)
    printf ("\t" UNKNOWN "\t%s:%" PRIu32, file, line);
  for (uint32_t id = ref.scope; unit && id != NO_ID;)
    {
      const struct scope *scope = &unit->scopes[id];
      printf ("\t%s\t%s:%" PRIu32,
              scope->name == NO_ID ? UNKNOWN
                                   : unit->names[scope->name].name.text,
              file, line);
      file = scope->call_file == NO_ID
                 ? UNKNOWN
                 : unit->files[scope->call_file].path.text;
      line = scope->call_line;
      id = scope->caller;
    }
}

/* Scopes are decoded only for the addresses that are asked about, so asking
   about a few at a time shows whether that leaves out too much.  */
static void
print_batch (const struct line_map *map, const struct section *section,
             uint64_t offset)
{
  uint64_t addresses[BATCH_BYTES] = { 0 };
  size_t count = min_u64 (BATCH_BYTES, section->size - offset);
  for (size_t i = 0; i < count; i++)
    addresses[i] = section->address + offset + i;
  struct debug_info *scopes = line_map_read_scopes (map, addresses, count);
  struct scope_ref *found
      = line_map_find_scopes (map, scopes, addresses, count);
  struct line_span span = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      if (addresses[i] >= span.high)
        span = line_map_find (map, addresses[i], section->address);
      printf ("0x%" PRIx64, addresses[i]);
      print_frames (span, found[i]);
      putchar ('\n');
    }
  free (found);
  debug_info_free (scopes);
}

int
main (int argc, char **argv)
{
  struct image *image = open_argument (argc, argv);
  struct notes notes = { 0 };
  struct debug_info *debug
      = debug_info_read (image, DEBUG_LINES, 2, &notes, (struct errand){ 0 });
  struct line_map *map = line_map_new (image, debug);
  for (size_t i = 0; i < image->code.count; i++)
    for (uint64_t at = 0; at < image->code.items[i].size; at += BATCH_BYTES)
      print_batch (map, &image->code.items[i], at);
  line_map_free (map);
  debug_info_free (debug);
  image_close (image);
  int status = notes.lines.count > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
  for (size_t i = 0; i < notes.lines.count; i++)
    fprintf (stderr, "%s\n", notes.lines.items[i]);
  notes_free (&notes);
  return status;
}
