/* The job behind rind-cli convert and the window's export: any source to any format. */
#pragma once

#include "app/convert/rind-census.h"
#include "app/convert/rind-export-options.h"

/* Writes the photos that can be read, and leaves the others as failures in REPORT. The output is whole or absent.
 * G_IO_ERROR_EXISTS means that it would replace files, and G_IO_ERROR_INVALID_ARGUMENT that the options do not fit
 * together. Returns what was written. */
RindCensus *rind_convert (const char *source, const RindExportOptions *options, RindReport *report, GError **error);
