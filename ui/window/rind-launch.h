/* What the window's command line asks for, in Rind's options and in LabelMe's. */
#pragma once

#include <gio/gio.h>

#define RIND_NO_MODEL "none"

typedef struct
{
  char *path;       /* what to open, or NULL for the sample */
  char *output_dir; /* where the label files of PATH are, or NULL */
  char *model;      /* these two are NULL where the settings decide */
  char *device;
  double min_score;       /* NAN for the default */
  GStrv labels, flags;    /* never NULL; FLAGS are offered for every photo */
  GPtrArray *label_flags; /* use rind_launch_dup_shape_flags */
  gboolean refuses_other_labels;
  gboolean resets_settings;
  gboolean shows_version;
} RindLaunch;

/* Prints the help and exits if ARGV asks for it. */
RindLaunch *rind_launch_parse (char **argv, GError **error);
void rind_launch_free (RindLaunch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindLaunch, rind_launch_free)

/* The flags to offer for a shape with LABEL. */
GStrv rind_launch_dup_shape_flags (const RindLaunch *self, const char *label);
