#include "ui/draw/theme.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/paths.h"
#include "base/settings.h"

#define SUFFIX ".theme"
#define BLACK 0
#define WHITE 7

static const char *const role_names[REINS_ROLE_COUNT] = {
	"text",    "faint",  "accent", "heading", "border",  "focus",   "selection",
	"match",   "bar",    "alert",  "key",     "success", "warning", "error",
	"keyword", "string", "number", "comment", "call",    "billed",
};

static const char *const colour_names[] = { "black", "red",     "green", "yellow",
					    "blue",  "magenta", "cyan",  "white" };

static int
cube_level(int step)
{
	return step == 0 ? 0 : 55 + 40 * step;
}

static guint
rgb_of(int colour)
{
	if (colour >= 232)
		return 0x010101U * (8 + 10 * (colour - 232));
	if (colour >= 16)
		return cube_level((colour - 16) / 36) << 16 |
		       cube_level((colour - 16) / 6 % 6) << 8 | cube_level((colour - 16) % 6);
	if (colour == 8)
		return 0x7F7F7F;

	const guint level = colour > 8 ? 0xFF : 0xCD;
	return (colour & 1 ? level << 16 : 0) | (colour & 2 ? level << 8 : 0) |
	       (colour & 4 ? level : 0);
}

static int
nearest(guint rgb, int first, int count)
{
	int best = first;
	int least = G_MAXINT;

	for (int colour = first; colour < count; colour++) {
		int distance = 0;
		for (int shift = 0; shift <= 16; shift += 8) {
			const int gap =
				(int)(rgb >> shift & 0xFF) - (int)(rgb_of(colour) >> shift & 0xFF);
			distance += gap * gap;
		}
		if (distance < least) {
			least = distance;
			best = colour;
		}
	}
	return best;
}

static int
reduce_colour(int colour, int available)
{
	if (colour < available)
		return colour;

	/* A mid grey is meant for dark and light alike, which neither black nor white is. */
	const int reduced = colour < 16 ? colour : nearest(rgb_of(colour), 0, 16);
	if (reduced < available)
		return reduced;
	return reduced == 8 ? REINS_COLOUR_DEFAULT : reduced - 8;
}

ReinsLook
reins_look_reduce(ReinsLook look, int available)
{
	ReinsLook reduced = look;

	reduced.foreground = reduce_colour(look.foreground, available);
	reduced.background = reduce_colour(look.background, available);

	/* The terminal's own text colour may be that of the theme's background. */
	const gboolean lost = reduced.foreground == reduced.background ||
			      (reduced.foreground == REINS_COLOUR_DEFAULT &&
			       look.foreground != REINS_COLOUR_DEFAULT);
	if (lost && reduced.background != REINS_COLOUR_DEFAULT)
		reduced.foreground = reduced.background == BLACK ? WHITE : BLACK;
	return reduced;
}

static gboolean
parse_colour(const char *word, int *colour)
{
	const gboolean bright = g_str_has_prefix(word, "bright-");
	guint64 number;

	for (int i = 0; i < (int)G_N_ELEMENTS(colour_names); i++) {
		if (g_str_equal(word + (bright ? strlen("bright-") : 0), colour_names[i])) {
			*colour = i + (bright ? 8 : 0);
			return TRUE;
		}
	}
	if (g_str_equal(word, "default"))
		*colour = REINS_COLOUR_DEFAULT;
	else if (g_ascii_string_to_unsigned(word, 10, 0, 255, &number, NULL))
		*colour = (int)number;
	else if (word[0] == '#' && strlen(word) == 7 &&
		 g_ascii_string_to_unsigned(word + 1, 16, 0, 0xFFFFFF, &number, NULL))
		*colour = nearest(number, 16, 256);
	else
		return FALSE;
	return TRUE;
}

static gboolean *
find_attribute(ReinsLook *look, const char *word)
{
	const struct {
		const char *name;
		gboolean *flag;
	} attributes[] = {
		{ "bold", &look->bold },       { "dim", &look->dim },
		{ "italic", &look->italic },   { "underline", &look->underline },
		{ "reverse", &look->reverse },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
		if (g_str_equal(word, attributes[i].name))
			return attributes[i].flag;
	}
	return NULL;
}

