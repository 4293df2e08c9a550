/* `examples`: the corpus, which is built into the program. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "base/names.h"
#include "base/suggest.h"
#include "cli/command.h"
#include "cli/out_file.h"
#include "cli/output.h"
#include "os/folder.h"
#include "render/table.h"

/* Each path is TOPIC/NAME.EXTENSION, and they are sorted. */
extern const EmbeddedFile corpus_files[];

static int topic_length(const EmbeddedFile *file) {
    return (int)strcspn(file->path, "/");
}

/* The first sentence of the comment that the file starts with. */
static void add_summary(Text *out, const char *bytes) {
    while (*bytes && strchr("/#;", *bytes)) {
        bytes += strspn(bytes, "/#; ");
        text_add(out, out->length > 0 ? " " : "");
        for (; *bytes && *bytes != '\n'; bytes++) {
            text_append(out, bytes, 1);
            if (strchr(".?", *bytes) && strchr(" \n", bytes[1]))
                return;
        }
        bytes += *bytes == '\n';
    }
}

static bool list_examples(void) {
    Text out = {0};
    Table table = {.columns = 2};
    for (const EmbeddedFile *file = corpus_files; file->name; file++) {
        table_add(&table, file->path);
        add_summary(table_cell(&table), file->bytes);
    }
    table_write(&table, TABLE_TEXT, &out);
    table_free(&table);
    output_text(&out);
    return true;
}

/* The topic and the extension may each be left out. */
static bool goes_by(const EmbeddedFile *file, const char *word) {
    const char *name = strchr(word, '/') ? file->path : file->name;
    size_t length = strlen(word);
    return strncmp(name, word, length) == 0 && (name[length] == '\0' || name[length] == '.');
}

static void report_unknown(const char *word) {
    Suggestion suggestion = {.word = word};
    Names stems = {0};
    for (const EmbeddedFile *file = corpus_files; file->name; file++) {
        const char *name = strchr(word, '/') ? file->path : file->name;
        size_t length = strchr(word, '.') ? strlen(name) : strcspn(name, ".");
        suggest_offer(&suggestion, names_text(&stems, names_intern(&stems, name, length)));
    }
    if (suggestion.best)
        fail("there is no example `%s`; did you mean `%s`?", word, suggestion.best);
    else
        fail("there is no example `%s`; `awaitlab examples` lists them", word);
    names_free(&stems);
}

static bool show_example(const char *word) {
    const EmbeddedFile *found = NULL;
    for (const EmbeddedFile *file = corpus_files; file->name; file++) {
        if (!goes_by(file, word))
            continue;
        if (found)
            return fail("`%s` may mean %s or %s", word, found->path, file->path);
        found = file;
    }
    if (!found) {
        report_unknown(word);
        return false;
    }
    Text out = {0};
    text_append(&out, found->bytes, found->length);
    output_text(&out);
    return true;
}

static bool copy_example(const EmbeddedFile *file, const char *folder) {
    Text path = {0};
    text_printf(&path, "%s/%.*s", folder, topic_length(file), file->path);
    bool done = folder_make(path.bytes) || fail("cannot make %s: %s", path.bytes, strerror(errno));
    text_printf(&path, "/%s", file->name);
    done = done && out_file_write(path.bytes, file->bytes, file->length);
    text_free(&path);
    return done;
}

/* The folder must be new, since an older copy may have been edited. */
static bool copy_examples(const char *folder) {
    bool done = mkdir(folder, 0777) == 0 || fail("cannot make %s: %s", folder, strerror(errno));
    for (const EmbeddedFile *file = corpus_files; done && file->name; file++)
        done = copy_example(file, folder);
    return done;
}

static bool takes_all(const Arguments *arguments) {
    return arguments->operands.count == 0;
}

static Status examples_main(const Arguments *arguments) {
    const char *path = option_out_path(arguments);
    bool done;
    if (!takes_all(arguments))
        done = show_example(arguments->operands.items[0]);
    else
        done = path ? copy_examples(path) : list_examples();
    return done ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command examples_command = {
    .name = "examples",
    .usage = "[NAME]",
    .summary = "list the example programs, or print one",
    .details = "Lists the example programs. With a name, whose topic and extension may be left "
               "out, prints that one. With -o and no name, copies them all into a new folder.",
    .options = TAKES(OUT),
    .most_operands = 1,
    .run = examples_main,
    .writes_folder = takes_all,
};
