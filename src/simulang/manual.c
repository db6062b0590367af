/* Prints the page simulang(7), for the build. */
#include <glib.h>
#include <stdio.h>

#include "simulang/reference.h"

int
main(void)
{
	g_autofree char *page = reins_reference_manual();
	return fputs(page, stdout) == EOF || fflush(stdout) != 0;
}
