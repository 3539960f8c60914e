/* How GNU gprof shares a bin among nodes.  It counts addresses in units of
   two bytes, and takes every bin to be equally wide.  */

#ifndef GPROF2_CLASSIC_GNU_GNU_BINS_H
#define GPROF2_CLASSIC_GNU_GNU_BINS_H

#include "gprof2/profile/gmon/profile.h"
#include "gprof2/classic/view/view.h"

#define GNU_UNIT_BYTES 2

struct share
{
  uint32_t node;
  double ticks;
};

/* Set VIEW and CONSERVES; the rest starts zeroed.  */
struct gnu_sharer
{
  const struct view *view;
  /* Keep GNU's bins, but not its rounding: the shares add up to the count,
     with what no node holds in the view's unknown node.  */
  bool conserves;
  VECTOR (struct share) shares; /* Of the last bin...  */
  size_t hint;                  /* ...and where they were found.  */
};

/* The width of HISTOGRAM's bins, in units.  */
double gnu_bin_width (const struct histogram *histogram);

/* Whether GNU gprof reads all the histograms of PROFILE and gets numbers.  */
bool gnu_accepts_histograms (const struct profile *profile);

/* Where GNU takes a bin to lie, in units.  HIGH is exclusive.  */
struct gnu_bin_units
{
  uint64_t low, high;
  double width; /* What its count is divided by.  */
};

/* CONSERVES is as in struct gnu_sharer.  */
struct gnu_bin_units gnu_bin_units (const struct profile *profile,
                                    const struct histogram *histogram,
                                    struct bin bin, bool conserves);

/* Share out BIN of PROFILE's HISTOGRAM.  */
void gnu_share_bin (struct gnu_sharer *sharer, const struct profile *profile,
                    const struct histogram *histogram, struct bin bin);

#endif
