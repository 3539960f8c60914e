/* Read attribute values, in any form.  */

#ifndef BFD_SHIM_DWARF_FORMS_H
#define BFD_SHIM_DWARF_FORMS_H

#include "bfd-shim/dwarf/constants.h"
#include "lib/cursor.h"

/* What the sizes of forms depend on.  */
struct dwarf_encoding
{
  uint8_t version, address_bytes, offset_bytes;
};

/* Form zero stands for an absent attribute.  */
struct dwarf_value
{
  union
  {
    uint64_t number;
    const char *text; /* For DW_FORM_string.  */
  };
  uint16_t form;
};

#define DWARF_VARIABLE_SIZE (-1)

static inline bool
dwarf_is_address_index (unsigned form)
{
  return form == DW_FORM_addrx || form == DW_FORM_GNU_addr_index
         || (form >= DW_FORM_addrx1 && form <= DW_FORM_addrx4);
}

/* The size of every value in FORM, or DWARF_VARIABLE_SIZE.  */
int dwarf_form_size (unsigned form, struct dwarf_encoding encoding);

/* An unknown FORM fails IN.  The contents of a block are skipped.  */
struct dwarf_value dwarf_read_value (struct cursor *in, unsigned form,
                                     struct dwarf_encoding encoding);

/* Split off the unit or table at IN, after its initial length, and set
 *OFFSET_BYTES from the format of that length.  */
struct cursor dwarf_take_unit (struct cursor *in, uint8_t *offset_bytes);

#endif
