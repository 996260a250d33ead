/* How a file and its shapes keep what Rind does not understand. A reader takes the members that it can interpret out
 * of an object, what is left becomes EXTRA, and a writer puts that back. */
#pragma once

#include "io/annotations/rind-shape.h"
#include "io/json/rind-json-reader.h"
#include "io/json/rind-json-writer.h"

#define RIND_LABELME_MAX_COORDINATE 1e9

/* Reads the value of KEY, which the reader has just given, into MEMBERS. */
void rind_labelme_read_member (RindJsonReader *reader, const char *key, RindJson *members);

/* Each removes KEY if it is null or of the right type. */
char *rind_labelme_take_string (RindJson *members, const char *key); /* or NULL */
const char *rind_labelme_take_interned (RindJson *members, const char *key);
double rind_labelme_take_number (RindJson *members, const char *key); /* or NAN */
GHashTable *rind_labelme_take_flags (RindJson *members);              /* leaves the flags that are no booleans */

/* A reference to MEMBERS, or NULL if none are left. */
RindJson *rind_labelme_keep_rest (const RindJson *members);

/* Writes the members of EXTRA whose keys are not among WRITTEN, which ends in NULL. */
void rind_labelme_write_rest (RindJsonWriter *writer, const RindJson *extra, const char *const *written);
void rind_labelme_write_flags (RindJsonWriter *writer, GHashTable *flags, const RindJson *extra);
void rind_labelme_write_points (RindJsonWriter *writer, const char *key, const RindRing *ring);

/* The bytes of a base64 string. */
GBytes *rind_labelme_decode_bytes (const char *text);
