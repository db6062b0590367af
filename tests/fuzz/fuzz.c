#include "tests/fuzz/fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

int
file_in_memory(const uint8_t *data, size_t size)
{
	const int fd = memfd_create("input", 0);

	g_assert_cmpint(pwrite(fd, data, size, 0), ==, (gssize)size);
	return fd;
}

void
assert_inert(const char *text)
{
	while (*text != '\0') {
		const gunichar character = reins_text_next(&text);
		g_assert_true(character == '\n' || character == '\t' ||
			      reins_text_is_inert(character));
	}
}
