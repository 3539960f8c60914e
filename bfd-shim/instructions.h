/* Machine instructions: their lengths, which are calls, and their text.  */

#ifndef BFD_SHIM_INSTRUCTIONS_H
#define BFD_SHIM_INSTRUCTIONS_H

#include "bfd-shim/image.h"

enum instruction_kind
{
  INSTRUCTION_PLAIN,
  INSTRUCTION_PADDING,
  INSTRUCTION_DIRECT_CALL,
  INSTRUCTION_INDIRECT_CALL
};

struct instruction
{
  /* Of a direct call or a jump; the slot that an indirect call reads, if that
     is known; or else its own address.  */
  uint64_t target;
  uint8_t length; /* Zero if there is no instruction.  */
  uint8_t delay;  /* Bytes after it that a call returns past.  */
  bool is_jump;   /* Known to be direct and unconditional.  */
  enum instruction_kind kind;
};

/* Return NULL if IMAGE's instructions cannot be told apart.  A decoder
   borrows IMAGE, and serves one thread.  */
struct decoder *decoder_new (const struct image *image);

/* The instruction that starts at ADDRESS.  THUMB matters only on ARM.  */
struct instruction decoder_read (struct decoder *decoder, uint64_t address,
                                 bool thumb);

/* Whether the libopcodes in use knows this machine.  */
bool decoder_has_text (const struct decoder *decoder);

/* The assembly text at ADDRESS, with addresses in hex, until the next call;
   or NULL.  */
const char *decoder_text (struct decoder *decoder, uint64_t address);

void decoder_free (struct decoder *decoder);

#endif
