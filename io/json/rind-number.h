/* Decimal numbers as files hold them: exact, quick, and the same in every locale. */
#pragma once

#include <glib.h>

#define RIND_NUMBER_SIZE 32

/* Reads all LENGTH bytes, which need no NUL, as [sign] digits [. digits] [e [sign] digits], to the nearest double.
 * Returns NAN for anything else, and for a number too large for a double. */
double rind_number_parse (const char *text, gsize length);

/* Also takes 480.0 and 4.8e2. Returns FALSE for a fraction, and for what does not fit. */
gboolean rind_number_parse_integer (const char *text, gsize length, gint64 *value);

/* Both return the end of what they wrote, and add no NUL. VALUE must be finite, and reads back as the same double:
 * round it first to get fewer digits. */
char *rind_number_format (char buffer[RIND_NUMBER_SIZE], double value);
char *rind_number_format_integer (char buffer[RIND_NUMBER_SIZE], gint64 value);
