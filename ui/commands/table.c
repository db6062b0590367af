#include "ui/commands/table.h"

#include "ui/modes/mend.h"
#include "ui/modes/present.h"
#include "ui/modes/view.h"

const ReinsCommandGroup *const reins_command_table[] = {
	&reins_present_commands,    &reins_mend_commands,
	&reins_running_commands,    &reins_window_commands,
	&reins_library_commands,    &reins_computer_commands,
	&reins_agent_commands,      &reins_asking_commands,
	&reins_file_commands,       &reins_rerun_commands,
	&reins_view_commands,       &reins_past_commands,
	&reins_browsing_commands,   &reins_looking_commands,
	&reins_list_commands,       &reins_screen_commands,
	&reins_completion_commands, &reins_editing_commands,
	&reins_recording_commands,  NULL,
};
