/* Fuzz the decoders of DWARF and stabs, and the maps built from their units.
   An input is a byte of flags, then sections with SEPARATOR between them.  */

#include "bfd-shim/dwarf/dwarf.h"
#include "bfd-shim/dwarf/extents.h"
#include "bfd-shim/dwarf/line_index.h"
#include "bfd-shim/dwarf/package.h"
#include "bfd-shim/line_map.h"
#include "bfd-shim/stabs.h"
#include "gprof2/classic/gnu/gnu_locator.h"
#include "testsuite/fuzz/targets.h"
#include "testsuite/unit/fake_image.h"

#define SEPARATOR "@@@@"
#define SECTIONS_IN_A_FILE 9

enum
{
  FLAG_BIG_ENDIAN = 1,
  FLAG_CODE_AT_ZERO = 2,
  FLAG_LINES_ONLY = 4,
  FLAG_IN_SYMBOL_TABLE = 8,
  FLAG_FOCUSED = 16
};

/* Each section is a copy, so that a read past its end is caught.  */
static void
take_sections (struct bytes input, struct bytes *sections, size_t count)
{
  for (size_t i = 0; i < count; i++)
    {
      const uint8_t *end
          = memmem (input.data, input.size, SEPARATOR, strlen (SEPARATOR));
      size_t size = end ? (size_t)(end - input.data) : input.size;
      size_t taken = end ? size + strlen (SEPARATOR) : size;
      sections[i]
          = (struct bytes){ size ? xmemdup (input.data, size, size) : NULL,
                            size };
      input = (struct bytes){ input.data + taken, input.size - taken };
    }
}

static void
free_sections (struct bytes *sections, size_t count)
{
  for (size_t i = 0; i < count; i++)
    free ((void *)sections[i].data);
}

static void
check_sequence (const struct debug_unit *unit,
                const struct line_sequence *sequence)
{
  const struct line_row *rows = unit->rows + sequence->first_row;
  REQUIRE (sequence->row_count > 0 && rows[0].address == sequence->low);
  for (uint32_t i = 0; i < sequence->row_count; i++)
    {
      REQUIRE (i == 0 || rows[i - 1].address < rows[i].address);
      REQUIRE (rows[i].address < sequence->high);
      REQUIRE (rows[i].file == NO_ID || rows[i].file < unit->file_count);
    }
}

static void
check_unit (const struct debug_unit *unit)
{
  for (uint32_t i = 0; i < unit->sequence_count; i++)
    check_sequence (unit, &unit->sequences[i]);
  for (uint32_t i = 0; i < unit->scope_count; i++)
    {
      const struct scope *scope = &unit->scopes[i];
      REQUIRE (scope->name == NO_ID || scope->name < unit->name_count);
      REQUIRE (scope->caller == NO_ID || scope->caller < i);
      REQUIRE (scope->call_file == NO_ID
               || scope->call_file < unit->file_count);
      REQUIRE (scope->range_count > 0);
    }
}

static void
sweep_line_map (const struct image *image, const struct debug_info *debug)
{
  struct line_map *map = line_map_new (image, debug);
  VECTOR (uint64_t) starts = { 0 };
  for (uint64_t address = 0; address < UINT64_MAX;)
    {
      struct line_span span = line_map_find (map, address, 0);
      REQUIRE (span.low <= address && address < span.high);
      REQUIRE (!span.file || span.file->length == strlen (span.file->text));
      VECTOR_APPEND (&starts, address);
      address = span.high;
    }
  struct scope_ref *found
      = line_map_find_scopes (map, debug, starts.items, starts.count);
  for (size_t i = 0; i < starts.count; i++)
    REQUIRE (!found[i].unit || found[i].scope < found[i].unit->scope_count);
  free (found);
  free (starts.items);
  line_map_free (map);
}

static void
sweep_locator (const struct image *image, const struct debug_info *debug)
{
  struct string_pool names = { 0 }, files = { 0 };
  struct gnu_locator *locator
      = gnu_locator_new (image, debug, &names, &files, 1);
  for (uint64_t address = image->text->address, until;
       image_section_at (image, address); address = until)
    {
      struct gnu_location at;
      if (gnu_locate (locator, address, &at, &until))
        REQUIRE (at.name < names.entries.count && at.file < files.entries.count
                 && at.line > 0);
      REQUIRE (until > address);
    }
  gnu_locator_free (locator);
  string_pool_free (&names);
  string_pool_free (&files);
}

static void
use_and_free (struct debug_info *debug, uint8_t flags)
{
  struct image *image = fuzz_image_new (flags & FLAG_CODE_AT_ZERO ? 0 : 0x100);
  for (size_t i = 0; i < debug->units.count; i++)
    check_unit (&debug->units.items[i]);
  sweep_line_map (image, debug);
  sweep_locator (image, debug);
  fuzz_gnu_view ((struct gnu_view_request){
      .image = image, .debug = debug, .by_line = true });
  fake_image_free (image);
  debug_info_free (debug);
}

