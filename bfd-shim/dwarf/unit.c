/* Open a unit of .debug_info, and find its strings and addresses.  */

#include "bfd-shim/dwarf/unit.h"

#define SIGNATURE_BYTES 8

void
dwarf_file_renew (const struct dwarf_file *file)
{
  const struct dwarf_sections *sections = &file->sections;
  *file->allowance = builder_allowance (
      sections->info.size + sections->abbrev.size + sections->line.size
      + sections->ranges.size + sections->rnglists.size);
}

void
dwarf_file_open (struct dwarf_file *file, struct dwarf_sections sections,
                 const struct dwarf_file *supplement)
{
  *file = (struct dwarf_file){ .sections = sections,
                               .supplement = supplement ? supplement : file };
  file->allowance = xmalloc (sizeof *file->allowance);
  atomic_init (file->allowance, 0);
  dwarf_file_renew (file);
  file->sections.str = string_table_trim (sections.str);
  file->sections.line_str = string_table_trim (sections.line_str);
  struct cursor in = cursor_at (sections.info, 0, sections.big_endian);
  while (!cursor_at_end (&in))
    {
      uint64_t offset = sections.info.size - cursor_left (&in);
      uint8_t offset_bytes;
      struct cursor unit = dwarf_take_unit (&in, &offset_bytes);
      /* Linkers may pad the section with zeros.  */
      if (unit.failed ? sections.info.data[offset] != 0
                            || sections.info.size - offset >= 4
                      : !cursor_at_end (&unit))
        VECTOR_APPEND (&file->unit_offsets, offset);
    }
}

void
dwarf_file_close (struct dwarf_file *file)
{
  free (file->unit_offsets.items);
  free ((void *)file->allowance);
}

static const char *
read_header (struct dwarf_unit *unit, struct cursor *in,
             uint64_t *abbrev_offset)
{
  struct dwarf_encoding *encoding = &unit->encoding;
  unsigned version = cursor_u16 (in), type = DW_UT_compile;
  if (version < 2 || version > 5)
    return "unknown version";
  encoding->version = (uint8_t)version;
  if (version >= 5)
    {
      type = cursor_u8 (in);
      encoding->address_bytes = cursor_u8 (in);
    }
  *abbrev_offset = cursor_uint (in, encoding->offset_bytes);
  if (version < 5)
    encoding->address_bytes = cursor_u8 (in);
  unit->dwo_id = type == DW_UT_skeleton || type == DW_UT_split_compile
                     ? cursor_uint (in, SIGNATURE_BYTES)
                     : 0;
  if (type == DW_UT_type || type == DW_UT_split_type)
    cursor_skip (in, SIGNATURE_BYTES + encoding->offset_bytes);
  if (in->failed)
    return "truncated header";
  return encoding->address_bytes == 2 || encoding->address_bytes == 4
                 || encoding->address_bytes == 8
             ? NULL
             : "bad address size";
}

static uint64_t
peek_header (struct dwarf_unit *unit, const struct dwarf_file *file,
             uint64_t offset)
{
  struct cursor section
      = cursor_at (file->sections.info, offset, file->sections.big_endian);
  struct cursor in = dwarf_take_unit (&section, &unit->encoding.offset_bytes);
  uint64_t abbrev_offset = 0;
  read_header (unit, &in, &abbrev_offset);
  return abbrev_offset;
}

bool
dwarf_units_share_abbrevs (const struct dwarf_file *file, uint64_t a,
                           uint64_t b)
{
  struct dwarf_unit first = { 0 }, second = { 0 };
  return peek_header (&first, file, a) == peek_header (&second, file, b)
         && memcmp (&first.encoding, &second.encoding, sizeof first.encoding)
                == 0;
}

static void
take_own_bases (struct dwarf_unit *unit)
{
  unit->addresses = unit->file->sections.addr;
  unit->ranges = unit->encoding.version >= 5 ? unit->file->sections.rnglists
                                             : unit->file->sections.ranges;
  unit->string_base = entry_number (&unit->root, ROLE_STRING_BASE);
  unit->address_base = entry_number (&unit->root, ROLE_ADDRESS_BASE);
  unit->range_base = entry_number (&unit->root, ROLE_RANGE_BASE);
  unit->base_address = dwarf_entry_address (unit, &unit->root, ROLE_LOW_PC);
}

/* In a DWARF 5 .dwo file, the indexes start right after a header.  */
static void
take_split_bases (struct dwarf_unit *unit, const struct dwarf_unit *skeleton)
{
  bool standard = unit->encoding.version >= 5;
  unsigned length_bytes = unit->encoding.offset_bytes == 8 ? 12 : 4;
  unit->addresses = skeleton->addresses;
  unit->ranges = standard ? unit->file->sections.rnglists : skeleton->ranges;
  unit->string_base = standard ? length_bytes + 4 : 0;
  unit->address_base = skeleton->address_base;
  unit->range_base = standard ? length_bytes + 8 : skeleton->range_base;
  unit->base_address = skeleton->base_address;
}

