/* Shades by clipping, so that a figure's differences are as sharp as its outlines. */
#include "app/figures/rind-difference.h"

void
rind_trace_ring (cairo_t *cr, const RindViewport *view, const RindRing *ring)
{
  rind_trace_line (cr, view, ring->points, ring->n_points);
  cairo_close_path (cr);
}

void
rind_trace_fruit (cairo_t *cr, const RindViewport *view, const RindFruit *fruit)
{
  g_autoptr (GPtrArray) rings = rind_fruit_dup_rings (fruit);

  for (guint i = 0; i < rings->len; i++)
    rind_trace_ring (cr, view, rings->pdata[i]);
}

void
rind_shade_path (cairo_t *cr, const RindViewport *view, const RindFruit *spared, RindColour colour, double alpha)
{
  cairo_save (cr);
  /* The hole is in the fill, because cairo 1.16 loses a clip's fill rule in SVG. */
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_clip (cr);
  cairo_rectangle (cr, 0, 0, view->width, view->height);
  if (spared != NULL)
    rind_trace_fruit (cr, view, spared);
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, alpha);
  cairo_fill (cr);
  cairo_restore (cr);
}

/* The fruit on the other side that is paired with VERDICT's, or else that shares its failure. NULL for none. */
static const RindFruit *
find_counterpart (const RindJudgement *judgement, const RindVerdict *verdict, const RindFruitSet *others)
{
  const RindFailure *failure =
      verdict->failure >= 0 ? &g_array_index (judgement->failures, RindFailure, verdict->failure) : NULL;
  int index = verdict->partner;

  if (index < 0 && failure != NULL)
    index = others == judgement->truth ? failure->truth : failure->prediction;
  return index >= 0 ? &others->fruit[index] : NULL;
}

static gboolean
is_in_view (const RindViewport *view, const RindFruit *fruit)
{
  return rind_box_touches (rind_viewport_get_visible (view), fruit->bounds);
}

/* Shades what each fruit of SET has and its counterpart lacks. */
static void
shade_surplus (cairo_t *cr, const RindViewport *view, const RindJudgement *judgement, const RindFruitSet *set,
               RindColour colour)
{
  gboolean is_truth = set == judgement->truth;

  for (int i = 0; i < set->n_fruit; i++)
    {
      const RindVerdict *verdict = is_truth ? &judgement->truths[i] : &judgement->predictions[i];

      if (!verdict->is_counted || !is_in_view (view, &set->fruit[i]))
        continue;

      const RindFruit *counterpart =
          find_counterpart (judgement, verdict, is_truth ? judgement->predicted : judgement->truth);

      /* One that is shaded all over must still be recognisable. */
      rind_trace_fruit (cr, view, &set->fruit[i]);
      rind_shade_path (cr, view, counterpart, colour, counterpart != NULL ? 0.45 : 0.22);
    }
}

void
rind_draw_fruit (cairo_t *cr, const RindViewport *view, const RindFruitSet *set, RindColour colour, int selected)
{
  for (int i = 0; i < set->n_fruit; i++)
    if (is_in_view (view, &set->fruit[i]))
      {
        rind_trace_fruit (cr, view, &set->fruit[i]);
        rind_stroke_path (cr, (RindPen){ colour, .is_bold = i == selected });
      }
}

void
rind_draw_difference (cairo_t *cr, const RindViewport *view, const RindJudgement *judgement, int selected)
{
  shade_surplus (cr, view, judgement, judgement->truth, RIND_TRUTH_COLOUR);
  shade_surplus (cr, view, judgement, judgement->predicted, RIND_PREDICTION_COLOUR);
  rind_draw_fruit (cr, view, judgement->truth, RIND_TRUTH_COLOUR, selected);
  for (int i = 0; i < judgement->predicted->n_fruit; i++)
    if (judgement->predictions[i].is_counted && is_in_view (view, &judgement->predicted->fruit[i]))
      {
        rind_trace_fruit (cr, view, &judgement->predicted->fruit[i]);
        rind_stroke_path (cr, (RindPen){ RIND_PREDICTION_COLOUR, .is_dashed = TRUE });
      }
}
