/* Write a recording as a perf.data.  */

#ifndef GPROF2_RECORD_SAVE_H
#define GPROF2_RECORD_SAVE_H

#include "gprof2/profile/recording.h"
#include "lib/writer.h"

/* RECORDING is as record_program left it: one event, and whole counts.  */
void save_recording (struct writer *out, const struct recording *recording);

#endif
