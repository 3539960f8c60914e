/* The header of a perf.data, and the sections around its records.  */

#ifndef GPROF2_PROFILE_PERF_CONTAINER_H
#define GPROF2_PROFILE_PERF_CONTAINER_H

#include "gprof2/profile/perf/facts.h"

struct file_section
{
  uint64_t offset, size;
};

/* Starts zeroed.  */
struct container
{
  bool is_unfinished;  /* perf was killed before it could close the file.  */
  bool lacks_features; /* The file ends before all that its header lists.  */

  bool has_features_left;
  uint64_t features[PERF_FEATURE_BITS / 64];
  struct file_section data;
  byte_vector before, after; /* The file, on either side of its data.  */
};

/* Read what can be had before the records, and leave SOURCE, whose stream is
   open, at the first of them.  */
bool container_open (struct container *container, struct record_source *source,
                     struct facts *facts, struct error *error);

/* After the last record: read the features of a file that came by a pipe.  */
void container_finish (struct container *container,
                       struct record_source *source, struct facts *facts);

void container_free (struct container *container);

#endif
