/* Times the console on a pty, with sixel and the local computer, and prints a Markdown table. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/sshd.h"
#include "tests/terminal/puppet.h"

#define COLUMNS 160
#define ROWS 50
#define STARTS 21
#define PHRASE "await machine.click({ x: 120, y: 48 })"
#define PHRASES 15
#define KEY_PAUSE_MS 10
/* So that keys fall at every moment of a strip's journey. */
#define SLOW_KEY_PAUSE_MS 100
#define IDLE_SECONDS 10
#define BLOCKS 10000
#define BLOCKS_AT_ONCE 50
#define SCREENSHOTS 1000
#define LINE "const total = await machine.exec({ command: 'ls' }) // count them\n"

/* A terminal as large as the screen, which is full of new small type ten times a second. */
#define BUSY_SCREEN                                                                                \
	"await machine.pageContent(); await machine.exec({ command: `xterm -geometry 210x58+0+0 "  \
	"-e 'while :; do head -c 9000 /dev/urandom | base64 -w 200; sleep 0.1; done' "             \
	">/dev/null 2>&1 &` }); await wait({ waitTime: 1 }); await machine.pageContent(); null"

static double
now_ms(void)
{
	return (double)g_get_monotonic_time() / 1000;
}

static int
compare(const void *one, const void *other)
{
	return (*(const double *)one > *(const double *)other) -
	       (*(const double *)one < *(const double *)other);
}

static double
percentile(double *samples, gsize count, gsize percent)
{
	qsort(samples, count, sizeof *samples, compare);
	return samples[(count * percent + 99) / 100 - 1];
}

static Puppet *
start_console(gsize bytes_per_second)
{
	const Script script = { PUPPET_SIXEL, .cell = PUPPET_CELL,
				.bytes_per_second = bytes_per_second };
	Puppet *puppet = PUPPET(&script, COLUMNS, ROWS, "reins");

	screen_wait_for(puppet->screen, "lease open");
	return puppet;
}

static void
wait_for_block(Screen *screen, guint number)
{
	g_autofree char *title = g_strdup_printf("Result block %u ✓", number);
	screen_wait_for(screen, title);
}

static void
run_first_block(Screen *screen, const char *code)
{
	screen_run(screen, code);
	wait_for_block(screen, 1);
}

static double
time_start(const char *program, const char *ready)
{
	const double start = now_ms();
	g_autoptr(Screen) screen = SCREEN(COLUMNS, ROWS, program);

	screen_wait_for_output(screen, ready);
	const double taken = now_ms() - start;

	/* So that nothing is still starting during the next measurement. */
	if (g_str_equal(program, "reins"))
		screen_wait_for(screen, "lease open");
	return taken;
}

/* For the one table that "make bench" ends with. */
static void
note_ratio(const char *what, double ours, const char *peer, double theirs, double goal)
{
	const char *path = g_getenv("RATIOS");
	FILE *ratios = path != NULL ? fopen(path, "a") : NULL;

	if (ratios != NULL) {
		fprintf(ratios, "%s\t%f\t%s\t%f\t%g\n", what, ours, peer, theirs, goal);
		fclose(ratios);
	}
}

static char *
first_paint(void)
{
	double ours[STARTS], theirs[STARTS];

	for (int i = 0; i < STARTS; i++) {
		ours[i] = time_start("reins", " close");
		theirs[i] = time_start("node", "\033[0J> ");
	}

	const double reins = percentile(ours, STARTS, 50);
	const double node = percentile(theirs, STARTS, 50);
	note_ratio("The console's first paint (ms)", reins, "`node`'s prompt", node, 2);
	return g_strdup_printf("%.2f (%.1f ms against %.1f ms)", reins / node, reins, node);
}

static gboolean
has_passed(gpointer moment)
{
	return now_ms() >= *(const double *)moment;
}

/* Pictures go on arriving meanwhile. */
static void
pause_for(Puppet *puppet, double milliseconds)
{
	double moment = now_ms() + milliseconds;

	screen_wait_until(puppet->screen, has_passed, &moment, "time to pass");
}

