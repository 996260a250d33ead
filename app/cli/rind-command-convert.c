#include "app/cli/rind-command.h"

RindExit
rind_command_convert (RindCommand *command)
{
  return rind_command_misuse (command, "not built yet");
}
