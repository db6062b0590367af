/* Lanczos scaling, which keeps small type readable where simpler filters blur it. */
#pragma once

#include "picture/image.h"

/* A new image of @area, which lies inside @source. At the same size it is an exact copy. */
ReinsImage *reins_scale(const ReinsImage *source, ReinsRect area, int width, int height);
