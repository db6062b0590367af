#include "tests/faults/family.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "tests/support/sandbox.h"

void
family_adopt_orphans(void)
{
	g_assert_no_errno(prctl(PR_SET_CHILD_SUBREAPER, 1));
}

/* Each of @lines is "PID PARENT STATE NAME". */
static void
gather(GArray *pids, char **lines, long parent, const char *pattern)
{
	for (char **line = lines; *line != NULL; line++) {
		char *rest;
		const int pid = (int)strtol(*line, &rest, 10);

		if (strtol(rest, &rest, 10) != parent || rest[1] == 'Z')
			continue;
		if (g_regex_match_simple(pattern, rest + strlen(" S "), 0, 0))
			g_array_append_val(pids, pid);
		gather(pids, lines, pid, pattern);
	}
}

GArray *
family_find(const char *pattern)
{
	g_autoptr(Outcome) listed = RUN("ps", "-eo", "pid=,ppid=,s=,comm=");
	g_auto(GStrv) lines = g_strsplit(listed->out, "\n", -1);
	GArray *pids = g_array_new(FALSE, FALSE, sizeof(int));

	gather(pids, lines, getpid(), pattern);
	return pids;
}

guint
family_count(const char *pattern)
{
	g_autoptr(GArray) pids = family_find(pattern);
	return pids->len;
}

void
family_signal(const char *pattern, int signal)
{
	g_autoptr(GArray) pids = family_find(pattern);

	g_assert_cmpuint(pids->len, >, 0);
	g_assert_no_errno(kill(g_array_index(pids, int, 0), signal));
}

void
family_outlive(GArray *pids)
{
	for (guint i = 0; i < pids->len; i++)
		wait_for_exit(g_array_index(pids, int, i));
	g_array_unref(pids);
}
