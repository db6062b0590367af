/* The one table of commands: a group from each file here, and one from each mode that has any. */
#pragma once

#include "ui/keys/command.h"

/* In the order of the help and the key bar. Ends with NULL. */
extern const ReinsCommandGroup *const reins_command_table[];

extern const ReinsCommandGroup reins_agent_commands;
extern const ReinsCommandGroup reins_asking_commands;
extern const ReinsCommandGroup reins_browsing_commands;
extern const ReinsCommandGroup reins_completion_commands;
extern const ReinsCommandGroup reins_computer_commands;
extern const ReinsCommandGroup reins_editing_commands;
extern const ReinsCommandGroup reins_file_commands;
extern const ReinsCommandGroup reins_library_commands;
extern const ReinsCommandGroup reins_list_commands;
extern const ReinsCommandGroup reins_looking_commands;
extern const ReinsCommandGroup reins_past_commands;
extern const ReinsCommandGroup reins_recording_commands;
extern const ReinsCommandGroup reins_rerun_commands;
extern const ReinsCommandGroup reins_running_commands;
extern const ReinsCommandGroup reins_screen_commands;
extern const ReinsCommandGroup reins_window_commands;

/* Two groups have it: every pane steps with some keys, and the code pane with more. */
void reins_command_step(const ReinsOrder *order);