static const char *
open_unit (struct dwarf_unit *unit, const struct dwarf_file *file,
           uint64_t offset, const struct dwarf_unit *skeleton, bool root_only)
{
  const struct dwarf_sections *sections = &file->sections;
  struct cursor section
      = cursor_at (sections->info, offset, sections->big_endian);
  struct cursor in = dwarf_take_unit (&section, &unit->encoding.offset_bytes);
  if (in.failed)
    return "its length passes the end of the section";
  unit->file = file;
  unit->offset = offset;
  unit->size = sections->info.size - cursor_left (&section) - offset;
  unit->is_split = skeleton != NULL;

  uint64_t abbrev_offset = 0;
  const char *fault = read_header (unit, &in, &abbrev_offset);
  if (fault)
    return fault;
  if (!dwarf_spend (file, 0))
    return DWARF_OVERSPENT;
  uint64_t code = cursor_uleb (&in);
  struct cursor abbrevs = cursor_at (sections->abbrev, abbrev_offset, false);
  bool loaded = root_only ? abbrev_table_load_one (&unit->abbrevs, abbrevs,
                                                   unit->encoding, code)
                          : abbrev_table_load (&unit->abbrevs, abbrevs,
                                               unit->encoding);
  dwarf_spend (file, unit->abbrevs.bytes_read);
  if (!loaded)
    return "bad abbreviation table";
  const struct abbrev *root = abbrev_table_find (&unit->abbrevs, code);
  if (!root)
    return "bad root entry";
  entry_read (&unit->root, &in, &unit->abbrevs, root);
  if (in.failed)
    return "bad root entry";

  unit->children = root->has_children ? in : cursor_take (&in, 0);
  unit->language = (uint16_t)entry_number (&unit->root, ROLE_LANGUAGE);
  unit->dwo_id |= entry_number (&unit->root, ROLE_DWO_ID);
  if (skeleton)
    take_split_bases (unit, skeleton);
  else
    take_own_bases (unit);
  return NULL;
}

const char *
dwarf_unit_open (struct dwarf_unit *unit, const struct dwarf_file *file,
                 uint64_t offset, const struct dwarf_unit *skeleton)
{
  return open_unit (unit, file, offset, skeleton, false);
}

const char *
dwarf_unit_open_root (struct dwarf_unit *unit, const struct dwarf_file *file,
                      uint64_t offset)
{
  return open_unit (unit, file, offset, NULL, true);
}

void
dwarf_unit_close (struct dwarf_unit *unit)
{
  abbrev_table_free (&unit->abbrevs);
}

static const char *
indexed_string (const struct dwarf_unit *unit, uint64_t index)
{
  const struct dwarf_sections *sections = &unit->file->sections;
  struct cursor in
      = cursor_at (sections->str_offsets,
                   unit->string_base + index * unit->encoding.offset_bytes,
                   sections->big_endian);
  uint64_t offset = cursor_uint (&in, unit->encoding.offset_bytes);
  return in.failed ? NULL : string_table_at (sections->str, offset);
}

const char *
dwarf_string (const struct dwarf_unit *unit, struct dwarf_value value)
{
  switch (value.form)
    {
    case DW_FORM_string:
      return value.text;
    case DW_FORM_strp:
      return string_table_at (unit->file->sections.str, value.number);
    case DW_FORM_line_strp:
      return string_table_at (unit->file->sections.line_str, value.number);
    case DW_FORM_strp_sup:
    case DW_FORM_GNU_strp_alt:
      return string_table_at (unit->file->supplement->sections.str,
                              value.number);
    case DW_FORM_strx:
    case DW_FORM_strx1:
    case DW_FORM_strx2:
    case DW_FORM_strx3:
    case DW_FORM_strx4:
    case DW_FORM_GNU_str_index:
      return indexed_string (unit, value.number);
    default:
      return NULL;
    }
}

const char *
dwarf_entry_string (const struct dwarf_unit *unit, const struct entry *entry,
                    enum role role)
{
  return entry_has (entry, role) ? dwarf_string (unit, entry->values[role])
                                 : NULL;
}

uint64_t
dwarf_indexed_address (const struct dwarf_unit *unit, uint64_t index)
{
  unsigned size = unit->encoding.address_bytes;
  struct cursor in
      = cursor_at (unit->addresses, unit->address_base + index * size,
                   unit->file->sections.big_endian);
  return cursor_uint (&in, size);
}

uint64_t
dwarf_entry_address (const struct dwarf_unit *unit, const struct entry *entry,
                     enum role role)
{
  uint64_t number = entry_number (entry, role);
  return entry_has (entry, role)
                 && dwarf_is_address_index (entry->values[role].form)
             ? dwarf_indexed_address (unit, number)
             : number;
}
