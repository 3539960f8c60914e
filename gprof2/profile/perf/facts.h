/* What a recording says about itself.  A file has this around its data, and
   a pipe among its records.  */

#ifndef GPROF2_PROFILE_PERF_FACTS_H
#define GPROF2_PROFILE_PERF_FACTS_H

#include "gprof2/profile/perf/attrs.h"
#include "gprof2/profile/perf/records.h"

/* Starts zeroed.  */
struct facts
{
  struct attrs attrs;
  const char *machine;        /* As uname gives it, or NULL...  */
  const char *kernel_release; /* ...and likewise.  */
  bool is_folder;             /* Its samples are in other files.  */
  struct string_pool paths;
  VECTOR (struct build_id) build_ids; /* By path.  */
  struct arena texts;
};

/* Take in the feature that fills IN.  A damaged one counts as absent.  */
void facts_add_feature (struct facts *facts, uint64_t feature,
                        struct cursor in);

/* Take in one of perf's own records.  Return what is wrong, or NULL.  */
const char *facts_add_record (struct facts *facts,
                              const struct perf_record *record);

/* Of the file at PATH; its size is zero if it is unknown.  */
struct build_id facts_build_id (const struct facts *facts, const char *path);

/* Read the 20 bytes of a build id, of which SIZE count.  */
struct build_id build_id_read (struct cursor in, unsigned size);

void facts_free (struct facts *facts);

#endif
