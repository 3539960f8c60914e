/* Recognise calls and padding on each machine.  A packaged libopcodes knows
   only its host, but on most others an instruction's first bits give its
   length.  Private to bfd-shim.  */

#ifndef BFD_SHIM_MACHINES_H
#define BFD_SHIM_MACHINES_H

#include "bfd-shim/instructions.h"

struct machine_code
{
  struct bytes bytes;
  uint64_t address;
  unsigned address_bytes;
  bool big_endian, thumb;
};

typedef struct instruction machine_decoder (const struct machine_code *code);

/* NULL if MACHINE needs libopcodes.  */
machine_decoder *machine_decoder_for (enum machine machine);

/* CODE holds exactly one instruction.  */
struct instruction machine_classify_x86 (const struct machine_code *code);

#endif
