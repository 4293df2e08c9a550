/* PATH, as a shell reads it: an entry may be relative, and an empty one is the current folder. */
#ifndef AWAITLAB_OS_SEARCH_PATH_H
#define AWAITLAB_OS_SEARCH_PATH_H

#include <stdbool.h>

#include "base/text.h"

/* Sets `path` to the absolute path of the first executable file of that name, if there is one. A
 * name with a slash is not looked for, and is given back as it is. */
bool search_path_find(const char *program, Text *path);

/* Rewrites PATH so that it means the same in any folder. False if it cannot be set. */
bool search_path_make_absolute(void);

#endif
