/* Finds where a stroke leaves a ring and where it comes back, and splices it in. */
#include "engine/geometry/editing/rind-retrace.h"

#include <math.h>

#include "engine/geometry/editing/rind-curve.h"

typedef struct
{
  int next; /* the first of the stroke's points past the contact */
  RindRingPlace place;
} Contact;

/* Follows STROKE from point FROM to point TO until it has come within TOLERANCE of RING and draws away again. */
static Contact
find_contact (const RindRing *ring, const RindPoint *stroke, int from, int to, double tolerance)
{
  int step = to > from ? 1 : -1;
  Contact contact = { .place.distance = INFINITY };
  double along = 0;

  for (int i = from; i != to; i += step)
    {
      double length = rind_point_distance (stroke[i], stroke[i + step]);

      while (along < length)
        {
          RindRingPlace place =
              rind_ring_nearest (ring, rind_point_between (stroke[i], stroke[i + step], along / length));

          /* A stroke that runs along the ring, closing in by a hair, has met it already. */
          if (contact.place.distance <= tolerance && place.distance > contact.place.distance - tolerance / 64)
            return contact;
          contact = (Contact){ i + step, place };
          along += MAX (place.distance - tolerance, tolerance / 8);
        }
      along -= length;
    }
  return contact;
}

/* RING with PATH in place of what lies between FROM and TO. */
static RindRing *
replace_stretch (const RindRing *ring, RindRingPlace from, RindRingPlace to, const GArray *path)
{
  int n_removed = rind_ring_wrap (ring, to.edge - from.edge);

  if (n_removed == 0 && to.fraction < from.fraction)
    n_removed = ring->n_points;
  return rind_ring_splice (ring, from.edge + 1, n_removed, (RindPoint *) path->data, path->len);
}

RindRing *
rind_ring_retrace (const RindRing *ring, const RindPoint *stroke, int n_points, double tolerance)
{
  g_return_val_if_fail (n_points > 0 && tolerance > 0, NULL);

  Contact start = find_contact (ring, stroke, 0, n_points - 1, tolerance);
  Contact end = find_contact (ring, stroke, n_points - 1, 0, tolerance);

  if (MAX (start.place.distance, end.place.distance) > tolerance || start.next > end.next + 1
      || rind_point_distance (start.place.point, end.place.point) < tolerance / 2)
    return NULL;

  g_autoptr (GArray) forwards = g_array_new (FALSE, FALSE, sizeof (RindPoint));
  g_autoptr (GArray) backwards = g_array_new (FALSE, FALSE, sizeof (RindPoint));

  g_array_append_val (forwards, start.place.point);
  g_array_append_vals (forwards, stroke + start.next, end.next + 1 - start.next);
  g_array_append_val (forwards, end.place.point);
  for (guint i = forwards->len; i-- > 0;)
    g_array_append_val (backwards, g_array_index (forwards, RindPoint, i));

  g_autoptr (RindRing) one = replace_stretch (ring, start.place, end.place, forwards);
  g_autoptr (RindRing) other = replace_stretch (ring, end.place, start.place, backwards);

  return rind_ring_ref (fabs (rind_ring_signed_area (one)) > fabs (rind_ring_signed_area (other)) ? one : other);
}
