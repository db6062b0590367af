#include "session/file_commands.h"

#include <string.h>

#include "base/text.h"

#define ALREADY_THERE "it exists; add -f to replace it"

static gboolean
is_windows(const char *os)
{
	return g_ascii_strcasecmp(os, "windows") == 0;
}

static char *
quote_for_sh(const char *path)
{
	const gboolean at_home = g_str_has_prefix(path, "~/");
	g_autofree char *quoted = g_shell_quote(at_home ? path + 2 : path);
	return g_strconcat(at_home ? "~/" : "", quoted, NULL);
}

/* PowerShell has several quote characters, and base64 holds none of them. */
static char *
quote_for_powershell(const char *path)
{
	g_autofree char *encoded = g_base64_encode((const guchar *)path, strlen(path));
	return g_strdup_printf(
		"([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('%s')))", encoded);
}

/* Which shell Sai uses on Windows is not documented; this form reads the same in any. */
G_GNUC_PRINTF(2, 3)
static char *
powershell(const char *path, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *body = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_autofree char *quoted = quote_for_powershell(path);
	g_autofree char *script =
		g_strdup_printf("$ErrorActionPreference = 'Stop'; $path = %s; %s", quoted, body);
	gsize length;
	g_autofree guint16 *units = reins_text_to_utf16(script, &length);
	for (gsize i = 0; i < length; i++)
		units[i] = GUINT16_TO_LE(units[i]);

	g_autofree char *encoded = g_base64_encode((const guchar *)units, length * sizeof *units);
	return g_strconcat("powershell -NoProfile -NonInteractive -EncodedCommand ", encoded, NULL);
}

char *
reins_command_print_size(const char *os, const char *path)
{
	if (is_windows(os))
		return powershell(path, "(Get-Item -LiteralPath $path).Length");

	g_autofree char *quoted = quote_for_sh(path);
	return g_strdup_printf("wc -c < %s", quoted);
}

char *
reins_command_print_slice(const char *os, const char *path, gsize index)
{
	if (is_windows(os))
		return powershell(path,
				  "$file = [IO.File]::OpenRead($path); $file.Position = %zu; "
				  "$slice = New-Object byte[] %d; "
				  "[Convert]::ToBase64String($slice, 0, $file.Read($slice, 0, "
				  "$slice.Length))",
				  index * REINS_SLICE_BYTES, REINS_SLICE_BYTES);

	g_autofree char *quoted = quote_for_sh(path);
	return g_strdup_printf("dd bs=%d skip=%zu count=1 < %s 2>/dev/null | base64",
			       REINS_SLICE_BYTES, index, quoted);
}

char *
reins_command_make_scratch(const char *os, const char *path, gboolean replace)
{
	if (is_windows(os))
		return powershell(
			path, "%s[IO.Path]::GetTempFileName()",
			replace ? ""
				: "if (Test-Path -LiteralPath $path) { throw '" ALREADY_THERE
				  "' }; ");
	if (replace)
		return g_strdup("mktemp");

	g_autofree char *quoted = quote_for_sh(path);
	return g_strdup_printf(
		"if test -e %s; then echo '" ALREADY_THERE "' >&2; false; else mktemp; fi", quoted);
}

char *
reins_command_remove(const char *os, const char *path)
{
	if (is_windows(os))
		return powershell(path, "Remove-Item -LiteralPath $path");

	g_autofree char *quoted = quote_for_sh(path);
	return g_strconcat("rm -f ", quoted, NULL);
}

char *
reins_command_unpack(const char *os, const char *scratch, const char *path)
{
	if (is_windows(os)) {
		g_autofree char *from = quote_for_powershell(scratch);
		return powershell(
			path,
			"$scratch = %s; try { [IO.File]::WriteAllBytes($path, "
			"[Convert]::FromBase64String([IO.File]::ReadAllText($scratch))) } "
			"finally { Remove-Item -LiteralPath $scratch }",
			from);
	}

	g_autofree char *from = quote_for_sh(scratch);
	g_autofree char *to = quote_for_sh(path);
	return g_strdup_printf("base64 %s < %s > %s; ended=$?; rm -f %s; exit $ended",
			       g_ascii_strcasecmp(os, "macOS") == 0 ? "--decode" : "-d", from, to,
			       from);
}
