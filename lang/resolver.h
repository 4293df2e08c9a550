/* What the two files that resolve names share. Private to lang/. */
#ifndef AWAITLAB_LANG_RESOLVER_H
#define AWAITLAB_LANG_RESOLVER_H

#include <string.h>

#include "lang/scopes.h"
#include "lang/syntax.h"

/* A `catch` whose variable is named like a type. It is an error unless something reads it. */
typedef struct {
    const Node *name;
    const Declaration *declaration;
    uint32_t earlier_reads;
} TypedCatch;

typedef struct {
    Scopes scopes;
    const Parser *parser;
    bool is_library;
    ARRAY(TypedCatch) typed_catches;
} Resolver;

static inline bool is_named(const Node *node, const char *text) {
    return node->kind == NODE_NAME && strcmp(node->name.text, text) == 0;
}

/* Whether a syntax error may have hidden the name's real declaration. */
static inline bool is_in_doubt(const Resolver *resolver, const Node *name) {
    return syntax_may_have_declared(resolver->parser, name->name.id);
}

/* resolve.c */
void resolve_node(Node *node, void *context);
void resolve_list(Resolver *resolver, NodeList list);
void resolve_target(Resolver *resolver, Node *target);

/* Returns the function that the name surely means, or NULL. */
const Function *resolve_name(Resolver *resolver, Node *name, bool is_called);

/* The declaration that a read of the name means here. NULL if it is built in or unknown. */
Declaration *resolver_find(const Scopes *scopes, const Node *name, bool is_called);

/* resolve_call.c */
void resolve_call(Resolver *resolver, Node *call);
void resolve_member_call(Resolver *resolver, Node *call);
void resolve_choices(Resolver *resolver, NodeList choices, bool may_have_any);

#endif
