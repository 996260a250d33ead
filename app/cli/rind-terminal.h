/* A command's messages and progress on standard error, and its interruption. */
#pragma once

#include "app/cli/rind-command.h"

/* One for the process. The first interrupt cancels it, and a second ends the process. */
RindReport *rind_terminal_report_new (const RindCommand *command);
