/* Write DWARF.  The sizes of forms are stated again here, from the standard,
   so that the reader is not checked against itself.  */

#include "testsuite/unit/dwarf_writer.h"

void
for_each_encoding (void (*test) (struct dwarf_writer *w))
{
  for (uint8_t version = 2; version <= 5; version++)
    for (unsigned bits = 0; bits < 8; bits++)
      {
        struct dwarf_writer w
            = { .encoding = { version, bits & 1 ? 4 : 8, bits & 2 ? 8 : 4 },
                .big_endian = bits & 4 };
        test (&w);
        dwarf_writer_clear (&w);
      }
}

void
put_bytes (byte_vector *section, const void *data, size_t size)
{
  VECTOR_EXTEND (section, data, size);
}

static void
set_number (const struct dwarf_writer *w, uint8_t *field, uint64_t value,
            unsigned size)
{
  for (unsigned i = 0; i < size; i++, value >>= 8)
    field[w->big_endian ? size - 1 - i : i] = (uint8_t)value;
}

void
put_number (const struct dwarf_writer *w, byte_vector *section, uint64_t value,
            unsigned size)
{
  uint8_t field[16];
  set_number (w, field, value, size);
  put_bytes (section, field, size);
}

void
put_address (const struct dwarf_writer *w, byte_vector *section,
             uint64_t address)
{
  put_number (w, section, address, w->encoding.address_bytes);
}

static void
put_offset (const struct dwarf_writer *w, byte_vector *section,
            uint64_t offset)
{
  put_number (w, section, offset, w->encoding.offset_bytes);
}

/* The top bit is kept clear, so that it reads the same as a signed one.  */
void
put_uleb (byte_vector *section, uint64_t value)
{
  for (; value >= 0x40; value >>= 7)
    VECTOR_APPEND (section, (uint8_t)(value | 0x80));
  VECTOR_APPEND (section, (uint8_t)value);
}

/* Return where TEXT starts.  */
static size_t
put_text (byte_vector *section, const char *text)
{
  size_t start = section->count;
  put_bytes (section, text, strlen (text) + 1);
  return start;
}

static void
begin_length (const struct dwarf_writer *w, byte_vector *section)
{
  if (w->encoding.offset_bytes == 8)
    put_number (w, section, UINT32_MAX, 4);
  put_offset (w, section, 0);
}

/* Store at FIELD how many bytes follow it.  */
static void
set_length (const struct dwarf_writer *w, byte_vector *section, size_t field)
{
  unsigned size = w->encoding.offset_bytes;
  set_number (w, section->items + field, section->count - field - size, size);
}

static void
end_length (const struct dwarf_writer *w, byte_vector *section, size_t start)
{
  set_length (w, section, start + w->encoding.offset_bytes - 4);
}

static bool
is_among (unsigned form, const unsigned *forms)
{
  while (*forms && *forms != form)
    forms++;
  return *forms != 0;
}

#define IS_AMONG(form, ...)                                                   \
  is_among (form, (const unsigned[]){ __VA_ARGS__, 0 })

/* The size of the number that a value starts with; zero for LEB128.  */
static unsigned
number_bytes (unsigned form, struct dwarf_encoding encoding)
{
  if (form >= DW_FORM_strx1 && form <= DW_FORM_addrx4)
    return (form - DW_FORM_strx1) % 4 + 1;
  if (form == DW_FORM_addr
      || (form == DW_FORM_ref_addr && encoding.version == 2))
    return encoding.address_bytes;
  if (IS_AMONG (form, DW_FORM_ref_addr, DW_FORM_strp, DW_FORM_strp_sup,
                DW_FORM_line_strp, DW_FORM_sec_offset, DW_FORM_GNU_ref_alt,
                DW_FORM_GNU_strp_alt))
    return encoding.offset_bytes;
  if (IS_AMONG (form, DW_FORM_data1, DW_FORM_flag, DW_FORM_ref1,
                DW_FORM_block1))
    return 1;
  if (IS_AMONG (form, DW_FORM_data2, DW_FORM_ref2, DW_FORM_block2))
    return 2;
  if (IS_AMONG (form, DW_FORM_data4, DW_FORM_ref4, DW_FORM_ref_sup4,
                DW_FORM_block4))
    return 4;
  if (IS_AMONG (form, DW_FORM_data8, DW_FORM_ref8, DW_FORM_ref_sig8,
                DW_FORM_ref_sup8))
    return 8;
  return form == DW_FORM_data16 ? 16 : 0;
}

