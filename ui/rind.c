#include <adwaita.h>

int
main (void)
{
  return 1;
}
