/* Page faults are a fifth of the time that a large set of labels takes. glibc can put its heap on huge pages instead,
 * but only if the environment says so when the program starts. */
#include "app/cli/rind-heap.h"

#include <malloc.h>
#include <unistd.h>

#include "io/rind-files.h"

#define HEAP_STEP (64 << 20)
#define LARGE_FILE (4 << 20) /* from here, starting anew pays */

/* Returns only if that fails, which loses nothing but time. */
static void
restart_on_huge_pages (char **arguments)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", TRUE);
  g_autofree char **all = g_new0 (char *, g_strv_length (arguments) + 2);

  all[0] = program;
  memcpy (all + 1, arguments, g_strv_length (arguments) * sizeof *all);
  if (program != NULL)
    execve (program, all, environment);
}

void
rind_heap_prepare (char **arguments)
{
  gint64 largest = 0;

  for (char **argument = arguments + 1; *argument != NULL; argument++)
    largest = MAX (largest, rind_file_stamp (*argument).size);
  if (largest >= LARGE_FILE && g_getenv ("GLIBC_TUNABLES") == NULL)
    restart_on_huge_pages (arguments);
  mallopt (M_TOP_PAD, HEAP_STEP); /* or each thread's heap would grow a page at a time */
}