static gboolean
parse_look(const char *value, ReinsLook *look, GError **error)
{
	g_autofree char *lower = g_ascii_strdown(value, -1);
	g_auto(GStrv) words = g_strsplit_set(lower, " \t", -1);
	int *colour = &look->foreground;

	*look = (ReinsLook){ .foreground = REINS_COLOUR_DEFAULT,
			     .background = REINS_COLOUR_DEFAULT };
	for (char **word = words; *word != NULL; word++) {
		gboolean *attribute = find_attribute(look, *word);

		if (attribute != NULL) {
			*attribute = TRUE;
		} else if (g_str_equal(*word, "on")) {
			colour = &look->background;
		} else if (**word != '\0' && !parse_colour(*word, colour)) {
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "\"%s\" is neither a colour (such as red, 208 or #ff8700) nor "
				    "bold, dim, italic, underline or reverse",
				    *word);
			return FALSE;
		}
	}
	return TRUE;
}

static gboolean
take_entry(const ReinsEntry *entry, gpointer data, GError **error)
{
	ReinsTheme *theme = data;

	for (int role = 0; role < REINS_ROLE_COUNT; role++) {
		if (g_str_equal(entry->group, "roles") && g_str_equal(entry->key, role_names[role]))
			return parse_look(entry->value, &theme->looks[role], error);
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "[%s] %s is no role; \"man reins-settings\" lists them", entry->group,
		    entry->key);
	return FALSE;
}

/* The user's come first. */
static GStrv
theme_folders(void)
{
	char *folders[] = { reins_path_config("themes"), reins_path_shipped("themes"), NULL };
	return g_memdup2(folders, sizeof folders);
}

static int
compare_names(gconstpointer first, gconstpointer second)
{
	return strcmp(*(char *const *)first, *(char *const *)second);
}

GStrv
reins_theme_names(void)
{
	g_auto(GStrv) folders = theme_folders();
	GPtrArray *names = g_ptr_array_new();

	for (char **folder = folders; *folder != NULL; folder++) {
		g_autoptr(GDir) listing = g_dir_open(*folder, 0, NULL);
		const char *file;

		while (listing != NULL && (file = g_dir_read_name(listing)) != NULL) {
			if (!g_str_has_suffix(file, SUFFIX))
				continue;
			g_autofree char *name = g_strndup(file, strlen(file) - strlen(SUFFIX));
			if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
				g_ptr_array_add(names, g_steal_pointer(&name));
		}
	}
	g_ptr_array_sort(names, compare_names);
	g_ptr_array_add(names, NULL);
	return (GStrv)g_ptr_array_free(names, FALSE);
}

static gboolean
lay_over(ReinsTheme *theme, const char *name, GError **error)
{
	if (strchr(name, '/') != NULL)
		return reins_key_file_read(name, take_entry, theme, error);

	g_auto(GStrv) folders = theme_folders();
	for (char **folder = folders; *folder != NULL; folder++) {
		g_autofree char *path = g_strconcat(*folder, "/", name, SUFFIX, NULL);
		if (g_file_test(path, G_FILE_TEST_EXISTS))
			return reins_key_file_read(path, take_entry, theme, error);
	}

	g_auto(GStrv) names = reins_theme_names();
	g_autofree char *list = g_strjoinv(", ", names);
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "There is no theme \"%s\". The themes are: %s.", name, list);
	return FALSE;
}

gboolean
reins_theme_load(ReinsTheme *theme, const char *name, GError **error)
{
	ReinsTheme loaded;

	for (int role = 0; role < REINS_ROLE_COUNT; role++)
		parse_look("", &loaded.looks[role], NULL);
	if (!lay_over(&loaded, "default", error) ||
	    (!g_str_equal(name, "default") && !lay_over(&loaded, name, error)))
		return FALSE;

	const ReinsLook *text = &loaded.looks[REINS_ROLE_TEXT];
	for (ReinsLook *look = loaded.looks; look < loaded.looks + REINS_ROLE_COUNT; look++) {
		if (look->foreground == REINS_COLOUR_DEFAULT)
			look->foreground = text->foreground;
		if (look->background == REINS_COLOUR_DEFAULT)
			look->background = text->background;
	}
	*theme = loaded;
	return TRUE;
}