/* Put VALUE where its form keeps it, and return the number that refers to it.
 */
static uint64_t
store (struct dwarf_writer *w, struct attribute value)
{
  if (IS_AMONG (value.form, DW_FORM_addrx, DW_FORM_addrx1, DW_FORM_addrx2,
                DW_FORM_addrx3, DW_FORM_addrx4, DW_FORM_GNU_addr_index))
    {
      put_address (w, &w->addr, value.number);
      return w->addr.count / w->encoding.address_bytes - 1;
    }
  if (!value.text)
    return value.number;
  if (value.form == DW_FORM_line_strp)
    return put_text (&w->line_str, value.text);
  size_t offset = put_text (&w->str, value.text);
  if (value.form == DW_FORM_strp)
    return offset;
  put_offset (w, &w->str_offsets, offset);
  return w->str_offsets.count / w->encoding.offset_bytes - 1;
}

static void
put_value (struct dwarf_writer *w, struct attribute value)
{
  if (value.form == DW_FORM_indirect)
    put_uleb (&w->info,
              value.form = value.text ? DW_FORM_strp : DW_FORM_data2);
  unsigned size = number_bytes (value.form, w->encoding);
  if (value.form == DW_FORM_string)
    put_text (&w->info, value.text ? value.text : "");
  else if (value.form == DW_FORM_implicit_const)
    put_uleb (&w->abbrev, value.number);
  else if (size > 0)
    put_number (w, &w->info, store (w, value), size);
  else if (value.form != DW_FORM_flag_present)
    put_uleb (&w->info, store (w, value));
  if (IS_AMONG (value.form, DW_FORM_block, DW_FORM_block1, DW_FORM_block2,
                DW_FORM_block4, DW_FORM_exprloc))
    for (uint64_t i = 0; i < value.number; i++)
      PUT_BYTES (&w->info, 0xff);
}

uint64_t
put_entry (struct dwarf_writer *w, unsigned tag, bool has_children,
           const struct attribute *attributes)
{
  uint64_t offset = w->info.count - w->unit_start;
  put_uleb (&w->info, ++w->last_code);
  put_uleb (&w->abbrev, w->last_code);
  put_uleb (&w->abbrev, tag);
  put_uleb (&w->abbrev, has_children);
  for (; attributes->name; attributes++)
    {
      put_uleb (&w->abbrev, attributes->name);
      put_uleb (&w->abbrev, attributes->form);
      put_value (w, *attributes);
    }
  PUT_BYTES (&w->abbrev, 0, 0);
  return offset;
}

void
end_children (struct dwarf_writer *w)
{
  PUT_BYTES (&w->info, 0);
}

static void
put_file_lists (struct dwarf_writer *w)
{
  static const char old[] = "inc\0/usr\0\0"
                            "a.c\0\0\0\0b.h\0\1\0\0c.h\0\2\0\0";
  static const char *const files[] = { "zero.c", "a.c", "b.h", "c.h" };
  if (w->encoding.version < 5)
    {
      put_bytes (&w->line, old, sizeof old);
      return;
    }
  PUT_BYTES (&w->line, 1, DW_LNCT_path, DW_FORM_string, 3);
  put_bytes (&w->line, "/src\0inc\0/usr", sizeof "/src\0inc\0/usr");
  /* Content 5 is a checksum.  */
  PUT_BYTES (&w->line, 3, DW_LNCT_path, DW_FORM_line_strp, 5, DW_FORM_data16,
             DW_LNCT_directory_index, DW_FORM_data2, ARRAY_SIZE (files));
  for (size_t i = 0; i < ARRAY_SIZE (files); i++)
    {
      put_offset (w, &w->line, put_text (&w->line_str, files[i]));
      put_number (w, &w->line, UINT64_MAX, 16);
      put_number (w, &w->line, i > 0 ? i - 1 : 0, 2);
    }
}

