/* Saving what the inspector shows. Each such thing has an action that takes the file's path. */
#pragma once

#include "ui/jobs/rind-job-view.h"

/* Adds "save-as" to the actions of WIDGET's window. Its parameter is the name of such an action, and the name to
 * suggest for the file. */
void rind_add_save_as_action (GtkWidget *widget);

/* Runs SAVE, which writes PATH, in VIEW, and tells the user when that is done. */
void rind_save_in (RindJobView *view, const char *path, RindJobFunc save, gpointer data, GDestroyNotify free_data);
