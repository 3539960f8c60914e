/* An image's call-frame information, from .eh_frame or .debug_frame.  */

#ifndef BFD_SHIM_CALL_FRAMES_H
#define BFD_SHIM_CALL_FRAMES_H

#include "bfd-shim/frame_rule.h"
#include "bfd-shim/image.h"

/* Registers by DWARF's numbers.  x86-64 gives the pc the return address's.  */
enum
{
  X86_64_FRAME_POINTER = 6,
  X86_64_STACK_POINTER = 7,
  X86_64_RETURN_ADDRESS = 16,
  AARCH64_FRAME_POINTER = 29,
  AARCH64_RETURN_ADDRESS = 30,
  AARCH64_STACK_POINTER = 31
};

/* Return NULL unless IMAGE, which the result borrows, is a 64-bit ELF file
   for x86-64 or AArch64.  */
struct call_frames *call_frames_new (const struct image *image);

/* The rule at ADDRESS, which lasts as long as FRAMES; or NULL.  Each call
   decodes it anew.  */
const struct frame_rule *call_frames_rule (struct call_frames *frames,
                                           uint64_t address);

void call_frames_free (struct call_frames *frames);

#endif
