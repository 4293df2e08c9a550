#include "cli/program_paths.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "cli/guard.h"
#include "results/output.h"

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool add_folder(Paths *paths, const char *folder, Language language);

/* Links to folders are not followed, so there is no cycle; a pipe is left out, as it would block.
 */
static bool add_entry(Paths *paths, const char *path, Language language) {
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return add_folder(paths, path, language);
    if (language_of_path(path) == language && (stat(path, &status) != 0 || S_ISREG(status.st_mode)))
        ARRAY_PUSH(*paths, memory_copy_string(path));
    return true;
}

static bool add_folder(Paths *paths, const char *folder, Language language) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return fail("cannot read %s: %s", folder, strerror(errno));
    bool valid = true;
    Text path = {0};
    for (int i = 0; i < count; i++) {
        text_clear(&path);
        text_printf(&path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                    entries[i]->d_name);
        valid = valid && add_entry(paths, path.bytes, language);
        free(entries[i]);
    }
    free(entries);
    text_free(&path);
    return valid;
}

bool program_paths_add(Paths *paths, const Words *operands, Language language) {
    for (size_t i = 0; i < operands->count; i++) {
        const char *operand = operands->items[i];
        size_t before = paths->count;
        struct stat status;
        if (stat(operand, &status) != 0 || !S_ISDIR(status.st_mode))
            ARRAY_PUSH(*paths, memory_copy_string(operand));
        else if (!add_folder(paths, operand, language))
            return false;
        if (paths->count == before)
            return fail("there is no .%s file under %s", LANGUAGE_EXTENSIONS[language], operand);
    }
    for (size_t i = 0; i < paths->count; i++)
        if (!guard_operand(paths->items[i]))
            return false;
    return true;
}
