/* Each real terminal is put through all that can harm a picture, and photographed at every step. */
#include <string.h>

#include "tests/terminal/card.h"
#include "tests/terminal/studio.h"

/* In pixels: from a picture that fills its pane to the borders, on both sides together. */
#define MOST_SLACK 60
#define PATCHES 24

typedef struct {
	const char *name;
	const char *command;
	const char *options;      /* of reins */
	const char *smaller_font; /* a key or a sequence; tmux tells nobody of a new font */
	gboolean coarse;
	gboolean tmux;
} Terminal;

typedef struct {
	const Terminal *terminal;
	Sandbox *sandbox;
	Service *service;
	Studio *studio;
	const char *window;
	Card card;
	gboolean fills; /* its pane */
	int unlike;     /* a width that it must no longer have */
	ReinsRect place;
} Sitting;

static gboolean
is_inked(const ReinsImage *photo, ReinsRect line)
{
	int ink = 0;

	for (int y = line.y; y < line.y + line.height; y++)
		for (int x = line.x; x < line.x + line.width; x++)
			ink += reins_image_at(photo, x, y)[0] > 40;
	return ink * 2 > line.width * line.height;
}

/* How far @line must move, by steps of @across and @down, to meet a border. -1 if it never does. */
static int
distance_to_border(const ReinsImage *photo, ReinsRect line, int across, int down)
{
	for (int distance = 0;; distance++) {
		line.x += across;
		line.y += down;
		if (line.x < 0 || line.y < 0 || line.x >= photo->width || line.y >= photo->height)
			return -1;
		if (is_inked(photo, line))
			return distance;
	}
}

static const char *
misplaces_card(const ReinsImage *photo, gpointer data)
{
	Sitting *sitting = data;
	const char *fault = card_fault(photo, sitting->card, sitting->terminal->coarse);
	if (fault != NULL)
		return fault;

	const ReinsRect at = sitting->place = card_find(photo);
	const int middle = at.x + at.width / 2;
	const int left = distance_to_border(photo, (ReinsRect){ at.x, at.y, 1, at.height }, -1, 0);
	const int right = distance_to_border(
		photo, (ReinsRect){ at.x + at.width - 1, at.y, 1, at.height }, 1, 0);
	const int top =
		distance_to_border(photo, (ReinsRect){ middle, at.y, at.width / 2, 1 }, 0, -1);
	const int bottom = distance_to_border(
		photo, (ReinsRect){ at.x, at.y + at.height - 1, at.width, 1 }, 0, 1);

	if (MIN(MIN(left, right), MIN(top, bottom)) < 0)
		return "the card has no border on some side";
	if (at.width == sitting->unlike)
		return "the card is as wide as it was";
	if (sitting->fills && MIN(left + right, top + bottom) > MOST_SLACK)
		return "the card does not fill its pane";
	return NULL;
}

static const char *
has_card(const ReinsImage *photo, gpointer data G_GNUC_UNUSED)
{
	return card_find(photo).width > 0 ? "pixels of the card remain" : NULL;
}

static void
see_card(Sitting *sitting)
{
	studio_wait(sitting->studio, misplaces_card, sitting);
	sitting->unlike = 0;
}

static void
see_card_refitted(Sitting *sitting)
{
	sitting->unlike = sitting->place.width;
	see_card(sitting);
}

static void
capture(Sitting *sitting, Card card)
{
	sitting->card = card;
	card_serve(sitting->service, card, FALSE);
	studio_do(sitting->studio, "key F2");
}

/* Only one tile is sent again, so the rest must have lasted. */
static void
see_card_patched(Sitting *sitting)
{
	const ReinsRect before = sitting->place;

	sitting->card.edition++;
	capture(sitting, sitting->card);
	see_card(sitting);
	g_assert_cmpmem(&sitting->place, sizeof before, &before, sizeof before);
}

static void
change_text_beside(Sitting *sitting)
{
	for (int block = 0; block < 4; block++) {
		g_autoptr(GString) body = g_string_new("{\"result\":\"");

		for (int line = block; line < 60; line++)
			g_string_append_printf(body, "line %d %.*s\\n", line, line % 9, "........");
		g_string_append(body, "\",\"logs\":[\"one\",\"two\",\"three\"]}");
		SERVICE_ANSWER(sitting->service, SERVICE_EXEC, .status = 200, .body = body->str);
		studio_do(sitting->studio, "key 1 ctrl+j 2 ctrl+j 3 F5");
	}
	studio_do(sitting->studio, "key alt+2 Down Down Next Down Prior alt+1");
	see_card_patched(sitting);
}