/* Types PHRASE on the cursor's line again and again, with its completions and hints. */
static char *
time_echo(Puppet *puppet, double pause_ms, int phrases)
{
	g_autofree double *samples = g_new(double, phrases *strlen(PHRASE));
	gsize count = 0;

	for (int phrase = 0; phrase < phrases; phrase++) {
		for (gsize length = 1; length <= strlen(PHRASE); length++) {
			g_autofree char *typed = g_strndup(PHRASE, length);

			pause_for(puppet, g_random_double_range(pause_ms / 2, pause_ms * 3 / 2));
			const double start = now_ms();
			screen_type(puppet->screen, typed + length - 1);
			screen_wait_for_cursor(puppet->screen, typed);
			samples[count++] = now_ms() - start;
		}
		screen_press(puppet->screen, "Ctrl-U");
	}
	return g_strdup_printf("%.1f ms (median %.1f ms)", percentile(samples, count, 99),
			       percentile(samples, count, 50));
}

static char *
echo_beside_a_picture(void)
{
	g_autoptr(Puppet) puppet = start_console(0);

	run_first_block(puppet->screen, "await machine.pageContent(); null");
	return time_echo(puppet, KEY_PAUSE_MS, PHRASES);
}

static char *
lines_of_code(gsize count, const char *last)
{
	GString *code = g_string_new(NULL);

	for (gsize i = 0; i < count; i++)
		g_string_append(code, LINE);
	return g_string_free(g_string_append(code, last), FALSE);
}

static char *
echo_in_a_long_block(const char *keys)
{
	g_autoptr(Puppet) puppet = start_console(0);
	g_autofree char *code = lines_of_code(5000, "");

	screen_paste(puppet->screen, code);
	screen_wait_in(puppet->screen, "Code", "5001");
	screen_press(puppet->screen, keys);
	return time_echo(puppet, KEY_PAUSE_MS, PHRASES);
}

static char *
echo_at_the_end(void)
{
	return echo_in_a_long_block("End");
}

static char *
echo_at_the_start(void)
{
	return echo_in_a_long_block("Ctrl-Home Ctrl-J Up");
}

static char *
echo_with_a_large_result(void)
{
	g_autoptr(Puppet) puppet = start_console(0);

	run_first_block(puppet->screen,
			"var rows = Array.from({ length: 4000 }, (_, id) => "
			"({ id, name: 'row ' + id, tags: ['a', 'b'], done: false, n: 1 })); rows");
	return time_echo(puppet, KEY_PAUSE_MS, PHRASES);
}

static char *
echo_after_many_blocks(void)
{
	g_autoptr(Puppet) puppet = start_console(0);

	for (guint block = 1; block <= BLOCKS; block++) {
		g_autofree char *code = g_strdup_printf("console.log(%u); %u", block, block);

		screen_run(puppet->screen, code);
		if (block % BLOCKS_AT_ONCE == 0)
			wait_for_block(puppet->screen, block);
	}
	return time_echo(puppet, KEY_PAUSE_MS, PHRASES);
}

static char *
echo_over_a_slow_link(void)
{
	g_autoptr(Puppet) puppet = start_console(PUPPET_SLOW_LINK);

	run_first_block(puppet->screen, BUSY_SCREEN);
	screen_command(puppet->screen, "refresh live");

	const double start = now_ms();
	g_autofree char *echo = time_echo(puppet, SLOW_KEY_PAUSE_MS, 4);
	const double seconds = (now_ms() - start) / 1000;
	return g_strdup_printf("%s, with pictures taking %.0f%% of the link", echo,
			       100 * (double)puppet->picture_bytes / seconds / PUPPET_SLOW_LINK);
}

