#include "cli/out_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/guard.h"
#include "os/folder.h"
#include "results/output.h"

static bool cannot_write(const char *path, int cause) {
    return fail("cannot write %s: %s", path, strerror(cause));
}

/* Leaves the cause of a failure in errno. */
static bool write_and_close(int file, const char *bytes, size_t length) {
    ssize_t written = 0;
    for (size_t done = 0; done < length && written >= 0; done += (size_t)written)
        written = write(file, bytes + done, length - done);
    if (written >= 0 && fsync(file) == 0)
        return close(file) == 0;
    int cause = errno;
    close(file);
    errno = cause;
    return false;
}

static mode_t mode_for(const char *path) {
    struct stat old;
    if (stat(path, &old) == 0)
        return old.st_mode & 0777;
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Appends the path with its symbolic links followed; a new file's stays as it is. False, with errno
 * set, on failure. */
static bool add_real_path(Text *out, const char *path) {
    char *real = realpath(path, NULL);
    if (!real && errno != ENOENT)
        return false;
    text_add(out, real ? real : path);
    free(real);
    return true;
}

/* Makes an empty file in the folder of `path`, and gives its name and descriptor, or -1. */
static int make_neighbour(Text *name, const char *path) {
    folder_split(path, name);
    text_add(name, ".awaitlab-XXXXXX");
    return mkstemp(name->bytes);
}

bool out_file_is_writable(const char *path) {
    return guard_allows_writing(path) &&
           (access(path, W_OK) == 0 || errno == ENOENT || cannot_write(path, errno));
}

bool out_file_write(const char *path, const char *bytes, size_t length) {
    if (!out_file_is_writable(path))
        return false;
    Text real = {0}, temporary = {0};
    int file = add_real_path(&real, path) ? make_neighbour(&temporary, text_string(&real)) : -1;
    bool written = file >= 0 && write_and_close(file, bytes, length) &&
                   chmod(temporary.bytes, mode_for(path)) == 0 &&
                   rename(temporary.bytes, text_string(&real)) == 0;
    int cause = errno;
    if (file >= 0 && !written)
        unlink(temporary.bytes);
    text_free(&real);
    text_free(&temporary);
    return written || cannot_write(path, cause);
}

/* The draft lies beside the file, so a folder that cannot be written is found before any work is
 * done. It has no name, so a command that is killed leaves nothing behind. */
static int open_draft(const char *path) {
    Text real = {0}, name = {0};
    int draft = add_real_path(&real, path) ? make_neighbour(&name, text_string(&real)) : -1;
    int cause = errno;
    if (draft >= 0)
        unlink(name.bytes);
    text_free(&real);
    text_free(&name);
    errno = cause;
    return draft;
}

/* The standard output or error that is already open on the file, as for /dev/stdout; or -1. */
static int stream_on(const struct stat *file) {
    struct stat open;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (fstat(stream, &open) == 0 && open.st_dev == file->st_dev && open.st_ino == file->st_ino)
            return stream;
    return -1;
}

/* A device, a pipe and the file behind a standard stream are written to, and never replaced. */
static int open_destination(Redirection *redirection) {
    struct stat old;
    if (stat(redirection->path, &old) == 0) {
        if (!S_ISREG(old.st_mode))
            return open(redirection->path, O_WRONLY);
        int stream = stream_on(&old);
        if (stream >= 0)
            return dup(stream);
    }
    redirection->is_draft = true;
    return open_draft(redirection->path);
}

bool out_file_redirect(Redirection *redirection, const char *path) {
    if (!guard_output(path) || !out_file_is_writable(path))
        return false;
    *redirection = (Redirection){.path = path};
    int file = open_destination(redirection);
    if (file < 0 || dup2(file, STDOUT_FILENO) < 0)
        return cannot_write(path, errno);
    close(file);
    return true;
}

bool out_file_commit(const Redirection *redirection, bool even_if_empty) {
    const char *path = redirection->path;
    struct stat draft;
    if (!redirection->is_draft)
        return true;
    if (fstat(STDOUT_FILENO, &draft) != 0)
        return cannot_write(path, errno);
    size_t length = (size_t)draft.st_size;
    if (length == 0)
        return !even_if_empty || out_file_write(path, "", 0);
    void *bytes = mmap(NULL, length, PROT_READ, MAP_PRIVATE, STDOUT_FILENO, 0);
    if (bytes == MAP_FAILED)
        return cannot_write(path, errno);
    bool written = out_file_write(path, bytes, length);
    munmap(bytes, length);
    return written;
}
