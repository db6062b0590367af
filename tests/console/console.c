#include "tests/console/console.h"

typedef struct {
	void (*test)(Screen *screen);
	int columns;
	int rows;
} Case;

static Sandbox *current;

Screen *
console_start(int columns, int rows)
{
	Screen *screen = SCREEN(columns, rows, "reins");

	screen_wait_for(screen, "lease open");
	return screen;
}

Sandbox *
console_sandbox(void)
{
	return current;
}

static void
run_case(gconstpointer data)
{
	const Case *sized = data;
	g_autoptr(Sandbox) sandbox = current = sandbox_new();
	g_autoptr(Screen) screen = console_start(sized->columns, sized->rows);

	sized->test(screen);
}

void
console_add_test(const char *path, void (*test)(Screen *screen))
{
	const Case cases[] = { { test, 80, 24 }, { test, 160, 50 } };

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *name =
			g_strdup_printf("%s/%dx%d", path, cases[i].columns, cases[i].rows);
		g_test_add_data_func_full(name, g_memdup2(&cases[i], sizeof(Case)), run_case,
					  g_free);
	}
}
