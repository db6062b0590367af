/* libsoup 3.2 never closes a kept-alive connection that its client has closed, so this does. */
#pragma once

#include <libsoup/soup.h>

void reins_hangups_watch(SoupServer *soup);
