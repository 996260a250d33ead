/* A prediction's vertices are one short string: as a list, LabelMe would indent them over 600 lines when it saves. */
#include "io/labelme/rind-labelme-record.h"

#include <math.h>

#include "io/labelme/rind-labelme-members.h"

#define N_FIELDS 3      /* of a vertex: x, y and the expected error */
#define MAX_STEP_SIZE 6 /* bytes */
#define CONTINUES 0x80

/* Seven bits to a byte, the lowest first, with the sign in the lowest bit of all. */
static guint8 *
pack_step (guint8 *out, gint64 step)
{
  guint64 bits = step < 0 ? -2 * step - 1 : 2 * step;

  for (; bits >= CONTINUES; bits >>= 7)
    *out++ = bits | CONTINUES;
  *out = bits;
  return out + 1;
}

static gboolean
unpack_step (const guint8 **in, const guint8 *end, gint64 *step)
{
  gint64 bits = 0;

  for (int i = 0; i < MAX_STEP_SIZE && *in < end; i++)
    {
      guint8 byte = *(*in)++;

      bits |= (gint64) (byte & ~CONTINUES) << (7 * i);
      if (byte < CONTINUES)
        {
          *step = bits % 2 == 1 ? -(bits + 1) / 2 : bits / 2;
          return TRUE;
        }
    }
  return FALSE;
}

static char *
pack_vertices (const RindPrediction *prediction)
{
  guint8 bytes[RIND_N_VERTICES * N_FIELDS * MAX_STEP_SIZE], *out = bytes;
  gint64 last[N_FIELDS] = { 0 };

  for (int i = 0; i < RIND_N_VERTICES; i++)
    {
      double fields[N_FIELDS] = { prediction->ring->points[i].x, prediction->ring->points[i].y, prediction->errors[i] };

      for (int field = 0; field < N_FIELDS; field++)
        {
          double length = fmin (fmax (fields[field], -RIND_LABELME_MAX_COORDINATE), RIND_LABELME_MAX_COORDINATE);
          gint64 value = llrint (length * RIND_PREDICTION_STEPS);

          out = pack_step (out, value - last[field]);
          last[field] = value;
        }
    }
  return g_base64_encode (bytes, out - bytes);
}

static gboolean
unpack_vertices (const char *text, RindPrediction *prediction)
{
  gsize size;
  g_autofree guint8 *bytes = g_base64_decode (text, &size);
  const guint8 *in = bytes, *end = bytes + size;
  gint64 last[N_FIELDS] = { 0 };

  for (int i = 0; i < RIND_N_VERTICES; i++)
    {
      for (int field = 0; field < N_FIELDS; field++)
        {
          gint64 step;

          if (!unpack_step (&in, end, &step))
            return FALSE;
          last[field] += step;
          if (ABS (last[field]) > RIND_LABELME_MAX_COORDINATE * RIND_PREDICTION_STEPS)
            return FALSE;
        }
      prediction->ring->points[i] = (RindPoint){ last[0] / RIND_PREDICTION_STEPS, last[1] / RIND_PREDICTION_STEPS };
      prediction->errors[i] = last[2] / RIND_PREDICTION_STEPS;
    }
  return in == end;
}

static const char *
get_string (const RindJson *object, const char *key)
{
  return rind_json_get_string (rind_json_get (object, key));
}

static gboolean
read_prediction (const RindJson *object, RindProposals *proposals)
{
  g_autoptr (RindRing) ring = rind_ring_new (NULL, RIND_N_VERTICES);
  const char *vertices = get_string (object, "vertices");
  RindPrediction prediction = {
    .label = g_intern_string (get_string (object, "label")),
    .score = rind_json_get_number (rind_json_get (object, "score")),
    .ring = ring,
    .is_placed = rind_json_get_type (rind_json_get (object, "placed")) == RIND_JSON_TRUE,
    .earlier_model = g_intern_string (get_string (object, "earlier_model")),
  };

  if (prediction.label == NULL || isnan (prediction.score) || vertices == NULL
      || !unpack_vertices (vertices, &prediction))
    return FALSE;
  rind_proposals_add (proposals, &prediction);
  return TRUE;
}

RindProposals *
rind_labelme_read_record (const RindJson *record)
{
  const RindJson *predictions = rind_json_get (record, "predictions");
  g_autoptr (RindProposals) proposals =
      rind_proposals_new (get_string (record, "model"), get_string (record, "model_id"));

  if (proposals->model_name == NULL || proposals->model_id == NULL
      || rind_json_get_type (predictions) != RIND_JSON_ARRAY)
    return NULL;
  for (guint i = 0; i < rind_json_get_length (predictions); i++)
    if (!read_prediction (rind_json_get_item (predictions, i), proposals))
      return NULL;
  return g_steal_pointer (&proposals);
}

void
rind_labelme_write_record (RindJsonWriter *writer, const char *key, const RindProposals *proposals)
{
  rind_json_begin_object (writer, key);
  rind_json_write_string (writer, "model", proposals->model_name);
  rind_json_write_string (writer, "model_id", proposals->model_id);
  rind_json_begin_array (writer, "predictions");
  for (guint i = 0; i < rind_proposals_get_length (proposals); i++)
    {
      const RindPrediction *prediction = rind_proposals_get (proposals, i);
      g_autofree char *vertices = pack_vertices (prediction);

      rind_json_begin_object (writer, NULL);
      rind_json_write_string (writer, "label", prediction->label);
      rind_json_write_number (writer, "score", prediction->score);
      rind_json_write_boolean (writer, "placed", prediction->is_placed);
      if (prediction->earlier_model != NULL)
        rind_json_write_string (writer, "earlier_model", prediction->earlier_model);
      rind_json_write_string (writer, "vertices", vertices);
      rind_json_end_object (writer);
    }
  rind_json_end_array (writer);
  rind_json_end_object (writer);
}
