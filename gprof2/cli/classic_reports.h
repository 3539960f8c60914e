/* The classic reports of gmon.out.  */

#ifndef GPROF2_CLI_CLASSIC_REPORTS_H
#define GPROF2_CLI_CLASSIC_REPORTS_H

#include "gprof2/cli/command.h"

bool classic_reports_write (struct command *command);

#endif
