#include "simulang/reference.h"

#include "simulang/description.h"
#include "simulang/guide.h"

/* What goes before and after each kind of text. In all text, `this` is code. */
typedef struct {
	const char *heading[2];
	const char *paragraph[2];
	const char *next_paragraph[2];
	const char *example[2];
	const char *entry[2];
	const char *item[2];
	void (*append)(GString *out, const char *text);
} Format;

typedef struct {
	const Format *format;
	GString *out;
} Writer;

static void
write_as(const Writer *writer, const char *const marks[2], const char *text)
{
	g_string_append(writer->out, marks[0]);
	writer->format->append(writer->out, text);
	g_string_append(writer->out, marks[1]);
}

static const char *
standing_mark(ReinsStanding standing)
{
	static const char *const marks[] = {
		[REINS_STANDING_DOCUMENTED] = "",
		[REINS_STANDING_UNCONFIRMED] = " [unconfirmed]",
		[REINS_STANDING_LOCAL] = " [local only]",
		[REINS_STANDING_PRAGMA] = " [Pragma only]",
	};
	return marks[standing];
}

static void
write_parameters(const Writer *writer, const char *prefix, const ReinsParameter *parameters)
{
	for (const ReinsParameter *each = parameters; each != NULL && each->name != NULL; each++) {
		g_autofree char *expected = reins_parameter_expectation(each);
		g_autofree char *inner_prefix = g_strconcat(prefix, each->name, ".", NULL);
		g_autoptr(GString) text = g_string_new(NULL);

		g_string_printf(text, "`%s%s` (%s", prefix, each->name, expected);
		if (each->fallback != NULL)
			g_string_append_printf(text, "; default %s", each->fallback);
		g_string_append_printf(text, "): %s%s", each->help, standing_mark(each->standing));
		write_as(writer, writer->format->item, text->str);
		write_parameters(writer, inner_prefix, each->members);
	}
}

static void
write_member(const Writer *writer, const ReinsOwner *owner, const ReinsMember *member)
{
	static const char *const model_marks[] = {
		[REINS_MODEL_NEVER] = "",
		[REINS_MODEL_FALLBACK] = " [may use a model]",
		[REINS_MODEL_ALWAYS] = " [model]",
	};
	g_autofree char *signature = reins_member_signature(owner, member);
	g_autofree char *title = g_strdup_printf(
		"`%s%s`%s%s", member->kind == REINS_MEMBER_ASYNC ? "await " : "", signature,
		standing_mark(member->standing), model_marks[member->model]);
	g_autofree char *summary =
		member->returns != NULL
			? g_strdup_printf("%s. Gives `%s`.", member->summary, member->returns)
			: g_strconcat(member->summary, ".", NULL);

	write_as(writer, writer->format->entry, title);
	write_as(writer, (const char *const[]){ "", "\n" }, summary);
	write_parameters(writer, "", member->parameters);
	if (member->on_sai != NULL) {
		g_autofree char *advice = g_strconcat("On Sai: `", member->on_sai, "`", NULL);
		write_as(writer, writer->format->item, advice);
	}
}

/* @part is @owner, or more of it. */
static void
write_owner(const Writer *writer, const ReinsOwner *owner, const ReinsOwner *part)
{
	g_autofree char *summary = g_strconcat(part->summary, ".", NULL);

	write_as(writer, writer->format->heading, *part->name != '\0' ? part->name : "Globals");
	write_as(writer, writer->format->paragraph, summary);
	for (const ReinsMember *member = part->members; member->name != NULL; member++) {
		if (member->kind != REINS_MEMBER_OBJECT)
			write_member(writer, owner, member);
	}
}

static void
write_topics(const Writer *writer, const ReinsTopic *topics)
{
	for (const ReinsTopic *topic = topics; topic->text != NULL; topic++) {
		if (topic->heading != NULL)
			write_as(writer, writer->format->heading, topic->heading);
		write_as(writer,
			 topic->heading != NULL ? writer->format->paragraph
						: writer->format->next_paragraph,
			 topic->text);
		if (topic->example != NULL)
			write_as(writer, writer->format->example, topic->example);
	}
}

static char *
write_all(const Format *format, const char *opening, const char *closing)
{
	const Writer writer = { format, g_string_new(opening) };

	write_topics(&writer, reins_guide_opening);
	for (const ReinsOwner *const *owner = reins_owners; *owner != NULL; owner++)
		write_owner(&writer, *owner, *owner);
	write_owner(&writer, reins_owner_find(""), reins_owner_find("")->more);
	write_topics(&writer, reins_guide_closing);

	write_as(&writer, format->heading, "Not available");
	for (const ReinsAbsentName *absent = reins_absent_names; absent->name != NULL; absent++) {
		g_autofree char *text = g_strdup_printf("`%s`: %s", absent->name, absent->advice);
		write_as(&writer, format->item, text);
	}
	return g_string_free(g_string_append(writer.out, closing), FALSE);
}

static void
append_markdown(GString *out, const char *text)
{
	g_string_append(out, text);
}

char *
reins_reference_markdown(void)
{
	static const Format markdown = {
		.heading = { "\n## ", "\n" },
		.paragraph = { "\n", "\n" },
		.next_paragraph = { "\n", "\n" },
		.example = { "\n```\n", "\n```\n" },
		.entry = { "\n### ", "\n" },
		.item = { "- ", "\n" },
		.append = append_markdown,
	};
	return write_all(&markdown, "# Simulang\n", "");
}

static void
append_roff(GString *out, const char *text)
{
	gboolean in_code = FALSE;

	for (; *text != '\0'; text++) {
		if (*text == '.' && out->str[out->len - 1] == '\n')
			g_string_append(out, "\\&");
		if (*text == '`')
			g_string_append(out, (in_code = !in_code) ? "\\fB" : "\\fR");
		else if (*text == '\\')
			g_string_append(out, "\\e");
		else if (*text == '\'')
			g_string_append(out, "\\(aq");
		else
			g_string_append_c(out, *text);
	}
}

char *
reins_reference_manual(void)
{
	static const Format roff = {
		.heading = { ".SS ", "\n" },
		.paragraph = { "", "\n" },
		.next_paragraph = { ".PP\n", "\n" },
		.example = { ".IP \"\" 4\n.EX\n", "\n.EE\n" },
		.entry = { ".TP 4\n", "\n" },
		.item = { ".RS 4\n.IP \\(bu 2\n", "\n.RE\n" },
		.append = append_roff,
	};
	return write_all(&roff,
			 ".TH SIMULANG 7 2027-01-03 \"reins " PACKAGE_VERSION "\"\n.nh\n.ad l\n"
			 ".SH NAME\nsimulang \\- the language of the blocks that reins runs\n"
			 ".SH DESCRIPTION\n",
			 ".SH SEE ALSO\n.BR reins (1),\n.BR reins-computer (1)\n");
}
