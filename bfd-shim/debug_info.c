/* Find a program's debug data, and hand its bytes to the right decoder.  */

#include "bfd-shim/debug_info.h"

#include "bfd-shim/dwarf_source.h"
#include "bfd-shim/nearest_line.h"
#include "bfd-shim/object.h"
#include "bfd-shim/stabs.h"

#define LEAST_STAB_BYTES_PER_JOB ((size_t)512 << 10)

struct reading
{
  const struct image *image;
  struct object *object; /* The program, or its separate debug file.  */
  struct debug_info *debug;
  struct notes *notes;
};

static bool
names_object_file (const char *name)
{
  return strlen (name) > 2 && ends_with (name, ".o");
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

struct stab_sections
{
  struct bytes records, strings;
  bool big_endian;
  struct stabs *stabs;
  size_t damaged;
};

static void
parse_stab_sections (void *context, unsigned worker, size_t task)
{
  struct stab_sections *sections = context;
  sections->damaged
      = stabs_read_section (sections->stabs, sections->records,
                            sections->strings, sections->big_endian);
  (void)worker;
  (void)task;
}

/* Return the number of damaged units.  */
static size_t
read_section_stabs (const struct reading *reading, struct stabs *stabs,
                    unsigned jobs, struct errand beside)
{
  struct stab_sections sections
      = { .records = object_named_contents (reading->object, ".stab"),
          .strings = object_named_contents (reading->object, ".stabstr"),
          .big_endian = reading->image->big_endian,
          .stabs = stabs };
  parallel_run_beside (parallel_jobs_for (jobs, sections.records.size,
                                          LEAST_STAB_BYTES_PER_JOB),
                       1, parse_stab_sections, &sections, beside);
  return sections.damaged;
}

static void
read_stabs (const struct reading *reading, unsigned jobs, struct errand beside)
{
  struct object *object = reading->object;
  struct stabs stabs = { 0 };
  size_t damaged = 0;
  if (reading->image->container == CONTAINER_AOUT)
    read_symbol_stabs (reading, &stabs);
  else
    damaged = read_section_stabs (reading, &stabs, jobs, beside);
  size_t lost = stabs_count_lost_functions (&stabs, reading->image);
  if (damaged > 0 && !bfd_get_section_by_name (object->bfd, ".stabstr"))
    notes_add (reading->notes,
               "%s: its stabs have no .stabstr section, and so give no lines; "
               "lld and mold drop it, but ld and gold do not",
               object->path);
  else if (damaged > 0)
    notes_add (reading->notes,
               "%s: damaged debug data in %zu unit%s, left without lines "
               "(a stab's name is out of range or too long)",
               object->path, damaged, damaged == 1 ? "" : "s");
  else if (lost > 0)
    notes_add (reading->notes,
               "%s: damaged debug data in %zu function%s, left without lines "
               "(their stabs name no file, or no code)",
               object->path, lost, lost == 1 ? "" : "s");
  else if (stabs.is_cut_short)
    notes_add (reading->notes,
               "%s: damaged debug data, so lines may be missing (there are "
               "fewer stabs than their header says)",
               object->path);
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

/* Whether the debug data can be read without the symbols.  */
static bool
stands_alone (const struct reading *reading)
{
  enum debug_format format = reading->debug->format;
  return (format == DEBUG_DWARF || format == DEBUG_STABS)
         && reading->image->container != CONTAINER_AOUT
         && !object_is_relocatable (reading->object);
}

struct debug_info *
debug_info_read (const struct image *image, enum debug_detail detail,
                 unsigned jobs, struct notes *notes, struct errand beside)
{
  struct image_files *files = image->files;
  struct debug_info *debug = XCNEW (struct debug_info);
  struct reading reading
      = { image, files->debug.bfd ? &files->debug : &files->program, debug,
          notes };
  debug->format = format_of (&reading);
  if (!stands_alone (&reading))
    {
      errand_run (beside);
      beside.run = NULL;
    }
  if (debug->format == DEBUG_DWARF)
    debug->source = dwarf_source_new (image->path, reading.object, detail,
                                      jobs, notes, beside, debug);
  else if (debug->format == DEBUG_OTHER)
    read_other_format (&reading);
  else if (debug->format == DEBUG_STABS)
    read_stabs (&reading, jobs, beside);
  /* BFD overlooks stabs in a program that has any DWARF.  */
  if (debug->format == DEBUG_DWARF && detail != DEBUG_SCOPES
      && has_section (reading.object, ".stab"))
    read_stabs (&reading, jobs, (struct errand){ 0 });
  return debug;
}

bool
debug_info_is_busy (const struct debug_info *debug)
{
  return debug && debug->source && dwarf_source_is_busy (debug->source);
}

struct sequence_rows
debug_info_read_rows (const struct debug_info *debug, uint32_t unit,
                      uint32_t index)
{
  const struct debug_unit *outline = &debug->units.items[unit];
  return dwarf_source_read_rows (debug->source, outline->lines_offset,
                                 &outline->sequences[index]);
}

/* Only DWARF describes inlining.  */
struct debug_info *
debug_info_read_scopes (const struct debug_info *lines,
                        const struct scope_focus *focus)
{
  struct debug_info *debug = XCNEW (struct debug_info);
  if (lines->source)
    {
      debug->format = DEBUG_DWARF;
      dwarf_source_read_scopes (lines->source, focus, debug);
    }
  return debug;
}

void
debug_info_free (struct debug_info *debug)
{
  if (!debug)
    return;
  for (size_t i = 0; i < debug->arenas.count; i++)
    arena_free (&debug->arenas.items[i]);
  dwarf_source_free (debug->source);
  free (debug->units.items);
  free (debug->extents.items);
  free (debug->arenas.items);
  free (debug);
}
