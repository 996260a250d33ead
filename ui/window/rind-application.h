/* The application. Each launch is a process with one window, so that each has its own options. */
#pragma once

#include "ui/window/rind-opener.h"

#include <adwaita.h>

#define RIND_TYPE_APPLICATION (rind_application_get_type ())
G_DECLARE_FINAL_TYPE (RindApplication, rind_application, RIND, APPLICATION, AdwApplication)

RindApplication *rind_application_new (RindOpener *opener); /* OPENER must outlive it */
