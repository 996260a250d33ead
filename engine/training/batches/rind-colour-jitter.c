/* Hue and saturation are one matrix on RGB, and exposure is one table. */
#include "engine/training/batches/rind-colour-jitter.h"

#include "engine/rind-vectors.h"
#include "engine/training/batches/rind-chance.h"

typedef struct
{
  float greening;
  float mix[3]; /* a channel's share of itself, of the next and of the one before */
  guint8 exposure[256];
} Jitter;

static Jitter
draw_jitter (const RindAugmentation *augmentation, GRand *random)
{
  double strength = augmentation->colour;
  double hue = rind_normal (random, 0.1 * strength), saturation = exp (rind_spread (random, 0.45 * strength));
  double gamma = exp (rind_normal (random, 0.22 * strength)), gain = 1 + strength * (rind_spread (random, 0.3) - 0.05);

  /* A turn about the grey axis, and a stretch away from it. */
  double kept = saturation * cos (hue), grey = (1 - kept) / 3, turned = saturation * sin (hue) / sqrt (3);
  Jitter jitter = { .mix = { grey + kept, grey - turned, grey + turned } };

  if (rind_chance (random, augmentation->greening))
    jitter.greening = g_rand_double_range (random, 0.3, 0.9);
  for (int level = 0; level < 256; level++)
    jitter.exposure[level] = lrint (MIN (255 * gain * pow (level / 255.0, gamma), 255));
  return jitter;
}

RIND_VECTORISED static void
apply_jitter (guint8 *pixels, gsize n_pixels, const Jitter *jitter)
{
  for (guint8 *pixel = pixels; pixel < pixels + 3 * n_pixels; pixel += 3)
    {
      float redness = MAX (pixel[0] - pixel[1], 0) * jitter->greening;
      float rgb[3] = { pixel[0] - redness, pixel[1] + redness, pixel[2] };

      for (int c = 0; c < 3; c++)
        {
          int level =
              rintf (jitter->mix[0] * rgb[c] + jitter->mix[1] * rgb[(c + 1) % 3] + jitter->mix[2] * rgb[(c + 2) % 3]);

          pixel[c] = jitter->exposure[CLAMP (level, 0, 255)];
        }
    }
}

void
rind_colour_jitter (RindImage *image, const RindAugmentation *augmentation, GRand *random)
{
  Jitter jitter = draw_jitter (augmentation, random);

  apply_jitter (image->pixels, (gsize) image->width * image->height, &jitter);
}
