/* A file that the command line names, known by its first bytes.  */

#ifndef GPROF2_PROFILE_INPUT_H
#define GPROF2_PROFILE_INPUT_H

#include "lib/file.h"

#define INPUT_HEAD_BYTES 8

struct profile_input
{
  const char *path; /* As it was given; - is standard input.  */
  const char *name; /* For messages.  */
  bool is_perf;     /* A perf.data, or a folder of perf record --threads.  */
  /* What cannot be opened again stays open as DESCRIPTOR, which is otherwise
     negative.  Its HEAD has then been taken off it.  */
  int descriptor;
  uint8_t head[INPUT_HEAD_BYTES];
  size_t head_size;
};

/* Look at PATH, which must outlive the result.  What cannot be read is no
   perf.data; the error is left to whoever reads it.  */
struct profile_input profile_input_open (const char *path);

/* All of INPUT's bytes.  */
bool profile_input_load (const struct profile_input *input, struct file *file,
                         struct error *error);

void profile_input_close (struct profile_input *input);

#endif
