/* `import`, `export` and `require`. A program is one file, so only Node's own modules can be had.
 */
#include "lang/javascript/script.h"

Node *read_module(Script *script, Phrase *source) {
    Reader *reader = script->reader;
    Node *literal = phrase_is(source, "string") ? read_string(script, source) : NULL;
    if (!literal || literal->kind != NODE_STRING)
        return refuse(reader, source, "a module whose name is computed");
    const char *name = literal->string.bytes;
    if (strncmp(name, "node:", strlen("node:")) == 0)
        name += strlen("node:");
    const char *function = strcmp(name, "timers/promises") == 0
                               ? "module__timersPromises"
                               : text_format(reader, "module__%s", name);
    if (strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") || !library_offers(reader, function))
        return refuse(reader, source, "the module %s", text_of(reader, source));
    return make_call(reader, source, make_named(reader, source, function), (NodeList){0});
}

static void bind_imports(Script *script, Phrase *phrase, Symbol *module, NodeList *out) {
    Reader *reader = script->reader;
    Node *value = make_read(reader, phrase, module);
    if (phrase_is(phrase, "import_specifier")) {
        Phrase *name = phrase_field(phrase, "name");
        Phrase *alias = phrase_field(phrase, "alias");
        mention_member(reader, text_of(reader, name));
        value = CALL(reader, phrase, "import_member", value,
                     make_string(reader, name, text_of(reader, name)));
        bind_pattern(script, alias ? alias : name, value, true, out);
    } else if (phrase_is(phrase, "identifier")) {
        bind_pattern(script, phrase, value, true, out);
    } else {
        FOR_EACH_PART(part, phrase)
            bind_imports(script, part, module, out);
    }
}

void read_import(Script *script, Phrase *statement, NodeList *out) {
    if (phrase_child(statement, "import_attribute"))
        refuse(script->reader, statement, "an import with attributes");
    Symbol *module =
        hold(script, statement, read_module(script, phrase_field(statement, "source")), out);
    Phrase *clause = phrase_child(statement, "import_clause");
    if (clause)
        bind_imports(script, clause, module, out);
}

/* Nothing imports what the program exports. */
void read_export(Script *script, Phrase *statement, NodeList *out) {
    Phrase *declaration = phrase_field(statement, "declaration");
    Phrase *value = phrase_field(statement, "value");
    Phrase *clause = phrase_child(statement, "export_clause");
    if (declaration) {
        read_statement(script, declaration, out);
    } else if (value) {
        add_effect(script, value, read_named(script, value, "default"), out);
    } else if (phrase_field(statement, "source") || !clause) {
        refuse(script->reader, statement, "an export from another module");
    } else {
        FOR_EACH_PART(specifier, clause)
            if (!local_named(script, phrase_field(specifier, "name")))
                reject(script->reader, specifier, "this export is not defined");
    }
}
