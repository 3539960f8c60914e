/* Read the code of PLT stubs.  Linkers lay their tables out in many ways, but
   every stub fetches its target from a slot that a relocation names.  Private
   to bfd-shim.  */

#ifndef BFD_SHIM_PLT_CODE_H
#define BFD_SHIM_PLT_CODE_H

#include "bfd-shim/image.h"

enum stub_key
{
  KEY_SLOT,       /* The address of a slot.  */
  KEY_GOT_OFFSET, /* Its distance from the GOT, in 32-bit x86 code.  */
  KEY_SYMBOL      /* The index of a dynamic symbol, on MIPS.  */
};

/* Bytes that read as a stub.  They are one only if KEY leads to something.  */
struct stub_code
{
  uint64_t address, key;
  enum stub_key kind;
};

typedef VECTOR (struct stub_code) stub_code_vector;

/* Append what looks like a stub in TABLE.  Return false if the stubs of
   IMAGE's machine are not known.  */
bool plt_code_read (const struct image *image, const struct section *table,
                    stub_code_vector *stubs);

#endif
