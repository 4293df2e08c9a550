#include "lang/entry.h"

#include <string.h>

#include "base/suggest.h"

static void report_no_entry(const Scopes *scopes, const char *name, bool was_given) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 1; i < scopes->program->functions.count; i++)
        if (!scopes->program->functions.items[i]->parent &&
            !scopes->program->functions.items[i]->is_library)
            suggest_offer(&suggestion, scopes->program->functions.items[i]->name);
    if (suggestion.best)
        diagnostics_error(scopes->diagnostics, (Position){0},
                          "there is no top-level function `%s` to start at; did you mean `%s`?",
                          name, suggestion.best);
    else if (was_given)
        diagnostics_error(scopes->diagnostics, (Position){0},
                          "there is no top-level function `%s` to start at", name);
    else
        diagnostics_error(scopes->diagnostics, (Position){0},
                          "the program has no entry; write `async fn main():`, end it with "
                          "`block_on(f())`, or name a function with --entry");
}

void entry_choose(const Scopes *scopes, const Parser *parser, const char *given) {
    Program *program = scopes->program;
    if (!given && program->block_on)
        return;
    program->block_on = NULL;
    const char *name = given ? given : "main";
    uint32_t id = names_find(&program->names, name, strlen(name));
    const Declaration *declaration = id < scopes->name_count ? scopes->global[id] : NULL;
    if (!declaration || declaration->binding.kind != BINDING_FUNCTION) {
        if (!parser->skipped_statements)
            report_no_entry(scopes, name, given != NULL);
        return;
    }
    program->entry = declaration->function;
    if (program->entry->parameters.count > 0)
        diagnostics_error(scopes->diagnostics, program->entry->parameters.items[0]->at,
                          "`%s` is the entry, so it cannot have parameters", name);
}
