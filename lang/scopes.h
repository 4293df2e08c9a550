/* Which declaration each name has, as a walk enters and leaves functions. Private to lang/. */
#ifndef AWAITLAB_LANG_SCOPES_H
#define AWAITLAB_LANG_SCOPES_H

#include "lang/diagnostics.h"
#include "lang/tree.h"

typedef struct Declaration {
    uint32_t name;
    Binding binding;
    Function *owner; /* NULL for a global or a top-level function */

    uint32_t assignments;
    uint32_t reads;       /* that resolution has passed */
    Function *function;   /* what a `fn` statement assigns to it, if one does */
    bool is_assigned;     /* resolution has passed an assignment to it */
    uint32_t open_loops;  /* the loops around the walk that have it as their variable */
    uint32_t open_blocks; /* the same for loops, handlers and `scope` blocks together */

    struct Declaration *shadowed; /* what the name meant before */
    struct Declaration *sibling;  /* the owner's next declaration */
} Declaration;

typedef struct Scopes {
    Program *program;
    Diagnostics *diagnostics;
    uint32_t name_count;        /* when it began; the library may add more */
    Declaration **local;        /* by name: the innermost one that a function owns */
    Declaration **global;       /* by name */
    ARRAY(Declaration *) owned; /* by function: the first of its declarations */
    Function *current;
    bool in_top_level_function; /* so the top-level code's own variables are out of sight */
    Pool pool;
} Scopes;

void scopes_init(Scopes *scopes, Program *program, Diagnostics *diagnostics);
/* Takes in the names that the program has gained since. No function may be open. */
void scopes_make_room(Scopes *scopes);
void scopes_free(Scopes *scopes);

/* Entering a function brings into sight what it has declared so far. */
void scopes_enter(Scopes *scopes, Function *function);
void scopes_leave(Scopes *scopes, Function *outer);

/* Declares a name in `owner`, which is being walked, or globally if that is NULL. */
Declaration *scopes_declare(Scopes *scopes, Function *owner, uint32_t name, Binding binding);

/* What a name means in the current function, or NULL. */
Declaration *scopes_find(const Scopes *scopes, uint32_t name);

/* declare.c: numbers the program's functions, variables and globals, and declares them all. */
void scopes_declare_program(Scopes *scopes);

/* The same for a file of the library, which has only NODE_DECLAREs. */
void scopes_declare_functions(Scopes *scopes, NodeList declarations);

/* The same for the names inside a definition that linker.c has added. */
void scopes_declare_definition(Scopes *scopes, const Node *statement);

#endif
