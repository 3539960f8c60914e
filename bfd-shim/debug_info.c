/* Find a program's debug data, and hand its bytes to the right decoder.  */

#include "bfd-shim/debug_info.h"

#include "bfd-shim/dwarf/dwarf.h"
#include "bfd-shim/nearest_line.h"
#include "bfd-shim/object.h"
#include "bfd-shim/stabs.h"
#include "lib/cursor.h"
#include "lib/text.h"

struct reading
{
  const struct image *image;
  struct object *object; /* The program, or its separate debug file.  */
  struct debug_info *debug;
  struct notes *notes;
  size_t missing_split_files;
};

static struct bytes
dwarf_section (struct object *object, const char *name, const char *suffix)
{
  char *full = concat (name, suffix, NULL);
  struct bytes contents
      = object_contents (object, object_debug_section (object, full));
  free (full);
  return contents;
}

static struct dwarf_sections
dwarf_sections_of (struct object *object, const char *suffix)
{
  return (struct dwarf_sections){
    .info = dwarf_section (object, "info", suffix),
    .abbrev = dwarf_section (object, "abbrev", suffix),
    .line = dwarf_section (object, "line", suffix),
    .str = dwarf_section (object, "str", suffix),
    .line_str = dwarf_section (object, "line_str", suffix),
    .str_offsets = dwarf_section (object, "str_offsets", suffix),
    .addr = dwarf_section (object, "addr", suffix),
    .ranges = dwarf_section (object, "ranges", suffix),
    .rnglists = dwarf_section (object, "rnglists", suffix),
    .big_endian = bfd_big_endian (object->bfd),
  };
}

/* Open PATH, which is freed, for as long as DEBUG lasts.  */
static bool
open_companion (struct debug_info *debug, char *path, const char *suffix,
                struct dwarf_sections *sections)
{
  struct object *object = XNEW (struct object);
  struct error ignored = { 0 };
  bool opened = path && object_open (object, path, &ignored);
  if (opened)
    {
      VECTOR_APPEND (&debug->objects, object);
      *sections = dwarf_sections_of (object, suffix);
    }
  else
    free (object);
  error_free (&ignored);
  free (path);
  return opened;
}

static bool
open_split_file (void *context, const char *directory, const char *name,
                 struct dwarf_sections *sections)
{
  struct reading *reading = context;
  const char *program = reading->image->path;
  bool found = open_companion (reading->debug,
                               name[0] == '/' || !directory
                                   ? xstrdup (name)
                                   : concat (directory, "/", name, NULL),
                               ".dwo", sections)
               || open_companion (
                   reading->debug,
                   text_format ("%.*s%s", (int)(lbasename (program) - program),
                                program, lbasename (name)),
                   ".dwo", sections);
  reading->missing_split_files += !found;
  return found;
}

/* BFD puts directories before the recorded path even if it is absolute, as
   it is in distributions' debug files.  */
static void
open_supplement (const struct reading *reading,
                 struct dwarf_sections *sections)
{
  struct object *object = reading->object;
  struct cursor link = cursor_at (
      object_contents (
          object, bfd_get_section_by_name (object->bfd, ".gnu_debugaltlink")),
      0, false);
  const char *path = cursor_string (&link);
  if (path[0]
      && !(path[0] == '/'
           && open_companion (reading->debug, xstrdup (path), "", sections))
      && !open_companion (
          reading->debug,
          bfd_follow_gnu_debugaltlink (object->bfd, SYSTEM_DEBUG_DIRECTORY),
          "", sections))
    notes_add (reading->notes,
               "%s: cannot find its dwz file %s, so some functions have no "
               "lines or names",
               object->path, path);
}

/* LOSS says what the damaged units are left without.  */
static void
decode_dwarf (const struct reading *reading,
              const struct dwarf_request *request, const char *loss)
{
  struct dwarf_damage damage = dwarf_decode (request, reading->debug);
  if (damage.unit_count > 0)
    notes_add (reading->notes,
               "%s: damaged debug data in %zu unit%s, left without %s (at "
               ".debug_info+0x%" PRIx64 ": %s)",
               reading->object->path, damage.unit_count,
               damage.unit_count == 1 ? "" : "s", loss, damage.first_offset,
               damage.first_cause);
}

static void
read_dwarf (const struct reading *reading, enum debug_detail detail,
            unsigned jobs)
{
  struct dwarf_request *request = reading->debug->source
      = XNEW (struct dwarf_request);
  *request = (struct dwarf_request){ .sections
                                     = dwarf_sections_of (reading->object, ""),
                                     .wants_scopes = detail == DEBUG_SCOPES,
                                     .jobs = jobs };
  open_supplement (reading, &request->supplement);
  decode_dwarf (reading, request, "lines");
  if (request->sections.info.size == 0)
    notes_add (reading->notes,
               "%s: damaged debug data: .debug_info cannot be read, so there "
               "are no lines",
               reading->object->path);
}

static bool
names_object_file (const char *name)
{
  size_t length = strlen (name);
  return length > 2 && strcmp (name + length - 2, ".o") == 0;
}

