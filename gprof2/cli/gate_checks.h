/* Inputs that a report only notes, but on which --fail-above must not pass.
   Without that option, each check succeeds.  */

#ifndef GPROF2_CLI_GATE_CHECKS_H
#define GPROF2_CLI_GATE_CHECKS_H

#include "gprof2/cli/gmon_inputs.h"
#include "gprof2/program/binding.h"

/* INPUTS have been matched.  */
bool gate_check_profiles (const struct gmon_inputs *inputs,
                          struct command *command);

/* RECORDING is what --run gave.  */
bool gate_check_run (const struct recording *recording,
                     struct command *command);

/* The threads of RECORDING have been chosen.  */
bool gate_check_coverage (const struct recording *recording,
                          struct command *command);

/* Every location of BINDING's recording has been bound.  */
bool gate_check_objects (const struct binding *binding,
                         struct command *command);

#endif
