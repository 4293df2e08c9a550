#include "cli/out_folder.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "cli/out_file.h"
#include "os/folder.h"
#include "results/output.h"

static const char LEDGER[] = ".awaitlab-written";

static Text path_in(const char *folder, const char *name) {
    Text path = {0};
    text_printf(&path, "%s/%s", folder, name);
    return path;
}

static Text ledger_line(const char *name, const Text *contents) {
    Text line = {0};
    text_printf(&line, "%016" PRIx64 " %s\n",
                (uint64_t)XXH3_64bits(text_string(contents), contents->length), name);
    return line;
}

static bool is_in_ledger(const char *folder, const char *name, const Text *contents) {
    Text ledger = {0}, line = ledger_line(name, contents);
    bool found = folder_read(folder, LEDGER, &ledger) && strstr(text_string(&ledger), line.bytes);
    text_free(&ledger);
    text_free(&line);
    return found;
}

/* The ledger only grows, so the shards of `fuzz` can share one. */
static bool add_to_ledger(const char *folder, const NamedFile *file) {
    Text line = ledger_line(file->name.bytes, &file->contents);
    bool added = is_in_ledger(folder, file->name.bytes, &file->contents) ||
                 folder_write(folder, LEDGER, &line, true) ||
                 fail("cannot write in %s: %s", folder, strerror(errno));
    text_free(&line);
    return added;
}

static bool is_same_text(const Text *a, const Text *b) {
    return a->length == b->length && memcmp(text_string(a), text_string(b), a->length) == 0;
}

bool out_folder_has_room_for(const char *folder, const NamedFile *file) {
    const char *name = file->name.bytes;
    Text path = path_in(folder, name), old = {0};
    struct stat status;
    bool has_room = lstat(path.bytes, &status) != 0;
    if (!has_room && stat(path.bytes, &status) == 0 && S_ISREG(status.st_mode))
        has_room = folder_read(folder, name, &old) &&
                   (is_same_text(&old, &file->contents) || is_in_ledger(folder, name, &old));
    text_free(&path);
    text_free(&old);
    return has_room;
}

static bool may_write(const char *folder, const NamedFile *file) {
    Text path = path_in(folder, file->name.bytes);
    bool may = out_file_is_writable(path.bytes) &&
               (out_folder_has_room_for(folder, file) ||
                fail("will not overwrite %s, which awaitlab did not write or which has been "
                     "edited since; move it, or give another folder",
                     path.bytes));
    text_free(&path);
    return may;
}

/* The ledger comes first, so that a command killed in between still knows its own file. */
static bool write_file(const char *folder, const NamedFile *file) {
    Text path = path_in(folder, file->name.bytes);
    bool written = add_to_ledger(folder, file) &&
                   out_file_write(path.bytes, text_string(&file->contents), file->contents.length);
    text_free(&path);
    return written;
}

bool out_folder_write(const char *folder, const NamedFile *files, size_t count) {
    if (!folder_make(folder))
        return fail("cannot make %s: %s", folder, strerror(errno));
    Text ledger = path_in(folder, LEDGER);
    bool fine = out_file_is_writable(ledger.bytes);
    text_free(&ledger);
    for (size_t i = 0; fine && i < count; i++)
        fine = may_write(folder, &files[i]);
    for (size_t i = 0; fine && i < count; i++)
        fine = write_file(folder, &files[i]);
    return fine;
}

static bool copy_file(const char *folder, const EmbeddedFile *file) {
    Text path = {0};
    text_printf(&path, "%s/%.*s", folder, (int)strcspn(file->path, "/"), file->path);
    bool done = folder_make(path.bytes) || fail("cannot make %s: %s", path.bytes, strerror(errno));
    text_printf(&path, "/%s", file->name);
    done = done && out_file_write(path.bytes, file->bytes, file->length);
    text_free(&path);
    return done;
}

bool out_folder_copy(const char *folder, const EmbeddedFile *files) {
    bool done = mkdir(folder, 0777) == 0 || fail("cannot make %s: %s", folder, strerror(errno));
    for (const EmbeddedFile *file = files; done && file->name; file++)
        done = copy_file(folder, file);
    return done;
}
