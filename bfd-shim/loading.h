/* An image as a running process knows it: by its build id, and by offsets in
   its file.  */

#ifndef BFD_SHIM_LOADING_H
#define BFD_SHIM_LOADING_H

#include "bfd-shim/image.h"

/* Empty if it has none.  */
struct bytes image_build_id (const struct image *image);

/* The address that the linker gave the code at OFFSET in the file; or zero if
   no code is loaded from there.  */
uint64_t image_address_at_offset (const struct image *image, uint64_t offset);

/* Whether loading IMAGE can make a mapping of code that ends at offset END.
   Another build seldom has the same number of pages.  */
bool image_mapping_can_end (const struct image *image, uint64_t end);

#endif
