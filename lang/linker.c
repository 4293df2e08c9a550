#include "lang/linker.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "lang/library.h"
#include "lang/resolve.h"
#include "lang/scopes.h"

extern const EmbeddedFile reader_files[];

typedef struct {
    const EmbeddedFile *file;
    const char *text;
    uint32_t length, line;
    bool is_global;
    enum { UNSET, BEING_SET, SET } progress; /* of a global */
    Node *statement; /* once it is linked: a NODE_DECLARE, or a NODE_ASSIGN */
    Binding binding;
} Definition;

typedef struct Library {
    Names names;
    ARRAY(Definition) definitions; /* by name, and in the order of the text */
    ARRAY(uint32_t) linked;
    ARRAY(Node *) tables; /* calls of `_members` */
    Names mentioned;
    uint32_t repeated; /* 1 more than a name that is defined twice, or 0 */
} Library;

/* Finding the definitions. */

static const char *skip(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : text;
}

static void add_definition(Library *library, const EmbeddedFile *file, const char *text,
                           uint32_t line) {
    const char *name = skip(skip(text, "async "), "fn ");
    size_t length = 0;
    while (name[length] != '(' && name[length] > ' ')
        length++;
    uint32_t id = names_intern(&library->names, name, length);
    Definition definition = {file, text, .line = line, .is_global = name == text};
    if (id == library->definitions.count)
        ARRAY_PUSH(library->definitions, definition);
    else
        library->repeated = id + 1;
}

/* A definition ends where the next begins. */
static void index_file(Library *library, const EmbeddedFile *file) {
    size_t first = library->definitions.count;
    const char *end = file->bytes + file->length;
    uint32_t line = 1;
    for (const char *text = file->bytes; text; line++) {
        if (isalpha((unsigned char)*text) || *text == '_')
            add_definition(library, file, text, line);
        text = memchr(text, '\n', (size_t)(end - text));
        text = text ? text + 1 : NULL;
    }
    for (size_t i = library->definitions.count; i-- > first;
         end = library->definitions.items[i].text)
        library->definitions.items[i].length = (uint32_t)(end - library->definitions.items[i].text);
}

void linker_open(Program *program, const EmbeddedFile *files) {
    program->library = memory_alloc(sizeof(Library));
    for (const EmbeddedFile *file = reader_files; file->name; file++)
        index_file(program->library, file);
    for (const EmbeddedFile *file = files; file->name; file++)
        index_file(program->library, file);
}

void linker_close(Program *program) {
    Library *library = program->library;
    names_free(&library->names);
    names_free(&library->mentioned);
    ARRAY_FREE(library->definitions);
    ARRAY_FREE(library->linked);
    ARRAY_FREE(library->tables);
    free(library);
    program->library = NULL;
}

static Definition *find(const Program *program, const char *name) {
    const Library *library = program->library;
    uint32_t id = library ? names_find(&library->names, name, strlen(name)) : NAMES_ABSENT;
    return id == NAMES_ABSENT ? NULL : &library->definitions.items[id];
}

bool linker_has(const Program *program, const char *name) {
    return find(program, name) != NULL;
}

bool linker_has_global(const Program *program, const char *name) {
    const Definition *definition = find(program, name);
    return definition && definition->is_global;
}

/* Linking. */

/* An error in a library is a fault of awaitlab's own, so it says where that is. */
static void pass_on_errors(const Definition *definition, Diagnostics *own,
                           Diagnostics *diagnostics) {
    for (size_t i = 0; i < own->list.count; i++) {
        const Diagnostic *each = &own->list.items[i];
        if (each->severity == SEVERITY_ERROR)
            diagnostics_error(diagnostics, (Position){0}, "in %s:%u: %s", definition->file->path,
                              definition->line + each->at.line - (each->at.line > 0),
                              each->message);
    }
    diagnostics_free(own);
}

static bool parse_definition(Program *program, Diagnostics *diagnostics, Definition *definition) {
    Diagnostics own = {0};
    NodeList statements = library_parse(program, &own, definition->text, definition->length);
    NodeKind wanted = definition->is_global ? NODE_ASSIGN : NODE_DECLARE;
    if (own.error_count == 0 && (statements.count != 1 || statements.items[0]->kind != wanted))
        diagnostics_error(&own, (Position){0}, "this is not one definition");
    if (own.error_count == 0)
        definition->statement = statements.items[0];
    pass_on_errors(definition, &own, diagnostics);
    return definition->statement != NULL;
}

/* The names inside it wait for linker_finish, so that no chain of uses is a chain of C calls. */
static bool link(Program *program, Diagnostics *diagnostics, Definition *definition) {
    Library *library = program->library;
    if (definition->statement)
        return true;
    if (!parse_definition(program, diagnostics, definition))
        return false;
    ARRAY_PUSH(library->linked, (uint32_t)(definition - library->definitions.items));
    Node *name = definition->statement->assign.target;
    if (definition->is_global) {
        definition->binding = (Binding){BINDING_GLOBAL, (uint32_t)program->globals.count};
        ARRAY_PUSH(program->globals, (Variable){.name = ""});
    } else {
        Function *function = definition->statement->assign.value->function;
        function->index = (uint32_t)program->functions.count;
        function->ops = library_find_operations(function->parameters);
        definition->binding = (Binding){BINDING_FUNCTION, function->index};
        ARRAY_PUSH(program->functions, function);
    }
    name->name.binding = definition->binding;
    return true;
}

