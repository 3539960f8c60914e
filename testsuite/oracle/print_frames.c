/* Print what the precise line map says about each byte of a program's code.

   usage: print-frames PROGRAM

   Each line holds the address, then a function and FILE:LINE for each frame
   from the innermost out, with tabs between.  What is unknown is "??".  */

#include "bfd-shim/line_map.h"

#include <stdio.h>

#define UNKNOWN "??"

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

static void
print_section (const struct line_map *map, const struct section *section)
{
  uint64_t *addresses = XNEWVEC (uint64_t, section->size);
  for (uint64_t i = 0; i < section->size; i++)
    addresses[i] = section->address + i;
  struct scope_ref *scopes
      = line_map_find_scopes (map, addresses, section->size);
  struct line_span span = { 0 };
  for (uint64_t i = 0; i < section->size; i++)
    {
      if (addresses[i] >= span.high)
        span = line_map_find (map, addresses[i], section->address);
      printf ("0x%" PRIx64, addresses[i]);
      print_frames (span, scopes[i]);
      putchar ('\n');
    }
  free (scopes);
  free (addresses);
}

int
main (int argc, char **argv)
{
  struct error error = { 0 };
  struct notes notes = { 0 };
  struct image *image = argc == 2 ? image_open (argv[1], NULL, &error) : NULL;
  if (!image)
    notes_add (&notes, "%s", argc == 2 ? error.message : "name one program");
  else
    {
      struct debug_info *debug
          = debug_info_read (image, DEBUG_SPLIT_SCOPES, 2, &notes);
      struct line_map *map = line_map_new (image, debug);
      for (size_t i = 0; i < image->code.count; i++)
        print_section (map, &image->code.items[i]);
      line_map_free (map);
      debug_info_free (debug);
      image_close (image);
    }
  int status = notes.lines.count > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
  for (size_t i = 0; i < notes.lines.count; i++)
    fprintf (stderr, "%s\n", notes.lines.items[i]);
  notes_free (&notes);
  error_free (&error);
  return status;
}
