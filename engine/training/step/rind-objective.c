/* The papers' losses: the detector's, each stage's, and that of the expected errors. The weights are ours. */
#include "engine/training/step/rind-objective.h"

typedef struct
{
  RindObjective *objective;
  RindTargets *targets;
  RindScope scope;
  RindBatchShape shape;
} Builder;

static RindTensor *
per_contour (const Builder *self, int n_rows, int n_channels)
{
  return rind_input (self->scope, (RindDims){ self->shape.n_contours, 1, n_rows, n_channels }, RIND_FLOAT32);
}

/* The NTH value of the loss op ROWS counts towards the loss NAME. */
static void
add_value (const Builder *self, const char *name, RindTensor *rows, int nth)
{
  RindObjective *objective = self->objective;
  RindTensor *value = rind_total (rind_slice (rows, rows->inputs[0]->dims.c + nth, 1), NULL);
  int i = 0;

  while (i < objective->n_losses && !g_str_equal (objective->names[i], name))
    i++;
  if (i < objective->n_losses)
    value = RIND_APPLY (RIND_OP_SUM, (objective->losses[i], value), .factors = { 1, 1 });
  objective->names[i] = name;
  objective->losses[i] = value;
  objective->n_losses = MAX (objective->n_losses, i + 1);
}

static void
add_loss (const Builder *self, const char *name, RindTensor *rows)
{
  RindTensor *subject = rows->inputs[0];

  self->objective->seeds[self->objective->n_seeds++] = (RindSeed){ subject, rind_slice (rows, 0, subject->dims.c) };
  add_value (self, name, rows, 0);
}

static void
add_centre_loss (const Builder *self, RindTensor *logits)
{
  RindTargets *targets = self->targets;

  targets->heat = rind_input (self->scope, logits->dims, RIND_FLOAT32);
  targets->n_peaks = rind_input (self->scope, (RindDims){ 1, 1, 1, 1 }, RIND_FLOAT32);
  add_loss (self, "centre",
            RIND_APPLY (RIND_OP_CENTRE_LOSS, (logits, targets->heat, targets->n_peaks), .factors = { 2 }));
}

/* YOLOv8's task-aligned assignment: each true box takes the ten cells that fit it best. */
static RindTensor *
assign_cells (RindTensor *boxes, RindTensor *detections)
{
  RindTensor *inputs[] = {
    boxes, detections, detections->inputs[1], detections->inputs[3], detections->inputs[5], NULL
  };

  inputs[5] = rind_apply (RIND_OP_FITNESS_CUT, inputs, 5, (RindParameters){ 0 });

  RindTensor *owners = rind_apply (RIND_OP_CELL_OWNER, inputs, 6, (RindParameters){ 0 });
  RindTensor *strengths = RIND_APPLY (RIND_OP_BOX_STRENGTH, (boxes, owners), 0);

  return RIND_APPLY (RIND_OP_CELL_TARGET, (owners, boxes, strengths), 0);
}

static void
add_detection_losses (const Builder *self, RindTensor *detections)
{
  RindDims dims = { self->shape.n_images, 1, self->shape.n_boxes, detections->dims.c };
  RindTensor *cells = assign_cells (self->targets->boxes = rind_input (self->scope, dims, RIND_FLOAT32), detections);
  RindTensor *total = rind_total (cells, NULL);

  for (int level = 0, first = 0; 2 * level < detections->n_inputs; level++)
    {
      RindTensor *sides = detections->inputs[2 * level], *logits = detections->inputs[2 * level + 1];
      RindTensor *rows = RIND_APPLY (RIND_OP_BOX_LOSS, (sides, cells, total), .offset = first,
                                     .window.stride = 8 << level, .factors = { 4, 0.75F });

      add_loss (self, "class",
                RIND_APPLY (RIND_OP_CLASS_LOSS, (logits, cells, total), .offset = first, .factors = { 1 }));
      add_loss (self, "box", rows);
      add_value (self, "sides", rows, 1);
      first += sides->dims.h * sides->dims.w;
    }
}

/* The truth, numbered to match GUIDE. */
static RindTensor *
truth_along (const Builder *self, RindTensor *guide)
{
  return rind_reshape (RIND_APPLY (RIND_OP_ALIGN, (self->targets->truth, guide), 0), guide->dims);
}

