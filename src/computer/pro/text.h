/* An element and what is in it, as text. The caller frees each. */
#pragma once

#include "computer/tree/tree.h"

/* @attribute is "role", "title", "description", or anything else for the value. */
char *reins_pro_attribute(const ReinsTree *tree, const ReinsElement *element,
			  const char *attribute);
/* @format is "flat", "json", "xml" or "xmlSlim". */
char *reins_pro_content(const ReinsTree *tree, const ReinsElement *element, const char *format);
