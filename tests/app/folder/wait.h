/* Running the main loop until something has happened. */
#pragma once

#include <gio/gio.h>

/* Turns the main loop once, and returns whether there is time left. */
static inline gboolean
turn_before (gint64 deadline_us)
{
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
  return g_get_monotonic_time () < deadline_us;
}

#define wait_until(condition)                                                                                          \
  for (gint64 deadline_us = g_get_monotonic_time () + 120 * G_TIME_SPAN_SECOND;;)                                      \
    if (condition)                                                                                                     \
      break;                                                                                                           \
    else if (!turn_before (deadline_us))                                                                               \
  g_error ("%s: gave up waiting until %s", G_STRLOC, #condition)

/* For g_signal_connect_swapped. */
static inline void
count_call (int *count)
{
  ++*count;
}
