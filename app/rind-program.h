/* Start-up that the window and the command line share. */
#pragma once

/* Sets the locale and finds the translations. */
void rind_program_init (void);
