/* The build id among ELF notes that are in no file that BFD could open.  */

#ifndef GPROF2_PROFILE_BUILD_ID_NOTE_H
#define GPROF2_PROFILE_BUILD_ID_NOTE_H

#include "gprof2/profile/recording.h"
#include "lib/cursor.h"

/* Set *ID from NOTES, if they have one.  ALIGNMENT is their segment's.  */
void build_id_note_find (struct cursor notes, uint64_t alignment,
                         struct build_id *id);

#endif