/* The help covers the middle of the window, and so the bottom left of the picture. */
static const char *
shows_through_help(const ReinsImage *photo, gpointer data)
{
	const ReinsRect place = ((const Sitting *)data)->place;
	const ReinsRect covered = { place.x, place.y + place.height / 2, place.width / 2,
				    place.height / 2 };
	g_autoptr(ReinsImage) part = reins_image_new(covered.width, covered.height);

	reins_image_copy(part, 0, 0, photo, covered);
	return has_card(part, NULL);
}

static void
open_a_pop_up(Sitting *sitting)
{
	const guint blocks = service_count(sitting->service, SERVICE_EXEC);

	sitting->card.seed++;
	card_serve(sitting->service, sitting->card, TRUE);
	SERVICE_ANSWER(sitting->service, SERVICE_EXEC, .status = 0);
	studio_do(sitting->studio, "key F2 1 F5 F1");
	service_await(sitting->service, SERVICE_EXEC, blocks);
	studio_wait(sitting->studio, shows_through_help, sitting);

	/* The block behind it is sent once the screenshot is in. */
	service_release(sitting->service);
	service_await(sitting->service, SERVICE_EXEC, blocks + 1);
	studio_do(sitting->studio, "key --delay 20 Down Down Down Down");
	studio_wait(sitting->studio, shows_through_help, sitting);
	studio_do(sitting->studio, "key ctrl+c");
	see_card(sitting);
}

/* The second takes the same cells as the first, or nearly. Half-blocks enlarge them. */
static void
show_smaller_pictures(Sitting *sitting)
{
	sitting->fills = FALSE;
	capture(sitting, (Card){ 415, 322, 0, 0 });
	see_card(sitting);
	capture(sitting, (Card){ 410, 316, 40, 0 });
	see_card(sitting);
	sitting->fills = TRUE;
	capture(sitting, CARD_SCREEN);
	see_card(sitting);
}

static void
hide_the_pane(Sitting *sitting)
{
	studio_do(sitting->studio, "key F3");
	studio_wait(sitting->studio, has_card, NULL);
	studio_do(sitting->studio, "key F3");
	see_card(sitting);
}

static void
fill_the_window(Sitting *sitting)
{
	studio_do(sitting->studio, "key alt+z");
	see_card_refitted(sitting);
	studio_do(sitting->studio, "key alt+z alt+1");
	see_card_refitted(sitting);
}

static void
expose_again(Sitting *sitting)
{
	studio_do(sitting->studio, "windowunmap --sync %s", sitting->window);
	studio_wait(sitting->studio, has_card, NULL);
	studio_do(sitting->studio, "windowmap --sync %s", sitting->window);
	see_card(sitting);
}

/* More than xterm keeps, and than kitty is given numbers for. */
static void
pile_up_patches(Sitting *sitting)
{
	for (int i = 0; i < PATCHES; i++)
		see_card_patched(sitting);
	expose_again(sitting);
	see_card_patched(sitting);
	expose_again(sitting);
}

static void
leave_tmux_and_return(Sitting *sitting)
{
	studio_do(sitting->studio, "key ctrl+b c");
	studio_wait(sitting->studio, has_card, NULL);
	studio_do(sitting->studio, "key ctrl+b p");
	see_card(sitting);

	studio_do(sitting->studio, "key ctrl+b d");
	wait_for_file(sandbox_path(sitting->sandbox, "home/detached"));
	studio_wait(sitting->studio, has_card, NULL);
	studio_do(sitting->studio, "key Return");
	see_card(sitting);
}

static void
suspend(Sitting *sitting)
{
	studio_do(sitting->studio, "key ctrl+z");
	wait_for_file(sandbox_path(sitting->sandbox, "home/stopped"));
	studio_wait(sitting->studio, has_card, NULL);
	studio_do(sitting->studio, "key Return");
	see_card(sitting);
}

