#include "cli/guard.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/memory.h"
#include "os/folder.h"
#include "results/output.h"

/* A file that does not exist yet has the device and inode of its folder, and its name in that. */
typedef struct {
    const char *path;
    dev_t device;
    ino_t inode;
    const char *new_name; /* "" if it exists */
} Identity;

typedef ARRAY(Identity) Identities;

/* A process runs one command, so these last as long as it does. */
static Identities inputs, outputs;

/* False if the path is neither a regular file nor a new name in a folder. */
static bool identify(Identity *file, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        *file = (Identity){path, status.st_dev, status.st_ino, ""};
        return S_ISREG(status.st_mode);
    }
    Text folder = {0};
    const char *name = folder_split(path, &folder);
    bool has_folder = stat(folder.bytes, &status) == 0;
    if (has_folder)
        *file = (Identity){path, status.st_dev, status.st_ino, name};
    text_free(&folder);
    return has_folder;
}

static const Identity *find(const Identities *files, const Identity *wanted) {
    for (size_t i = 0; i < files->count; i++) {
        const Identity *file = &files->items[i];
        if (file->device == wanted->device && file->inode == wanted->inode &&
            strcmp(file->new_name, wanted->new_name) == 0)
            return file;
    }
    return NULL;
}

static void remember(Identities *files, Identity file) {
    file.path = memory_copy_string(file.path);
    file.new_name = memory_copy_string(file.new_name);
    ARRAY_PUSH(*files, file);
}

static bool refuse(const Identity *output, const Identity *input) {
    return fail("will not overwrite %s: this command reads it as %s", output->path, input->path);
}

static bool note_input(const struct stat *status, const char *path) {
    if (!S_ISREG(status->st_mode))
        return true;
    Identity input = {path, status->st_dev, status->st_ino, ""};
    const Identity *output = find(&outputs, &input);
    remember(&inputs, input);
    return !output || refuse(output, &input);
}

bool guard_input(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 || note_input(&status, path);
}

bool guard_standard_input(void) {
    struct stat status;
    return fstat(STDIN_FILENO, &status) != 0 || note_input(&status, "standard input");
}

bool guard_operand(const char *path) {
    return strcmp(path, "-") == 0 ? guard_standard_input() : guard_input(path);
}

bool guard_output(const char *path) {
    Identity output;
    if (!identify(&output, path))
        return true;
    const Identity *other = find(&outputs, &output);
    if (other)
        return fail("cannot write both %s and %s: they are one file", other->path, path);
    remember(&outputs, output);
    return guard_allows_writing(path);
}

bool guard_allows_writing(const char *path) {
    Identity output;
    const Identity *input = identify(&output, path) ? find(&inputs, &output) : NULL;
    return !input || refuse(&output, input);
}
