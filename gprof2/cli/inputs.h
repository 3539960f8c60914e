/* A program and its profiles, read and checked against each other.  */

#ifndef GPROF2_CLI_INPUTS_H
#define GPROF2_CLI_INPUTS_H

#include "gprof2/cli/command.h"
#include "gprof2/program/code.h"

/* Which files to read.  The last five may be NULL.  */
struct input_files
{
  const char *image_path;
  const text_vector *profile_paths;
  const char *debug_path, *symbols_path, *link_map_path;
  const uint64_t *load_bias;
  /* Matched inputs of the same program, which lend their image and debug
     data, and must outlive the borrower.  */
  const struct inputs *lender;
};

/* Starts zeroed; close it even after a failure.  */
struct inputs
{
  struct input_files files;
  struct image *image;
  struct profile_layout layout;
  struct profile profile;

  /* Set by inputs_match.  */
  struct symbol_file listed;
  struct link_map link_map;
  struct debug_info *debug; /* NULL unless it was asked for.  */
  struct code code;
  size_t shift_count; /* How many load biases were taken off.  */
  bool is_mismatched; /* A note says that the profile is another's.  */
};

/* The files that OPTIONS name, which must outlive the result.  */
struct input_files input_files_of (const struct options *options);

/* Open the program, and add up the profiles as they are.  */
bool inputs_open (struct inputs *inputs, struct input_files files,
                  struct command *command);

/* Find the program's functions, and its debug data unless DETAIL is NULL.
   Line the profile up with them, and note what looks wrong.  */
bool inputs_match (struct inputs *inputs, const enum debug_detail *detail,
                   struct command *command);

void inputs_close (struct inputs *inputs);

#endif
