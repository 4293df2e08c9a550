#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { OPEN_FOLDERS = 16 };

bool folder_make_temporary(Text *path) {
    const char *parent = getenv("TMPDIR");
    text_printf(path, "%s/awaitlab-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(path->bytes) != NULL;
}

bool folder_make(const char *path) {
    Text part = {0};
    bool made = true;
    do {
        size_t length = strspn(path, "/");
        length += strcspn(path + length, "/");
        text_append(&part, path, length);
        path += length;
        made = mkdir(text_string(&part), 0777) == 0 || errno == EEXIST;
    } while (made && *path);
    text_free(&part);
    return made;
}

const char *folder_split(const char *path, Text *folder) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        text_add(folder, "./");
        return path;
    }
    text_append(folder, path, (size_t)(slash + 1 - path));
    return slash + 1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static FILE *open_in(const char *folder, const char *name, const char *mode) {
    Text path = {0};
    text_printf(&path, "%s/%s", folder, name);
    FILE *file = fopen(path.bytes, mode);
    text_free(&path);
    return file;
}

bool folder_write(const char *folder, const char *name, const Text *contents, bool append) {
    FILE *file = open_in(folder, name, append ? "a" : "w");
    if (!file)
        return false;
    setvbuf(file, NULL, _IONBF, 0);
    bool written = fwrite(text_string(contents), 1, contents->length, file) == contents->length;
    return fclose(file) == 0 && written;
}

bool folder_read(const char *folder, const char *name, Text *contents) {
    FILE *file = open_in(folder, name, "r");
    if (!file)
        return false;
    char buffer[BUFSIZ];
    for (size_t length; (length = fread(buffer, 1, sizeof buffer, file)) > 0;)
        text_append(contents, buffer, length);
    bool complete = !ferror(file);
    return fclose(file) == 0 && complete;
}

bool folder_read_matching(const char *folder, const char *pattern, Text *contents) {
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    bool complete = true;
    for (struct dirent *entry; complete && (entry = readdir(listing));) {
        if (fnmatch(pattern, entry->d_name, 0) != 0)
            continue;
        complete = folder_read(folder, entry->d_name, contents);
        text_add(contents, "\n");
    }
    closedir(listing);
    return complete;
}
