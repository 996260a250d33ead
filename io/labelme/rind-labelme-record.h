/* The record of a model's predictions as a LabelMe file holds it. */
#pragma once

#include "io/annotations/rind-proposals.h"
#include "io/json/rind-json-writer.h"

RindProposals *rind_labelme_read_record (const RindJson *record); /* NULL if it is damaged */
void rind_labelme_write_record (RindJsonWriter *writer, const char *key, const RindProposals *proposals);