bool linker_link(Program *program, Diagnostics *diagnostics, const char *name, Binding *binding) {
    Definition *definition = find(program, name);
    if (definition) {
        bool is_linked = link(program, diagnostics, definition);
        *binding = definition->binding;
        return is_linked;
    }
    const Function *function = library_link(program, diagnostics, name);
    *binding = (Binding){BINDING_FUNCTION, function ? function->index : 0};
    return function != NULL;
}

void linker_link_all(Program *program, Diagnostics *diagnostics) {
    const Library *library = program->library;
    if (library->repeated)
        diagnostics_error(diagnostics, (Position){0}, "`%s` is defined twice",
                          names_text(&library->names, library->repeated - 1));
    for (size_t i = 0; i < library->definitions.count; i++)
        link(program, diagnostics, &library->definitions.items[i]);
}

/* Tables of members. */

void linker_mention(Program *program, const char *member) {
    names_intern(&program->library->mentioned, member, strlen(member));
}

void linker_want_members(Program *program, Node *call) {
    ARRAY_PUSH(program->library->tables, call);
}

/* The member that a definition is of that owner, if the program may ask for it; or NULL. */
static const char *wanted_member(const Library *library, uint32_t id, const Node *owner) {
    const char *name = names_text(&library->names, id);
    size_t length = owner->string.length;
    if (name[0] != owner->string.bytes[0] || strncmp(name, owner->string.bytes, length) != 0 ||
        strncmp(name + length, "__", 2) != 0)
        return NULL;
    const char *member = name + length + 2;
    bool is_mentioned = names_find(&library->mentioned, member, strlen(member)) != NAMES_ABSENT;
    return is_mentioned || member[0] == '_' ? member : NULL;
}

static void fill_table(Program *program, Diagnostics *diagnostics, Node *call) {
    Library *library = program->library;
    Node **argument = &call->call.arguments.items[0];
    NodeList pairs = {0};
    for (uint32_t id = 0; id < library->definitions.count; id++) {
        const char *member = wanted_member(library, id, *argument);
        Definition *definition = &library->definitions.items[id];
        if (!member || !link(program, diagnostics, definition))
            continue;
        Node key = {NODE_STRING, .string.length = strlen(member)};
        key.string.bytes = pool_copy_string(&program->pool, member, key.string.length);
        pairs = program_append(program, pairs, program_add_node(program, key));
        pairs = program_append(program, pairs, definition->statement->assign.target);
    }
    *argument = program_add_node(program, (Node){NODE_MAP, .list = pairs});
}

/* The order of the globals. */

/* A walk over the globals that some code names. */
typedef struct Uses {
    Program *program;
    void (*visit)(struct Uses *uses, Definition *global);
    bool follows_calls; /* into the functions that it calls, but no further */
    bool is_blocked;
} Uses;

static void set_global(Uses *uses, Definition *global);
static void set_global_if_free(Uses *uses, Definition *global);

static void walk_uses(Node *node, void *context) {
    Uses *uses = context;
    if (node->kind == NODE_NAME && node->name.binding.kind == BINDING_GLOBAL)
        uses->visit(uses, find(uses->program, node->name.text));
    node_visit_children(node, walk_uses, uses);
    const Node *callee = node->kind == NODE_CALL ? node->call.callee : NULL;
    if (!uses->follows_calls || !callee || callee->kind != NODE_NAME ||
        callee->name.binding.kind != BINDING_FUNCTION)
        return;
    NodeList body = uses->program->functions.items[callee->name.binding.index]->body;
    for (uint32_t i = 0; i < body.count; i++)
        walk_uses(body.items[i], &(Uses){.program = uses->program, .visit = set_global_if_free});
}

static void note_if_blocked(Uses *uses, Definition *global) {
    uses->is_blocked |= global->progress == BEING_SET;
    if (global->progress != UNSET || uses->is_blocked)
        return;
    global->progress = BEING_SET;
    walk_uses(global->statement->assign.value, uses);
    global->progress = UNSET;
}

/* A function may name a global only for a rare case, so one that needs its caller's has to wait. */
static void set_global_if_free(Uses *uses, Definition *global) {
    Uses probe = {.program = uses->program, .visit = note_if_blocked};
    note_if_blocked(&probe, global);
    if (!probe.is_blocked)
        set_global(uses, global);
}

static void set_global(Uses *uses, Definition *global) {
    Program *program = uses->program;
    if (global->progress != UNSET)
        return;
    global->progress = BEING_SET;
    walk_uses(global->statement->assign.value, &(Uses){program, set_global, .follows_calls = true});
    global->progress = SET;
    program->top_level->body = program_append(program, program->top_level->body, global->statement);
}

void linker_finish(Program *program, Diagnostics *diagnostics) {
    Library *library = program->library;
    Diagnostics own = {0};
    Scopes scopes;
    scopes_init(&scopes, program, &own);
    for (size_t resolved = 0, filled = 0; resolved < library->linked.count; resolved++) {
        const Definition *definition = &library->definitions.items[library->linked.items[resolved]];
        resolve_definition(&scopes, definition->statement);
        pass_on_errors(definition, &own, diagnostics);
        while (filled < library->tables.count)
            fill_table(program, diagnostics, library->tables.items[filled++]);
    }
    scopes_free(&scopes);
    for (size_t i = 0; i < library->definitions.count && diagnostics->error_count == 0; i++)
        if (library->definitions.items[i].is_global && library->definitions.items[i].statement)
            set_global(&(Uses){.program = program}, &library->definitions.items[i]);
}
