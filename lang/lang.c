#include "lang/lang.h"

#include "base/memory.h"
#include "lang/build.h"
#include "lang/error_kinds.h"
#include "lang/layout.h"
#include "lang/members.h"
#include "lang/parser.h"
#include "lang/placement.h"
#include "lang/plain_text.h"
#include "lang/reader/read.h"
#include "lang/resolve.h"

static Program *new_program(const Source *source) {
    Program *program = memory_alloc(sizeof *program);
    program->language = source->language;
    program->top_level = pool_alloc(&program->pool, sizeof *program->top_level);
    program->top_level->at = (Position){.line = 1, .column = 1};
    program->top_level->last_line =
        source_position(source, source->length > 0 ? source->length - 1 : 0).line;
    error_kinds_add_built_in(program);
    return program;
}

static void parse(const Source *source, const char *entry, Program *program,
                  Diagnostics *diagnostics) {
    Parser parser = {.source = source, .program = program, .diagnostics = diagnostics};
    layout_open(&parser);
    bool is_whole = grammar_parse(&parser) == 0 && !parser.misshapen;
    layout_close(&parser);
    if (is_whole) {
        program->top_level->body = parser.statements;
        program->own_field_count = program->fields.count;
        build_callback_parameters(&parser);
        resolve_program(&parser, entry);
        members_resolve(&parser);
        placement_check(program, diagnostics);
    }
    ARRAY_FREE(parser.maybe_declared);
}

Program *lang_parse(const Source *source, const char *entry, Diagnostics *diagnostics) {
    if (!plain_text_check(source, diagnostics))
        return NULL;
    Program *program = new_program(source);
    if (!program_is_foreign(program))
        parse(source, entry, program, diagnostics);
    else if (entry)
        diagnostics_error(diagnostics, (Position){0},
                          "--entry is for awaitlab's own language; this file starts at its top");
    else
        read_foreign(source, program, diagnostics);
    if (diagnostics->error_count == 0)
        return program;
    program_free(program);
    return NULL;
}
