noinst_LIBRARIES += libui.a
libui_a_SOURCES = \
	ui/bars/banner.c ui/bars/banner.h \
	ui/bars/keybar.c ui/bars/keybar.h \
	ui/bars/status.c ui/bars/status.h \
	ui/commands/agents.c \
	ui/commands/asking.c \
	ui/commands/browsing.c \
	ui/commands/completing.c \
	ui/commands/computer.c \
	ui/commands/dispatch.c ui/commands/dispatch.h \
	ui/commands/editing.c \
	ui/commands/files.c \
	ui/commands/library.c \
	ui/commands/lists.c \
	ui/commands/past.c \
	ui/commands/recording.c \
	ui/commands/rerun.c \
	ui/commands/running.c \
	ui/commands/screen.c \
	ui/commands/table.c ui/commands/table.h \
	ui/commands/window.c \
	ui/commands/words.c ui/commands/words.h \
	ui/computer/errands.c ui/computer/errands.h \
	ui/computer/feed.c ui/computer/feed.h \
	ui/computer/leasing.c ui/computer/leasing.h \
	ui/computer/news.c ui/computer/news.h \
	ui/computer/runner.c ui/computer/runner.h \
	ui/computer/stage.c ui/computer/stage.h \
	ui/console.c ui/console.h \
	ui/dialogs/confirm.c ui/dialogs/confirm.h \
	ui/dialogs/line.c ui/dialogs/line.h \
	ui/dialogs/picker.c ui/dialogs/picker.h \
	ui/dialogs/prompt.c ui/dialogs/prompt.h \
	ui/draw/highlight.c ui/draw/highlight.h \
	ui/draw/listing.c ui/draw/listing.h \
	ui/draw/measure.c ui/draw/measure.h \
	ui/draw/surface.c ui/draw/surface.h \
	ui/draw/theme.c ui/draw/theme.h \
	ui/editor/buffer.c ui/editor/buffer.h \
	ui/editor/completion.c ui/editor/completion.h \
	ui/editor/draft.c ui/editor/draft.h \
	ui/editor/editor.c ui/editor/editor.h \
	ui/editor/hints.c ui/editor/hints.h \
	ui/editor/history.c ui/editor/history.h \
	ui/editor/knowledge.c ui/editor/knowledge.h \
	ui/editor/source.c ui/editor/source.h \
	ui/frame.c ui/frame.h \
	ui/keys/command.h \
	ui/keys/keymap.c ui/keys/keymap.h \
	ui/launch.c ui/launch.h \
	ui/layout.c ui/layout.h \
	ui/loop.c ui/loop.h \
	ui/modes/mend.c ui/modes/mend.h \
	ui/modes/mode.h \
	ui/modes/present.c ui/modes/present.h \
	ui/modes/view.c ui/modes/view.h \
	ui/modes/watch.c ui/modes/watch.h \
	ui/panes/code.c \
	ui/panes/logs.c \
	ui/panes/pane.c ui/panes/pane.h \
	ui/panes/popup.c ui/panes/popup.h \
	ui/panes/result.c \
	ui/panes/screen.c \
	ui/panes/value.c ui/panes/value.h \
	ui/panes/variables.c \
	ui/panes/welcome.c ui/panes/welcome.h \
	ui/pointing/calls.c ui/pointing/calls.h \
	ui/pointing/drive.c ui/pointing/drive.h \
	ui/pointing/pragma.c ui/pointing/pragma.h \
	ui/screen/display.c ui/screen/display.h \
	ui/screen/pacer.c ui/screen/pacer.h \
	ui/screen/shot.c ui/screen/shot.h \
	ui/screen/viewport.c ui/screen/viewport.h \
	ui/terminal/curses.c ui/terminal/curses.h \
	ui/terminal/input.c ui/terminal/input.h \
	ui/terminal/inquiry.c ui/terminal/inquiry.h \
	ui/terminal/key.c ui/terminal/key.h \
	ui/terminal/output.c ui/terminal/output.h \
	ui/terminal/probe.c ui/terminal/probe.h \
	ui/terminal/signals.c ui/terminal/signals.h \
	ui/terminal/terminal.c ui/terminal/terminal.h \
	ui/timeline.c ui/timeline.h
ui_libs = libui.a $(UI_LIBS)

themesdir = $(pkgdatadir)/themes
dist_themes_DATA = \
	themes/dark.theme \
	themes/default.theme \
	themes/high-contrast.theme \
	themes/light.theme \
	themes/mono.theme
