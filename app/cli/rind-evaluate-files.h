/* The files that rind-cli evaluate writes on request: the page, the figures and the probe's sweep. */
#pragma once

#include "app/cli/rind-command.h"
#include "app/evaluate/rind-evaluation.h"

/* The options' values. */
typedef struct
{
  char *page, *folder, *format, *viewed_photo;
  char *sweep, *probed_photo;
  int probed_fruit, most_probed;
} RindEvaluateFiles;

void rind_evaluate_files_clear (RindEvaluateFiles *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RindEvaluateFiles, rind_evaluate_files_clear)

/* What is wrong with the options, or NULL. Asked before the work, which may be long. */
const char *rind_evaluate_files_find_misuse (const RindEvaluateFiles *self, RindMeasures measures);

/* One that cannot be written is a failure in the command's report, and the others still are. */
void rind_evaluate_files_write (const RindEvaluateFiles *self, const RindCommand *command,
                                const RindEvaluation *evaluation);