static double
cpu_ms(const Screen *screen)
{
	struct timespec used;
	clockid_t clock;

	g_assert_cmpint(clock_getcpuclockid(screen_pid(screen), &clock), ==, 0);
	g_assert_no_errno(clock_gettime(clock, &used));
	return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

static char *
idle(void)
{
	g_autoptr(Puppet) puppet = start_console(0);

	run_first_block(puppet->screen, "1");
	pause_for(puppet, 1000);

	const double before = cpu_ms(puppet->screen);
	sleep(IDLE_SECONDS);
	return g_strdup_printf("%.1f ms in %d s", cpu_ms(puppet->screen) - before, IDLE_SECONDS);
}

static char *
memory(void)
{
	g_autoptr(Puppet) puppet = start_console(0);
	g_autofree char *path = g_strdup_printf("/proc/%d/status", screen_pid(puppet->screen));
	g_autofree char *status = NULL;

	run_first_block(puppet->screen, BUSY_SCREEN);
	for (guint block = 2; block <= SCREENSHOTS; block++) {
		screen_press(puppet->screen, "F2");
		wait_for_block(puppet->screen, block);
	}
	pause_for(puppet, 1000);
	g_assert_true(g_file_get_contents(path, &status, NULL, NULL));
	return g_strdup_printf("%.1f MB (at most %.1f MB)",
			       strtod(strstr(status, "VmRSS:") + 6, NULL) * 1024 / 1e6,
			       strtod(strstr(status, "VmHWM:") + 6, NULL) * 1024 / 1e6);
}

static char *
paste(void)
{
	g_autoptr(Puppet) puppet = start_console(0);
	g_autofree char *code = lines_of_code(1000 * 1000 / strlen(LINE) + 1, "// the end");
	const double start = now_ms();

	screen_paste(puppet->screen, code);
	screen_wait_for_cursor(puppet->screen, "// the end");
	return g_strdup_printf("%.0f ms", now_ms() - start);
}

static void
ignore(const char *text G_GNUC_UNUSED)
{
}

static double
time_sum(const char *const *argv)
{
	const double start = now_ms();
	g_autoptr(Outcome) outcome = program_run(argv);

	g_assert_cmpstr(outcome->out, ==, "2\n");
	return now_ms() - start;
}

static char *
over_ssh(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	double ours[STARTS], theirs[STARTS];

	for (int i = 0; i < STARTS; i++) {
		ours[i] = time_sum(
			(const char *[]){ "reins", "exec", "--ssh", SSHD_HOST, "1+1", NULL });
		theirs[i] = time_sum((const char *[]){ "ssh", SSHD_HOST, "node -p 1+1", NULL });
	}

	const double reins = percentile(ours, STARTS, 50);
	const double node = percentile(theirs, STARTS, 50);
	note_ratio("`reins exec --ssh HOST 1+1` (ms)", reins, "`ssh HOST node -p 1+1`", node, 2);
	return g_strdup_printf("%.2f (%.1f ms against %.1f ms)", reins / node, reins, node);
}

int
main(int argc, char **argv)
{
	static const struct {
		const char *what;
		const char *goal;
		char *(*measure)(void);
	} rows[] = {
		{ "First paint / node's prompt", "0.5", first_paint },
		{ "Echo beside a picture", "5 ms", echo_beside_a_picture },
		{ "Echo at the end of 5,000 lines", "5 ms", echo_at_the_end },
		{ "Echo at the start of 5,000 lines", "5 ms", echo_at_the_start },
		{ "Echo with a 256 kB result", "5 ms", echo_with_a_large_result },
		{ "Echo after 10,000 blocks", "5 ms", echo_after_many_blocks },
		{ "Echo during frames at 2 Mbit/s", "150 ms", echo_over_a_slow_link },
		{ "CPU when idle", "none", idle },
		{ "Resident after 1,000 screenshots", "40 MB", memory },
		{ "A paste of 1 MB", "instant", paste },
		{ "exec --ssh / ssh and node", "0.5", over_ssh },
	};

	g_set_print_handler(ignore); /* the test library's remarks */
	sandbox_init(&argc, &argv);
	printf("The console at %dx%d. Echo is from key to screen, at the 99th percentile.\n\n"
	       "| Console | Goal | Measured |\n|---|---|---|\n",
	       COLUMNS, ROWS);
	for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
		if (argc > 1 && strstr(rows[i].what, argv[1]) == NULL)
			continue;

		g_autoptr(Sandbox) sandbox = sandbox_new();
		alarm(0); /* a measurement may take longer than a test */
		g_autofree char *measured = rows[i].measure();
		printf("| %s | %s | %s |\n", rows[i].what, rows[i].goal, measured);
		fflush(stdout);
	}
	return 0;
}
