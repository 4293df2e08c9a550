#include "os/search_path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Sets `folder` to the absolute path of the first of the entries, and moves on to the next one, or
 * to NULL. False if the entry is relative and there is no current folder. */
static bool take_entry(const char **entries, Text *folder) {
    const char *entry = *entries;
    size_t length = strcspn(entry, ":");
    *entries = entry[length] ? entry + length + 1 : NULL;
    text_clear(folder);
    if (entry[0] != '/') {
        char here[PATH_MAX];
        if (!getcwd(here, sizeof here))
            return false;
        text_printf(folder, "%s/", here);
    }
    text_append(folder, entry, length);
    return true;
}

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

bool search_path_find(const char *program, Text *path) {
    if (strchr(program, '/')) {
        text_clear(path);
        text_add(path, program);
        return true;
    }
    for (const char *entries = getenv("PATH"); entries;) {
        if (!take_entry(&entries, path))
            continue;
        text_printf(path, "/%s", program);
        if (is_program(path->bytes))
            return true;
    }
    return false;
}

/* PATH has no way to name a folder with a colon in its path, so such a one is left out. */
bool search_path_make_absolute(void) {
    Text all = {0}, folder = {0};
    for (const char *entries = getenv("PATH"); entries;)
        if (take_entry(&entries, &folder) && !strchr(folder.bytes, ':'))
            text_printf(&all, "%s%s", all.length > 0 ? ":" : "", folder.bytes);
    bool is_set = setenv("PATH", text_string(&all), 1) == 0;
    text_free(&all);
    text_free(&folder);
    return is_set;
}
