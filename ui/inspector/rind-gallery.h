/* A study's cases as crops, worst first, under the menus that filter them. Clicking one opens it in the editor. */
#pragma once

#include <gtk/gtk.h>

#include "app/inspect/rind-study.h"

#define RIND_TYPE_GALLERY (rind_gallery_get_type ())
G_DECLARE_FINAL_TYPE (RindGallery, rind_gallery, RIND, GALLERY, GtkBox)

/* Call once, and show it only while STUDY has an evaluation. Adds "cases" and its menus' actions to its window's. */
void rind_gallery_start (RindGallery *self, RindStudy *study);
