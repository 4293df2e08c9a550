#include "lang/reader/read.h"

#include "lang/linker.h"
#include "lang/members.h"
#include "lang/placement.h"
#include "lang/reader/reader.h"

const struct TSLanguage *tree_sitter_python(void);
const struct TSLanguage *tree_sitter_javascript(void);
extern const EmbeddedFile python_files[], javascript_files[];

static bool is_python(const Program *program) {
    return program->language == LANGUAGE_PYTHON;
}

static void begin(Program *program) {
    ARRAY_PUSH(program->functions, program->top_level);
    linker_open(program, is_python(program) ? python_files : javascript_files);
}

static void finish(Program *program, Diagnostics *diagnostics) {
    if (diagnostics->error_count == 0)
        linker_finish(program, diagnostics);
    if (diagnostics->error_count == 0) {
        members_resolve(&(Parser){.program = program, .diagnostics = diagnostics});
        placement_check(program, diagnostics);
    }
    linker_close(program);
}

void read_foreign(const Source *source, Program *program, Diagnostics *diagnostics) {
    Reader reader = {source, program, diagnostics, .function = program->top_level};
    Phrase *root =
        phrase_parse(is_python(program) ? tree_sitter_python() : tree_sitter_javascript(), source,
                     &reader.pool, program, diagnostics);
    if (root) {
        begin(program);
        (is_python(program) ? python_read : javascript_read)(&reader, root);
        finish(program, diagnostics);
    }
    if (program->entry && is_python(program))
        program->entry->name = "main";
    names_free(&reader.captured);
    ARRAY_FREE(reader.capture_slots);
    pool_free(&reader.pool);
}

void read_whole_library(Program *program, Diagnostics *diagnostics) {
    begin(program);
    linker_link_all(program, diagnostics);
    finish(program, diagnostics);
}
