/* Find names for the kernel that a recording ran on.  */

#ifndef GPROF2_PROGRAM_KERNEL_H
#define GPROF2_PROGRAM_KERNEL_H

#include "gprof2/program/name_lists.h"
#include "gprof2/program/objects.h"

#define KERNEL_NAME "[kernel]"

/* The sought kernel's build id: the recording's, or else the running kernel's
   if it is that one.  It may be empty.  */
struct build_id kernel_build_id (const struct search *search);

/* The module of a vmlinux of the sought build, or NULL.  */
struct module *kernel_find_image (const struct search *search);

/* Read a kallsyms of the sought build into LIST, or return false.  */
bool kernel_find_list (const struct search *search, struct name_list *list);

/* The address of the function or label called NAME in IMAGE, or zero.  */
uint64_t kernel_symbol_address (const struct image *image, const char *name);

#endif
