/* The libraries of the Python and JavaScript readers. */
#include "base/memory.h"
#include "lang/error_kinds.h"
#include "lang/reader/read.h"
#include "tests/unit/unit.h"

/* A program links only what it reaches, so nothing else would find a misspelt name in the rest. */
TEST_REPEATED(every_definition_links, 2) {
    Program *program = memory_alloc(sizeof *program);
    program->language = _i ? LANGUAGE_JAVASCRIPT : LANGUAGE_PYTHON;
    program->top_level = pool_alloc(&program->pool, sizeof(Function));
    error_kinds_add_built_in(program);
    Diagnostics diagnostics = {0};
    read_whole_library(program, &diagnostics);
    Text errors = {0};
    for (size_t i = 0; i < diagnostics.list.count; i++)
        if (diagnostics.list.items[i].severity == SEVERITY_ERROR)
            text_printf(&errors, "%s; ", diagnostics.list.items[i].message);
    ck_assert_msg(errors.length == 0, "%.3000s", errors.bytes);
    ck_assert_uint_gt(program->functions.count, 1);
    diagnostics_free(&diagnostics);
    program_free(program);
}
