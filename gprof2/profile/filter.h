/* Keep only some events or threads of a recording.  */

#ifndef GPROF2_PROFILE_FILTER_H
#define GPROF2_PROFILE_FILTER_H

#include "gprof2/profile/recording.h"

/* Keep the events that NAMES name, in that order.  A name is perf's, with or
   without its modifiers and its PMU.  With no names, keep those that have
   samples, or the first.  Fail on a name that no event has.  */
bool filter_events (struct recording *recording, const text_vector *names,
                    struct error *error);

/* Keep the first event alone.  */
void filter_first_event (struct recording *recording);

/* Keep the samples of the threads that NAMES name, if it names any: by their
   name, by their own id or their process's, or by PID/TID.  */
bool filter_threads (struct recording *recording, const text_vector *names,
                     struct error *error);

/* Drop the stacks and locations that nothing uses any more.  Nothing can be
   added afterwards.  */
void filter_finish (struct recording *recording);

#endif
