/* `examples`: the corpus, which is built into the program. */
#include <string.h>

#include "base/embedded.h"
#include "base/names.h"
#include "base/suggest.h"
#include "render/json.h"
#include "render/table.h"
#include "results/command.h"
#include "results/output.h"

/* Each path is TOPIC/NAME.EXTENSION, and they are sorted. */
extern const EmbeddedFile corpus_files[];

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

static json_t *json_of_example(const EmbeddedFile *file) {
    Text summary = {0};
    add_summary(&summary, file->bytes);
    json_t *object = json_pack("{ss so}", "name", file->path, "summary", json_of_text(&summary));
    text_free(&summary);
    return object;
}

static void add_json_list(Text *out) {
    json_t *examples = json_array();
    for (const EmbeddedFile *file = corpus_files; file->name; file++)
        json_array_append_new(examples, json_of_example(file));
    output_add_json(out, json_pack("{so}", "examples", examples));
}

static void add_text_list(Text *out) {
    Table table = {.columns = 2};
    for (const EmbeddedFile *file = corpus_files; file->name; file++) {
        table_add(&table, file->path);
        add_summary(table_cell(&table), file->bytes);
    }
    table_write(&table, TABLE_TEXT, out);
    table_free(&table);
}

static bool list_examples(bool json) {
    Text out = {0};
    (json ? add_json_list : add_text_list)(&out);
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

static bool show_example(const char *word, bool json) {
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
    if (json) {
        json_t *object = json_of_example(found);
        json_object_set_new(object, "source", json_of_bytes(found->bytes, found->length));
        output_add_json(&out, object);
    } else {
        text_append(&out, found->bytes, found->length);
    }
    output_text(&out);
    return true;
}

static bool copies_all(const Arguments *arguments) {
    return option_has_out_path(arguments) && arguments->operands.count == 0 &&
           !option_given(arguments, OPTION_JSON);
}

static Status examples_main(const Arguments *arguments) {
    bool json = option_given(arguments, OPTION_JSON);
    bool done;
    if (copies_all(arguments))
        done = client()->copy_files(option_out_path(arguments), corpus_files);
    else if (arguments->operands.count == 0)
        done = list_examples(json);
    else
        done = show_example(arguments->operands.items[0], json);
    return done ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command examples_command = {
    .name = "examples",
    .usage = "[NAME]",
    .summary = "list the example programs, or print one",
    .details = "Lists the example programs. With a name, whose topic and extension may be left "
               "out, prints that one. With -o and no name, copies them all into a new folder.",
    .options = TAKES(JSON) | TAKES(OUT),
    .operands = OPERANDS_NAME,
    .most_operands = 1,
    .run = examples_main,
    .writes_folder = copies_all,
};