void
begin_lines (struct dwarf_writer *w, uint8_t instruction_bytes,
             uint8_t operations_per_instruction)
{
  w->table_start = w->line.count;
  begin_length (w, &w->line);
  put_number (w, &w->line, w->encoding.version, 2);
  if (w->encoding.version >= 5)
    PUT_BYTES (&w->line, w->encoding.address_bytes, 0);
  size_t header_length = w->line.count;
  put_offset (w, &w->line, 0);
  PUT_BYTES (&w->line, instruction_bytes);
  if (w->encoding.version >= 4)
    PUT_BYTES (&w->line, operations_per_instruction);
  PUT_BYTES (&w->line, 1, (uint8_t)LINE_BASE, LINE_RANGE, OPCODE_BASE);
  PUT_BYTES (&w->line, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 2);
  put_file_lists (w);
  set_length (w, &w->line, header_length);
}

void
put_set_address (struct dwarf_writer *w, uint64_t address)
{
  PUT_BYTES (&w->line, 0, 1 + w->encoding.address_bytes, DW_LNE_set_address);
  put_address (w, &w->line, address);
}

void
put_row (struct dwarf_writer *w, unsigned operations, int lines)
{
  PUT_BYTES (&w->line,
             OPCODE_BASE + LINE_RANGE * operations + lines - LINE_BASE);
}

void
put_end_sequence (struct dwarf_writer *w, unsigned operations)
{
  PUT_BYTES (&w->line, DW_LNS_advance_pc);
  put_uleb (&w->line, operations);
  PUT_BYTES (&w->line, 0, 1, DW_LNE_end_sequence);
}

void
end_lines (struct dwarf_writer *w)
{
  end_length (w, &w->line, w->table_start);
}

void
put_one_line (struct dwarf_writer *w, uint64_t address, unsigned size)
{
  begin_lines (w, 1, 1);
  put_set_address (w, address);
  put_row (w, 0, 0);
  put_end_sequence (w, size);
  end_lines (w);
}

void
begin_bare_unit (struct dwarf_writer *w, uint64_t abbrev_offset)
{
  w->unit_start = w->info.count;
  begin_length (w, &w->info);
  put_number (w, &w->info, w->encoding.version, 2);
  if (w->encoding.version >= 5)
    PUT_BYTES (&w->info, DW_UT_compile, w->encoding.address_bytes);
  put_offset (w, &w->info, abbrev_offset);
  if (w->encoding.version < 5)
    PUT_BYTES (&w->info, w->encoding.address_bytes);
}

void
begin_unit (struct dwarf_writer *w, unsigned language)
{
  if (w->abbrev.count > 0)
    PUT_BYTES (&w->abbrev, 0);
  w->last_code = 0;
  begin_bare_unit (w, w->abbrev.count);
  PARENT (w, compile_unit, TEXT (comp_dir, "/src"),
          NUMBER (language, data2, language),
          NUMBER (stmt_list, sec_offset, w->table_start));
}

void
end_unit (struct dwarf_writer *w)
{
  end_children (w);
  end_length (w, &w->info, w->unit_start);
}

static struct bytes
bytes_of (byte_vector section)
{
  return (struct bytes){ section.items, section.count };
}

static struct dwarf_sections
sections_of (const struct dwarf_writer *w)
{
  return (struct dwarf_sections){
    bytes_of (w->info),     bytes_of (w->abbrev),
    bytes_of (w->line),     bytes_of (w->str),
    bytes_of (w->line_str), bytes_of (w->str_offsets),
    bytes_of (w->addr),     bytes_of (w->ranges),
    bytes_of (w->rnglists), { 0 },
    w->big_endian
  };
}

const struct debug_unit *
decode (struct dwarf_writer *w, const struct dwarf_writer *supplement)
{
  struct dwarf_request request = { .sections = sections_of (w),
                                   .wants_scopes = true,
                                   .jobs = w->jobs ? w->jobs : 2 };
  if (supplement)
    request.supplement = sections_of (supplement);
  debug_info_free (w->debug);
  w->debug = XCNEW (struct debug_info);
  w->debug->format = DEBUG_DWARF;
  w->damage = dwarf_decode (&request, w->debug);
  return w->debug->units.items;
}

void
dwarf_writer_clear (struct dwarf_writer *w)
{
  byte_vector sections[]
      = { w->info,        w->abbrev, w->line,   w->str,     w->line_str,
          w->str_offsets, w->addr,   w->ranges, w->rnglists };
  for (size_t i = 0; i < ARRAY_SIZE (sections); i++)
    free (sections[i].items);
  debug_info_free (w->debug);
  *w = (struct dwarf_writer){ .encoding = w->encoding,
                              .big_endian = w->big_endian };
}