static void
read_symbol_stabs (const struct reading *reading, struct stabs *stabs)
{
  const struct object *object = reading->object;
  stabs->in_symbol_table = true;
  stabs->leading_char = reading->image->leading_char;
  for (size_t i = 0; i < object->symbol_count; i++)
    {
      symbol_info info;
      bfd_get_symbol_info (object->bfd, object->symbols[i], &info);
      struct stab stab = { info.name ? info.name : "", (uint32_t)info.value, 0,
                           STAB_SOURCE };
      if (info.type == '-')
        {
          stab.type = info.stab_type;
          stab.line = (uint16_t)info.stab_desc;
        }
      /* The linker marks where each object file starts.  */
      else if (info.type == 't' && names_object_file (stab.text))
        stab.text = "";
      else
        continue;
      if (stab.type == STAB_LINE || stab.type == STAB_FUNCTION
          || stab.type == STAB_SOURCE || stab.type == STAB_INCLUDE)
        VECTOR_APPEND (&stabs->records, stab);
    }
}

static void
read_stabs (const struct reading *reading, unsigned jobs)
{
  struct object *object = reading->object;
  struct stabs stabs = { 0 };
  if (reading->image->container == CONTAINER_AOUT)
    read_symbol_stabs (reading, &stabs);
  else
    {
      size_t damaged = stabs_read_section (
          &stabs,
          object_contents (object,
                           bfd_get_section_by_name (object->bfd, ".stab")),
          object_contents (object,
                           bfd_get_section_by_name (object->bfd, ".stabstr")),
          reading->image->big_endian);
      if (damaged > 0)
        notes_add (reading->notes,
                   "%s: damaged debug data in %zu unit%s, left without lines "
                   "(a stab's name is out of range or too long)",
                   object->path, damaged, damaged == 1 ? "" : "s");
    }
  stabs_decode (&stabs, reading->debug, jobs);
  free (stabs.records.items);
}

/* BFD's answers make a single unit.  */
static void
read_other_format (const struct reading *reading)
{
  struct debug_info *debug = reading->debug;
  struct builder builder = { 0 };
  struct arena arena = { 0 };
  struct debug_unit unit = { 0 };

  nearest_line_sweep (reading->image, &builder, &arena);
  builder_finish (&builder, &arena, &unit);
  builder_free (&builder);
  VECTOR_APPEND (&debug->units, unit);
  VECTOR_APPEND (&debug->arenas, arena);
}

static bool
has_section (const struct object *object, const char *name)
{
  const asection *section = bfd_get_section_by_name (object->bfd, name);
  return section && (section->flags & SEC_HAS_CONTENTS);
}

static bool
may_have_other_format (const struct image *image)
{
  const struct object *program = &image->files->program;
  for (const asection *section = program->bfd->sections; section;
       section = section->next)
    if (section->lineno_count > 0)
      return true;
  return image->container == CONTAINER_OTHER || has_section (program, ".debug")
         || has_section (program, ".mdebug");
}

static enum debug_format
format_of (const struct reading *reading)
{
  if (object_debug_section (reading->object, "info"))
    return DEBUG_DWARF;
  if (reading->image->container == CONTAINER_AOUT
      || has_section (reading->object, ".stab"))
    return DEBUG_STABS;
  return may_have_other_format (reading->image) ? DEBUG_OTHER : DEBUG_NONE;
}

static struct reading
start_reading (const struct image *image, struct notes *notes)
{
  struct image_files *files = image->files;
  return (struct reading){ image,
                           files->debug.bfd ? &files->debug : &files->program,
                           XCNEW (struct debug_info), notes, 0 };
}

struct debug_info *
debug_info_read (const struct image *image, enum debug_detail detail,
                 unsigned jobs, struct notes *notes)
{
  struct reading reading = start_reading (image, notes);
  struct debug_info *debug = reading.debug;
  debug->format = format_of (&reading);
  if (debug->format == DEBUG_DWARF)
    read_dwarf (&reading, detail, jobs);
  else if (debug->format == DEBUG_STABS)
    read_stabs (&reading, jobs);
  else if (debug->format == DEBUG_OTHER)
    read_other_format (&reading);
  return debug;
}

/* Only DWARF describes inlining.  */
struct debug_info *
debug_info_read_scopes (const struct image *image,
                        const struct debug_info *lines,
                        const struct scope_focus *focus, struct notes *notes)
{
  struct reading reading = start_reading (image, notes);
  if (!lines->source)
    return reading.debug;
  struct dwarf_request request = *lines->source;
  request.wants_scopes = true;
  request.focus = focus;
  request.open_split = open_split_file;
  request.split_context = &reading;
  reading.debug->format = DEBUG_DWARF;
  decode_dwarf (&reading, &request, "inlined calls");
  if (reading.missing_split_files > 0)
    notes_add (notes,
               "%s: cannot find %zu of its .dwo files, so some inlined calls "
               "are not shown",
               reading.object->path, reading.missing_split_files);
  return reading.debug;
}

void
debug_info_free (struct debug_info *debug)
{
  if (!debug)
    return;
  for (size_t i = 0; i < debug->arenas.count; i++)
    arena_free (&debug->arenas.items[i]);
  for (size_t i = 0; i < debug->objects.count; i++)
    {
      object_close (debug->objects.items[i]);
      free (debug->objects.items[i]);
    }
  free (debug->source);
  free (debug->units.items);
  free (debug->arenas.items);
  free (debug->objects.items);
  free (debug);
}
