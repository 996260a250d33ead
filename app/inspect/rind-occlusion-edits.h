/* A person's word on occlusion. Each edit is one undo step. FRUIT is one of FINDINGS', which are of DOCUMENT. */
#pragma once

#include "app/document/rind-document.h"
#include "app/inspect/rind-findings.h"

void rind_document_set_whole (RindDocument *document, const RindFindings *findings, int fruit, const RindRing *whole);

/* Makes FRUIT's own outline its whole one. */
void rind_document_set_unhidden (RindDocument *document, const RindFindings *findings, int fruit);

/* Puts FRUIT in front of all the fruit that its whole outline may meet, or behind them. */
void rind_document_set_in_front (RindDocument *document, const RindFindings *findings, int fruit, gboolean is_in_front);

/* Forgets FRUIT's whole outline and its place in depth. */
void rind_document_forget_occlusion (RindDocument *document, const RindFindings *findings, int fruit);

void rind_document_set_scene (RindDocument *document, const char *key); /* NULL for the estimate */

/* Stores a "no" as well, which is what overrides an estimate of poor light. */
void rind_document_set_condition (RindDocument *document, RindCondition condition, gboolean value);
