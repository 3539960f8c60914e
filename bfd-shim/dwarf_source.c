/* Decide which of a program's DWARF sections to unpack and decode, and when.
 */

#include "bfd-shim/dwarf_source.h"

#include "bfd-shim/companions.h"
#include "bfd-shim/dwarf/extents.h"
#include "bfd-shim/dwarf/line_index.h"

struct dwarf_source
{
  const char *path; /* Of the file with the sections.  */
  struct section_set sections;
  struct companions companions;
  struct line_index *index; /* NULL if every table was decoded.  */
  unsigned jobs;
  struct notes *notes;
  bool has_units;     /* They have been taken before.  */
  bool has_lost_rows; /* A note has said so.  */
};

static void
take_units (void *context, struct dwarf_sections *sections,
            struct dwarf_sections *supplement)
{
  struct dwarf_source *source = context;
  struct companion *companion = source->companions.supplement;
  *sections
      = section_set_take (&source->sections, DWARF_NEEDS_UNITS, source->jobs);
  *supplement = companion ? section_set_take (&companion->sections,
                                              DWARF_NEEDS_UNITS, source->jobs)
                          : (struct dwarf_sections){ 0 };
  companions_note (&source->companions, source->notes);
  if (sections->info.size == 0 && !source->has_units)
    notes_add (source->notes,
               "%s: damaged debug data: .debug_info cannot be read, so %s",
               source->path,
               source->index ? "inlined calls and the folders of some sources "
                               "are unknown"
                             : "there are no lines");
  source->has_units = true;
}

/* LOSS says what the damaged units are left without.  */
static void
decode_units (struct dwarf_source *source, struct dwarf_request request,
              const char *loss, struct debug_info *debug)
{
  request.jobs = source->jobs;
  take_units (source, &request.sections, &request.supplement);
  struct dwarf_damage damage = dwarf_decode (&request, debug);
  if (damage.unit_count > 0)
    notes_add (source->notes,
               "%s: damaged debug data in %zu unit%s, left without %s (at "
               ".debug_info+0x%" PRIx64 ": %s)",
               source->path, damage.unit_count,
               damage.unit_count == 1 ? "" : "s", loss, damage.first_offset,
               damage.first_cause);
}

static void
open_lines (struct dwarf_source *source, struct errand beside,
            struct debug_info *debug)
{
  struct line_index_request request = {
    section_set_take (&source->sections, DWARF_NEEDS_LINES, source->jobs),
    take_units, source, source->jobs - dwarf_source_is_busy (source), beside
  };
  source->index = line_index_new (&request, debug);
}

bool
dwarf_source_is_busy (const struct dwarf_source *source)
{
  return source->sections.background != NULL;
}

struct dwarf_source *
dwarf_source_new (const char *path, struct object *object,
                  enum debug_detail detail, unsigned jobs, struct notes *notes,
                  struct errand beside, struct debug_info *debug)
{
  struct dwarf_source *source = XNEW (struct dwarf_source);
  *source = (struct dwarf_source){
    .path = object->path,
    .companions = { .program_path = path, .debug = object },
    .jobs = jobs,
    .notes = notes,
  };
  section_set_open (&source->sections, object, "");
  companions_open_supplement (&source->companions, detail == DEBUG_SCOPES);
  if (detail != DEBUG_LINES && jobs > 1)
    section_set_expect_entries (&source->sections);
  dwarf_read_extents (
      section_set_take (&source->sections, DWARF_NEEDS_EXTENTS, 1), debug);
  if (detail != DEBUG_SCOPES)
    {
      open_lines (source, beside, debug);
      beside.run = NULL;
    }
  if (!source->index)
    decode_units (
        source,
        (struct dwarf_request){ .wants_scopes = detail == DEBUG_SCOPES,
                                .beside = beside },
        "lines", debug);
  return source;
}

struct sequence_rows
dwarf_source_read_rows (struct dwarf_source *source, uint64_t offset,
                        const struct line_sequence *outline)
{
  struct sequence_rows rows;
  const char *fault
      = line_index_decode (source->index, offset, outline, &rows);
  if (fault && !source->has_lost_rows)
    notes_add (source->notes,
               "%s: damaged debug data, so some code is left without lines "
               "(at .debug_line+0x%" PRIx64 ": %s)",
               source->path, offset, fault);
  source->has_lost_rows |= fault != NULL;
  return rows;
}

void
dwarf_source_read_scopes (struct dwarf_source *source,
                          const struct scope_focus *focus,
                          struct debug_info *debug)
{
  decode_units (source,
                (struct dwarf_request){ .wants_scopes = true,
                                        .focus = focus,
                                        .knows_bad_roots = !source->index,
                                        .open_split = companions_open_split,
                                        .split_context = &source->companions },
                "inlined calls", debug);
  companions_note (&source->companions, source->notes);
}

void
dwarf_source_free (struct dwarf_source *source)
{
  if (!source)
    return;
  line_index_free (source->index);
  companions_close (&source->companions);
  section_set_close (&source->sections);
  free (source);
}
