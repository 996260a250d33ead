/* Reading and replacing whole files. */
#include <gio/gio.h>
