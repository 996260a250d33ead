/* Lets background work give way to the window. */
#pragma once

#include <sys/resource.h>
#include <unistd.h>

/* Steps of niceness above the program's own. */
typedef enum
{
  RIND_PRIORITY_SOON = 10,  /* what the user is about to look at */
  RIND_PRIORITY_SPARE = 15, /* whatever time the rest leaves */
} RindPriority;

/* For the calling thread and those that it starts. It cannot be undone, so this is not for a thread of a shared pool.
 */
static inline void
rind_lower_priority (RindPriority priority)
{
  setpriority (PRIO_PROCESS, gettid (), getpriority (PRIO_PROCESS, getpid ()) + priority);
}
