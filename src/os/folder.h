/* Folders and their files. A function that fails leaves the cause in errno. */
#ifndef AWAITLAB_OS_FOLDER_H
#define AWAITLAB_OS_FOLDER_H

#include <stdbool.h>

#include "base/text.h"

/* Makes a private folder under $TMPDIR, and appends its path. */
bool folder_make_temporary(Text *path);

/* Makes a folder and its parents, unless they exist. */
bool folder_make(const char *path);

/* Appends the folder that a path lies in, ending in a slash, and returns the name within it. */
const char *folder_split(const char *path, Text *folder);

/* Removes a folder and all in it, without following links. */
void folder_remove(const char *path);

/* Replaces a file's contents, or with `append` adds to them in one write. */
bool folder_write(const char *folder, const char *name, const Text *contents, bool append);

/* Appends a file's contents. */
bool folder_read(const char *folder, const char *name, Text *contents);

/* Appends the contents of each file whose name fits a shell pattern, and a newline after each. */
bool folder_read_matching(const char *folder, const char *pattern, Text *contents);

#endif
