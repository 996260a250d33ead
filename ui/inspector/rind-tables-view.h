/* A study's tables: every measure side by side, the splits and the confusion matrices. */
#pragma once

#include <adwaita.h>

#include "app/inspect/rind-study.h"

#define RIND_TYPE_TABLES_VIEW (rind_tables_view_get_type ())
G_DECLARE_FINAL_TYPE (RindTablesView, rind_tables_view, RIND, TABLES_VIEW, AdwBin)

/* Call once, and show it only while STUDY has an evaluation. */
void rind_tables_view_start (RindTablesView *self, RindStudy *study);
