/* Read attribute values, in any form.  */

#include "bfd-shim/dwarf/forms.h"

int
dwarf_form_size (unsigned form, struct dwarf_encoding encoding)
{
  switch (form)
    {
    case DW_FORM_flag_present:
    case DW_FORM_implicit_const:
      return 0;
    case DW_FORM_data1:
    case DW_FORM_flag:
    case DW_FORM_ref1:
    case DW_FORM_strx1:
    case DW_FORM_addrx1:
      return 1;
    case DW_FORM_data2:
    case DW_FORM_ref2:
    case DW_FORM_strx2:
    case DW_FORM_addrx2:
      return 2;
    case DW_FORM_strx3:
    case DW_FORM_addrx3:
      return 3;
    case DW_FORM_data4:
    case DW_FORM_ref4:
    case DW_FORM_ref_sup4:
    case DW_FORM_strx4:
    case DW_FORM_addrx4:
      return 4;
    case DW_FORM_data8:
    case DW_FORM_ref8:
    case DW_FORM_ref_sig8:
    case DW_FORM_ref_sup8:
      return 8;
    case DW_FORM_data16:
      return 16;
    case DW_FORM_addr:
      return encoding.address_bytes;
    case DW_FORM_ref_addr:
      return encoding.version == 2 ? encoding.address_bytes
                                   : encoding.offset_bytes;
    case DW_FORM_strp:
    case DW_FORM_strp_sup:
    case DW_FORM_line_strp:
    case DW_FORM_sec_offset:
    case DW_FORM_GNU_ref_alt:
    case DW_FORM_GNU_strp_alt:
      return encoding.offset_bytes;
    default:
      return DWARF_VARIABLE_SIZE;
    }
}

struct dwarf_value
dwarf_read_value (struct cursor *in, unsigned form,
                  struct dwarf_encoding encoding)
{
  if (form == DW_FORM_indirect)
    form = (uint16_t)cursor_uleb (in);
  struct dwarf_value value = { .form = (uint16_t)form };
  switch (form)
    {
    case DW_FORM_string:
      value.text = cursor_string (in);
      break;
    case DW_FORM_sdata:
      value.number = cursor_sleb (in);
      break;
    case DW_FORM_udata:
    case DW_FORM_ref_udata:
    case DW_FORM_strx:
    case DW_FORM_addrx:
    case DW_FORM_loclistx:
    case DW_FORM_rnglistx:
    case DW_FORM_GNU_addr_index:
    case DW_FORM_GNU_str_index:
      value.number = cursor_uleb (in);
      break;
    case DW_FORM_block:
    case DW_FORM_exprloc:
      cursor_skip (in, cursor_uleb (in));
      break;
    case DW_FORM_block1:
      cursor_skip (in, cursor_u8 (in));
      break;
    case DW_FORM_block2:
      cursor_skip (in, cursor_u16 (in));
      break;
    case DW_FORM_block4:
      cursor_skip (in, cursor_u32 (in));
      break;
    case DW_FORM_data16:
      cursor_skip (in, 16);
      break;
    default:
      {
        int size = dwarf_form_size (form, encoding);
        if (size == DWARF_VARIABLE_SIZE)
          cursor_fail (in);
        else
          value.number = cursor_uint (in, (unsigned)size);
      }
    }
  return value;
}

struct cursor
dwarf_take_unit (struct cursor *in, uint8_t *offset_bytes)
{
  uint64_t length = cursor_u32 (in);
  *offset_bytes = length == UINT32_MAX ? 8 : 4;
  return cursor_take (in, length == UINT32_MAX ? cursor_uint (in, 8) : length);
}