/* Teaches the steps to repair rough contours and to follow pins. No gradient flows back through it. */
static RindTensor *
coach (gpointer data, RindTensor *contour, RindTensor **pinned)
{
  const Builder *self = data;
  RindCoaching *coaching = &self->targets->coachings[self->targets->n_coachings++];
  RindTensor *frame = RIND_APPLY (RIND_OP_FRAME, (contour), 0);

  coaching->wobble = per_contour (self, RIND_N_VERTICES, 2);
  coaching->pins = per_contour (self, 1, 1 + RIND_N_PINS * (RIND_N_VERTICES + 1));
  contour = RIND_APPLY (RIND_OP_MOVE, (contour, frame, coaching->wobble), 0);
  contour = RIND_APPLY (RIND_OP_PIN, (contour, truth_along (self, contour), coaching->pins), 0);
  contour = rind_reshape (contour, (RindDims){ contour->dims.n, 1, RIND_N_VERTICES, RIND_PIN_CHANNELS });
  *pinned = rind_slice (contour, 2, 1);
  return rind_slice (contour, 0, 2);
}

static void
add_point_loss (const Builder *self, const RindStage *stage, RindTensor *goals, float weight)
{
  add_loss (self, stage->lesson.name,
            RIND_APPLY (RIND_OP_POINT_LOSS, (stage->contour, goals, self->targets->units), .factors = { weight }));
}

/* Green-fruit eq. 10 to 14: each vertex goes to the nearest point of the truth, and each corner of it pulls one. */
static void
add_matching_loss (const Builder *self, const RindStage *stage)
{
  const RindTargets *targets = self->targets;
  RindTensor *pulled = RIND_APPLY (RIND_OP_NEAREST, (targets->truth, stage->given), 0);
  float half = stage->lesson.weight / 2;

  add_point_loss (self, stage, RIND_APPLY (RIND_OP_NEAREST, (stage->given, targets->truth), 0), half);
  add_loss (self, stage->lesson.name,
            RIND_APPLY (RIND_OP_KEY_LOSS,
                        (stage->contour, targets->truth, targets->units, pulled, targets->key_weights),
                        .factors = { half }));
}

static void
add_lesson (const Builder *self, const RindStage *stage)
{
  RindTargets *targets = self->targets;

  if (stage->lesson.kind == RIND_LESSON_EXTREMES)
    add_point_loss (self, stage, targets->extremes = per_contour (self, 4, 2), stage->lesson.weight);
  else if (stage->lesson.kind == RIND_LESSON_MATCHING)
    add_matching_loss (self, stage);
  else if (stage->lesson.kind == RIND_LESSON_VERTICES)
    {
      /* A stage that starts from no contour is numbered like the ellipse in the truth's box. */
      if (stage->given == NULL)
        targets->ellipses = per_contour (self, RIND_N_VERTICES, 2);
      add_point_loss (self, stage, truth_along (self, stage->given != NULL ? stage->given : targets->ellipses),
                      stage->lesson.weight);
    }
}

static void
add_contour_losses (Builder *self, RindScope scope, const RindNetwork *network, RindTensor *const *maps)
{
  RindTargets *targets = self->targets;

  targets->owners = per_contour (self, 1, 1);
  targets->prompts = per_contour (self, 1, rind_network_get_prompt_size (network));
  targets->truth = per_contour (self, RIND_N_VERTICES, 2);
  targets->units = per_contour (self, 1, 2);
  targets->key_weights = per_contour (self, RIND_N_VERTICES, 1);

  RindOutlining outlining =
      network->architecture->outline (scope, &(RindSight){ maps, targets->owners, coach, self }, targets->prompts);
  RindTensor *final = outlining.stages[outlining.n_stages - 1].contour;
  RindTensor *nearest = RIND_APPLY (RIND_OP_NEAREST, (final, targets->truth), 0);

  for (int stage = 0; stage < outlining.n_stages; stage++)
    add_lesson (self, &outlining.stages[stage]);
  add_loss (self, "error",
            RIND_APPLY (RIND_OP_ERROR_LOSS, (outlining.errors, final, targets->units, nearest), .factors = { 0.3F }));
}

void
rind_objective_build (RindObjective *self, RindGraph *graph, const RindNetwork *network, RindBatchShape shape)
{
  RindScope scope = rind_graph_get_scope (graph);
  Builder builder = { self, &self->targets, rind_enter (scope, "batch"), shape };

  *self = (RindObjective){ 0 };
  self->targets.pixels =
      rind_input (builder.scope, (RindDims){ shape.n_images, shape.height, shape.width, 3 }, RIND_UINT8);

  RindEncoding encoding = network->architecture->encode (scope, self->targets.pixels);

  if (network->detects_boxes)
    add_detection_losses (&builder, encoding.detector);
  else
    add_centre_loss (&builder, encoding.detector->inputs[0]);
  if (shape.n_contours > 0)
    add_contour_losses (&builder, scope, network, encoding.maps);
}
