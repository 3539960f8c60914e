/* The sum of one or more profile files: samples, calls and block counts by
   address.  It knows no symbols.  */

#ifndef GPROF2_PROFILE_GMON_PROFILE_H
#define GPROF2_PROFILE_GMON_PROFILE_H

#include "gprof2/profile/input.h"
#include "lib/id_map.h"

#define DIMENSION_NAME_BYTES 15

/* What is assumed where a file gives no sampling rate.  */
#define DEFAULT_RATE 100

enum profile_format
{
  FORMAT_AUTO,
  FORMAT_TAGGED,
  FORMAT_BSD,
  FORMAT_BSD44
};

/* What the program's target says about its profiles.  */
struct profile_layout
{
  unsigned address_bytes;
  bool big_endian;
  bool has_32_bit_long; /* Win64: a BSD count is followed by padding.  */
  /* For OpenOCD, whose addresses have 32 bits, and whose bins may be
     little-endian whatever the target.  */
  uint64_t upper_half;     /* Of the addresses of the code.  */
  bool keeps_swapped_bins; /* Misread them as GNU gprof does.  */
};

/* What a histogram measures: usually "seconds", 's'.  */
struct dimension
{
  char name[DIMENSION_NAME_BYTES + 1];
  char abbreviation;
};

struct bin
{
  uint64_t index, count;
};

typedef VECTOR (struct bin) bin_vector;

struct histogram
{
  uint64_t low, high; /* HIGH is exclusive.  */
  const char *path;   /* Of the first file that had it.  */
  uint32_t bin_count;
  uint32_t rate; /* Samples for each unit of DIMENSION.  May be zero.  */
  struct dimension dimension;
  bool precedes_arcs; /* First seen before any arc or block record.  */
  bin_vector bins;    /* Those with samples, by rising index.  */
};

/* FROM is a return address, perhaps rounded down; TO is in the callee.  */
struct arc
{
  uint64_t from, to, count;
};

typedef VECTOR (struct arc) arc_vector;

struct block
{
  uint64_t address, count;
};

#define SKETCH_BUCKETS 256

/* Enough of a file's data to tell whether it repeats another's.  */
struct profile_sketch
{
  uint32_t buckets[SKETCH_BUCKETS]; /* Samples, by a hash of their bin.  */
  uint64_t samples;
  uint64_t calls; /* A hash of all the arcs, in any order.  */
};

/* What one file held.  */
struct profile_file
{
  const char *path;
  uint32_t version;
  size_t histogram_records, arc_records, block_records;
  size_t full_bins; /* At the limit, with no further record for the rest.  */
  bool has_full_arc_table; /* LD_PROFILE had no room for more arcs.  */
  bool has_misread_bins;   /* As keeps_swapped_bins asked.  */
  struct profile_sketch sketch;
};

/* Starts zeroed.  Equal records are added up, and keep the place of the
   first.  */
struct profile
{
  VECTOR (struct histogram) histograms;
  arc_vector arcs;
  VECTOR (struct block) blocks;
  VECTOR (struct profile_file) files;
  bool has_arcs, has_blocks; /* Even if the files list none.  */
  bool has_library_file;     /* One was written under LD_PROFILE.  */
  bool has_unlike_bsd_file; /* One has another range or rate than the first. */
  struct id_map histogram_ids, arc_ids, block_ids;
};

/* Add INPUT, whose path must outlive PROFILE.  That is unusable after a
   failure.  */
bool profile_read (struct profile *profile, const struct profile_input *input,
                   struct profile_layout layout, enum profile_format format,
                   struct error *error);

/* Add it to ALONE as well, unless that is NULL: a pipe is read only once.  */
bool profile_read_both (struct profile *profile, struct profile *alone,
                        const struct profile_input *input,
                        struct profile_layout layout,
                        enum profile_format format, struct error *error);

/* As profile_read, for a file in memory.  */
bool profile_parse (struct profile *profile, const char *path,
                    struct bytes bytes, struct profile_layout layout,
                    enum profile_format format, struct error *error);

/* Replace PATH with PROFILE, atomically.  No count wraps.  */
bool profile_write (const struct profile *profile, const char *path,
                    struct profile_layout layout, enum profile_format format,
                    struct error *error);

/* Add HISTOGRAM, and take over its bins.  */
void profile_add_histogram (struct profile *profile,
                            struct histogram histogram);

void profile_add_arc (struct profile *profile, struct arc arc);

void profile_add_block (struct profile *profile, struct block block);

void profile_add (struct profile *profile, const struct profile *part);

/* Subtract BIAS from every address.  Nothing can be added afterwards.  */
void profile_shift (struct profile *profile, uint64_t bias,
                    unsigned address_bytes);

/* Release what only adding needs.  Nothing can be added afterwards.  */
void profile_seal (struct profile *profile);

uint64_t profile_sample_count (const struct profile *profile);

void profile_free (struct profile *profile);

static inline bool
dimension_equal (const struct dimension *a, const struct dimension *b)
{
  return a->abbreviation == b->abbreviation && strcmp (a->name, b->name) == 0;
}

static inline double
histogram_rate (const struct histogram *histogram)
{
  return histogram->rate ? histogram->rate : DEFAULT_RATE;
}

/* Add the bins of FROM to those of INTO.  */
void bins_add (bin_vector *into, const bin_vector *from);

#endif
