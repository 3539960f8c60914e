/* A process's mappings as they stand, from run-time addresses to locations. */

#ifndef GPROF2_PROFILE_ADDRESS_SPACE_H
#define GPROF2_PROFILE_ADDRESS_SPACE_H

#include "gprof2/profile/recording.h"

/* LOW up to HIGH holds FILE from POSITION on.  Where positions are addresses,
   POSITION is LOW.  */
struct mapping
{
  uint64_t low, high;
  uint64_t position;
  uint32_t file; /* In the recording.  */
};

/* A zeroed one is empty.  */
struct address_space
{
  VECTOR (struct mapping) mappings; /* Sorted, and apart.  */
};

/* Add MAPPING in place of whatever it overlaps.  If its file is NO_ID, as for
   data, leave a hole.  */
void address_space_map (struct address_space *space, struct mapping mapping);

/* Set *LOCATION, or return false if nothing is mapped at ADDRESS.  */
bool address_space_find (const struct address_space *space, uint64_t address,
                         struct location *location);

struct address_space address_space_copy (const struct address_space *space);

/* Release SPACE and leave it empty.  */
void address_space_free (struct address_space *space);

#endif