static void
resize(Sitting *sitting)
{
	studio_do(sitting->studio,
		  "search --maxdepth 1 --onlyvisible --class 'term|kitty' windowsize 1300 760");
	see_card_refitted(sitting);
	expose_again(sitting);

	/* Now the window is wider than the largest picture that xterm takes. */
	sitting->fills = FALSE;
	fill_the_window(sitting);
	sitting->fills = TRUE;
}

static void
change_the_font(Sitting *sitting)
{
	const char *order = sitting->terminal->smaller_font;

	if (*order == '\033')
		outcome_free(RUN("sh", "-c", "printf %s \"$0\" >~/tty", order));
	else
		studio_do(sitting->studio, "key %s", order);
	see_card_refitted(sitting);
}

static void
leave(Sitting *sitting)
{
	studio_do(sitting->studio, "key ctrl+q");
	wait_for_file(sandbox_path(sitting->sandbox, "home/left"));
	studio_wait(sitting->studio, has_card, NULL);
}

/* A shell with job control stands behind reins, and keeps the terminal open afterwards. */
static Studio *
open_terminal(Sandbox *sandbox, const Terminal *terminal)
{
	g_autofree char *shell = g_strdup_printf(
		"echo $WINDOWID >window; ln -s $(tty) tty\n"
		"set -m; reins %s; touch stopped; read -r; fg; touch left; read -r\n",
		terminal->options);
	g_autofree char *command = g_strconcat(
		terminal->command, terminal->tmux ? "bash in-tmux" : "bash shell", NULL);

	sandbox_write(sandbox, "home/shell", shell);
	sandbox_write(sandbox, "home/in-tmux",
		      "trap 'tmux -S socket kill-server' EXIT\n"
		      "tmux -S socket -f tmux.conf new 'bash shell'\n"
		      "touch detached; read -r; tmux -S socket attach\n");
	sandbox_write(sandbox, "home/tmux.conf",
		      "set -g allow-passthrough on\nset -g focus-events on\n"
		      "set -g default-terminal tmux-256color\nset -g status-position top\n");
	return studio_open(sandbox, command);
}

static void
test_terminal(gconstpointer data)
{
	const Terminal *terminal = data;
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autoptr(Studio) studio = open_terminal(sandbox, terminal);

	service_await(service, SERVICE_OPEN, 0);
	g_autoptr(Outcome) window = RUN("cat", sandbox_path(sandbox, "home/window"));
	Sitting sitting = { terminal, sandbox, service, studio, window->out, .fills = TRUE };

	capture(&sitting, CARD_SCREEN);
	see_card(&sitting);
	change_text_beside(&sitting);
	open_a_pop_up(&sitting);
	show_smaller_pictures(&sitting);
	hide_the_pane(&sitting);
	fill_the_window(&sitting);
	if (!terminal->coarse)
		pile_up_patches(&sitting);
	if (terminal->tmux)
		leave_tmux_and_return(&sitting);
	suspend(&sitting);
	resize(&sitting);
	if (terminal->smaller_font != NULL)
		change_the_font(&sitting);
	leave(&sitting);
}

int
main(int argc, char **argv)
{
	static const Terminal terminals[] = {
		{ "xterm", STUDIO_XTERM, "", "shift+KP_Subtract", FALSE, FALSE },
		{ "xterm-without-sixel", STUDIO_PLAIN_XTERM "-e ", "", "shift+KP_Subtract", TRUE,
		  FALSE },
		{ "mlterm", STUDIO_MLTERM, "", "\033]5379;fontsize=11\a", FALSE, FALSE },
		{ "kitty", STUDIO_KITTY, "", "ctrl+shift+minus", FALSE, FALSE },
		{ "tmux", STUDIO_XTERM, "--graphics sixel", NULL, FALSE, TRUE },
		{ "tmux-without-sixel", STUDIO_PLAIN_XTERM "-e ", "", "shift+KP_Subtract", TRUE,
		  TRUE },
	};

	sandbox_init(&argc, &argv);
	for (gsize i = 0; i < G_N_ELEMENTS(terminals); i++) {
		g_autofree char *path = g_strconcat("/photographs/", terminals[i].name, NULL);
		g_test_add_data_func(path, &terminals[i], test_terminal);
	}
	return g_test_run();
}
