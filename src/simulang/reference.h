/* The whole description as one document. The caller frees it. */
#pragma once

char *reins_reference_markdown(void);
/* The page simulang(7), in roff. */
char *reins_reference_manual(void);
