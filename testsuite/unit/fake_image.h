/* A program that exists only in memory.  */

#ifndef TESTSUITE_UNIT_FAKE_IMAGE_H
#define TESTSUITE_UNIT_FAKE_IMAGE_H

#include "bfd-shim/debug_info.h"
#include "bfd-shim/stabs.h"

/* An x86-64 ELF program with SIZE bytes of .text at ADDRESS.  It has no file,
   so it cannot be disassembled or given to debug_info_read.  */
struct image *fake_image_new (uint64_t address, uint64_t size);

/* Add a function in .text.  The result lasts until the next is added.  */
struct symbol *fake_image_add (struct image *image, const char *name,
                               char nm_class, uint64_t address, uint64_t size);

void fake_image_free (struct image *image);

/* The debug data in STABS.  Release it with debug_info_free.  */
struct debug_info *fake_debug_from_stabs (const struct stabs *stabs);

#endif
