/*
 * libcurl, loaded when the first request is made. With the thirty libraries that it brings, it is
 * half of the program's memory and most of its time to start.
 */
#pragma once

#include <curl/curl.h>
#include <glib.h>

#define REINS_CURL_FUNCTIONS(X)                                                                    \
	X(easy_cleanup)                                                                            \
	X(easy_getinfo)                                                                            \
	X(easy_header)                                                                             \
	X(easy_init)                                                                               \
	X(easy_setopt)                                                                             \
	X(easy_strerror)                                                                           \
	X(global_init)                                                                             \
	X(multi_add_handle)                                                                        \
	X(multi_assign)                                                                            \
	X(multi_cleanup)                                                                           \
	X(multi_info_read)                                                                         \
	X(multi_init)                                                                              \
	X(multi_remove_handle)                                                                     \
	X(multi_setopt)                                                                            \
	X(multi_socket_action)                                                                     \
	X(slist_append)                                                                            \
	X(slist_free_all)

typedef struct {
#define REINS_CURL_MEMBER(name) __typeof__(curl_##name) *(name);
	REINS_CURL_FUNCTIONS(REINS_CURL_MEMBER)
#undef REINS_CURL_MEMBER
} ReinsCurl;

/* Initialised, and kept for good. NULL if it is not installed, or is too old. */
const ReinsCurl *reins_curl_load(GError **error);
