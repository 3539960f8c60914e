/* Say which of a recording's files lend no names, and why.  */

#ifndef GPROF2_PROGRAM_BINDING_NOTES_H
#define GPROF2_PROGRAM_BINDING_NOTES_H

#include "gprof2/program/objects.h"

/* USED has an entry for each file of RECORDING, zeroed unless a location is in
   it.  PROGRAM is the one that the user named, or NULL.  */
void binding_notes_add (const struct recording *recording,
                        const struct found_file *used,
                        const struct module *program, struct notes *notes);

#endif
