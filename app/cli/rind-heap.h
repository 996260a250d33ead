/* Sets the C library's heap up for a command that keeps millions of small blocks. */
#pragma once

/* ARGUMENTS are the command's name and all that follows it. If one is a large file, the program may start anew with
 * them, so call this before reading or writing anything. */
void rind_heap_prepare (char **arguments);
