/* A program and its gmon.out files, read and checked against each other.  */

#ifndef GPROF2_CLI_GMON_INPUTS_H
#define GPROF2_CLI_GMON_INPUTS_H

#include "gprof2/cli/command.h"
#include "gprof2/placement/checks.h"
#include "gprof2/placement/hazards.h"
#include "lib/parallel.h"

/* Starts zeroed; close it even after a failure.  */
struct gmon_inputs
{
  const struct side_files *files;
  struct module *program;
  struct profile_layout layout;
  struct profile profile;
  struct profile *runs; /* For --per-run, each file by itself; or NULL.  */

  /* Set by gmon_inputs_match.  */
  size_t shift_count; /* How many load biases were taken off.  */
  bool is_mismatched; /* A note says that the profile is another's.  */

  bool wants_caveats;
  struct hazards hazards;
  struct notes warnings; /* The caveats, for the reports that show them.  */
};

/* Open the program, perhaps bare, and add up the profiles as they are.  */
bool gmon_inputs_open (struct gmon_inputs *inputs,
                       const struct side_files *files,
                       struct command *command);

/* Find the program's functions, and its debug data unless DETAIL is NULL.
   Line the profile up with them, and note whether it fits.  */
bool gmon_inputs_match (struct gmon_inputs *inputs,
                        const enum debug_detail *detail,
                        struct command *command);

/* After that, the first of these may be done on any thread, and the second
   then notes what the profile may lack.  */
struct errand gmon_inputs_hazard_search (struct gmon_inputs *inputs);
void gmon_inputs_note_caveats (struct gmon_inputs *inputs,
                               struct command *command);

/* Do both, while the lines that placement will ask for are decoded.  */
void gmon_inputs_prepare_placement (struct gmon_inputs *inputs,
                                    struct command *command);

struct checks gmon_inputs_checks (const struct gmon_inputs *inputs,
                                  struct command *command);

void gmon_inputs_close (struct gmon_inputs *inputs);

#endif