static struct dwarf_sections
as_file (const struct bytes *s, uint8_t flags)
{
  return (struct dwarf_sections){ s[0],
                                  s[1],
                                  s[2],
                                  s[3],
                                  s[4],
                                  s[5],
                                  s[6],
                                  s[7],
                                  s[8],
                                  { 0 },
                                  flags & FLAG_BIG_ENDIAN };
}

static bool
open_split (void *context, struct split_name name,
            struct dwarf_sections *sections)
{
  *sections = *(const struct dwarf_sections *)context;
  return name.file[0] != '\0';
}

static void
fetch_units (void *context, struct dwarf_sections *sections,
             struct dwarf_sections *supplement)
{
  const struct dwarf_request *request = context;
  *sections = request->sections;
  *supplement = request->supplement;
}

/* The rows of a sequence must cover just what its outline does.  */
static void
check_outline (struct line_index *index, uint64_t offset,
               const struct line_sequence *outline)
{
  struct sequence_rows rows;
  if (line_index_decode (index, offset, outline, &rows))
    return;
  REQUIRE (rows.count > 0 && rows.items[0].address == outline->low
           && rows.items[rows.count - 1].address < outline->high);
  for (uint32_t i = 0; i < rows.count; i++)
    {
      const struct hashed_text *path = &rows.files[rows.items[i].file].path;
      REQUIRE (strlen (path->text) == path->length);
      REQUIRE (i == 0 || rows.items[i - 1].address < rows.items[i].address);
    }
}

static void
check_outlines (struct dwarf_request *request)
{
  struct debug_info *debug = XCNEW (struct debug_info);
  struct line_index *index = line_index_new (
      &(struct line_index_request){ .sections = request->sections,
                                    .fetch_units = fetch_units,
                                    .context = request,
                                    .jobs = 1 },
      debug);
  for (size_t i = 0; i < debug->units.count; i++)
    {
      const struct debug_unit *outline = &debug->units.items[i];
      for (uint32_t j = 0; j < outline->sequence_count; j++)
        check_outline (index, outline->lines_offset, &outline->sequences[j]);
    }
  line_index_free (index);
  debug_info_free (debug);
}

/* The second file serves as both the dwz file and the .dwo file.  Two of its
   sections also stand in for .debug_aranges and for a package's index.  */
void
fuzz_dwarf (struct bytes input)
{
  uint8_t flags = fuzz_take_flags (&input);
  struct bytes sections[2 * SECTIONS_IN_A_FILE];
  take_sections (input, sections, ARRAY_SIZE (sections));
  struct dwarf_sections second
      = as_file (sections + SECTIONS_IN_A_FILE, flags);
  static const uint64_t addresses[] = { 0, 0x1050, 0x1150, 0x1190 };
  static const struct tabled_address by_table[]
      = { { 0, 0 }, { 0, 0x1050 }, { 0, 0x1150 }, { 0, 0x1190 } };
  struct scope_focus focus
      = { NULL, addresses, ARRAY_SIZE (addresses), by_table, 0x1060 };
  struct dwarf_request request
      = { .sections = as_file (sections, flags),
          .supplement = second,
          .wants_scopes = !(flags & FLAG_LINES_ONLY),
          .focus = flags & FLAG_FOCUSED ? &focus : NULL,
          .open_split = open_split,
          .split_context = &second,
          .jobs = 1 };
  struct debug_info *debug = XCNEW (struct debug_info);
  debug->format = DEBUG_DWARF;
  struct dwarf_damage damage = dwarf_decode (&request, debug);
  REQUIRE (damage.unit_count <= debug->units.count);
  REQUIRE ((damage.unit_count > 0) == (damage.first_cause != NULL));
  request.sections.aranges = second.ranges;
  dwarf_read_extents (request.sections, debug);
  use_and_free (debug, flags);
  check_outlines (&request);
  if (dwarf_package_select (&second, second.addr, flags))
    dwarf_has_split_unit (second, flags);
  free_sections (sections, ARRAY_SIZE (sections));
}

void
fuzz_stabs (struct bytes input)
{
  uint8_t flags = fuzz_take_flags (&input);
  struct bytes sections[2];
  take_sections (input, sections, ARRAY_SIZE (sections));
  struct stabs stabs
      = { .in_symbol_table = flags & FLAG_IN_SYMBOL_TABLE,
          .leading_char = flags & FLAG_IN_SYMBOL_TABLE ? '_' : 0 };
  stabs_read_section (&stabs, sections[0], sections[1],
                      flags & FLAG_BIG_ENDIAN);
  struct image *image = fake_image_new (0x1000, 0x1000);
  stabs_count_lost_functions (&stabs, image);
  fake_image_free (image);
  use_and_free (fake_debug_from_stabs (&stabs), flags);
  free (stabs.records.items);
  free_sections (sections, ARRAY_SIZE (sections));
}
