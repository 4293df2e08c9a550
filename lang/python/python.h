/*
 * The Python reader. A first pass (names.c) finds the namespace of every name. A second *lowers*
 * each phrase: it builds the nodes that do what the phrase does. A statement is lowered by adding
 * nodes to the list `out`. library/README.md says how Python's values are represented.
 */
#ifndef AWAITLAB_LANG_PYTHON_PYTHON_H
#define AWAITLAB_LANG_PYTHON_PYTHON_H

#include "lang/reader/reader.h"

/* The most items of a `with`, or clauses of a comprehension. Each is nested in the one before. */
enum { PYTHON_MAX_CLAUSES = 20 };

typedef struct Namespace Namespace;

/* One variable of the program. */
typedef struct Name {
    const char *text;
    Namespace *owner;
    uint32_t binding_count; /* the places that assign, define or delete it */
    Phrase *binder;         /* the first of those: an assignment, a definition, a `with` item... */
    const char *import;     /* the dotted name that it stands for, if only imports bind it */
    bool is_deleted;        /* by `del`, or at the end of an `except` clause */
    bool is_global, is_nonlocal; /* declared so: the variable itself is further out */
    const Phrase *declaration;   /* where it is declared so */
    bool is_parameter;
    bool is_assigned; /* on every path to the phrase that is being lowered */
    bool is_checked;  /* some read may find it unbound, so it starts as `pending` */
    uint32_t epoch; /* of a global: see `Python.epoch`; 0 if no top-level statement must bind it */
    Symbol *symbol;
    Symbol *capture;    /* holds its value while a pattern is being matched */
    Function *function; /* of a top-level function that nothing else binds */
    struct Name *next;  /* in its namespace */
} Name;

typedef enum {
    PARAMETER_POSITIONAL_ONLY,
    PARAMETER_ORDINARY,
    PARAMETER_REST,
    PARAMETER_KEYWORD_ONLY,
    PARAMETER_KEYWORDS
} ParameterKind;

typedef struct Parameter {
    ParameterKind kind;
    Phrase *name, *fallback; /* the second may be NULL */
} Parameter;

typedef struct Parameters {
    Parameter *items;
    uint32_t count;
} Parameters;

typedef enum {
    NAMESPACE_MODULE,
    NAMESPACE_FUNCTION,
    NAMESPACE_CLASS,
    NAMESPACE_COMPREHENSION
} NamespaceKind;

/* It is the `note` of the phrase that opens it. */
struct Namespace {
    NamespaceKind kind;
    Namespace *parent;
    Phrase *phrase;
    Name *first, *last;
    const char *qualified_name;
    Parameters parameters;
    bool is_async, is_generator;
    bool has_cleanup; /* a `try` or a `with` */
    Symbol *members;  /* of a class: the map that its body fills */
    Symbol *cls;      /* of a class: what `__class__` and `super()` read */
};

/* How a block that runs as a closure has ended. */
typedef enum { EXIT_NORMAL, EXIT_RETURN, EXIT_BREAK, EXIT_CONTINUE } Exit;

typedef struct Loop {
    Symbol *is_broken; /* NULL unless the loop has an `else` */
} Loop;

/* The state of one function of the tree while it is being built. */
typedef struct Body {
    struct Body *outer;
    Function *outer_function;
    size_t mark; /* of python_begin_branch */
    Temporaries temporaries;
    Loop *loop;              /* the innermost one in this function */
    Symbol *handled;         /* the exception of the innermost `except` clause */
    Symbol *generator;       /* the state of a generator function */
    uint32_t cleanups;       /* enclosing blocks that have a `finally`, or are a `with` */
    uint32_t catch_alls;     /* enclosing blocks that would see a GeneratorExit */
    uint32_t comprehensions; /* enclosing ones */
    bool is_in_star_clause;
    Loop *loop_around_star_clause;

    /* Of a block that runs as a closure: variables of the function around it. */
    Symbol *exit, *exit_value;
    unsigned exits_used; /* a bit for each Exit */
} Body;

typedef struct Python {
    Reader *reader;
    Namespace *module, *space;
    Body *body;
    bool is_trio;
    bool runs_own_loop;     /* it calls run_until_complete or run_forever */
    bool reads_context;     /* the program mentions `__context__`, so exceptions must record it */
    bool has_guarded_yield; /* a generator may be left with clean-up to do */
    bool may_stop;          /* it names `next` or `StopIteration` */
    bool may_exit;          /* the program names `sys.exit` or one of its kin */

    /* Goes up at each top-level statement that may call a function. A function can rely on the
     * globals that are bound by the end of the epoch in which it is defined. */
    uint32_t epoch;

    Names spellings;
    Names reads;            /* the names that the first pass has seen read so far, by namespace */
    Names keys;             /* a namespace's address and the id of a spelling... */
    ARRAY(Name *) names;    /* ...and by the id of that key, the variable */
    ARRAY(Name *) assigned; /* those with `is_assigned`, oldest first */
    const Phrase *checked_print; /* async.c has added its check, and lowers it as any call */
} Python;

#define LIBRARY(py, at, name, ...) CALL((py)->reader, at, name, __VA_ARGS__)

/* repair.c */

/* Corrects the phrases where the grammar departs from Python, and rejects wrong indentation. */
void python_repair(Python *py, Phrase *module);

/* names.c */

/* The variable of that name in that very namespace, or NULL. */
Name *python_find_name(Python *py, const Namespace *space, const char *text);

bool python_is_comprehension(const Phrase *phrase);

/* What an `as` clause assigns, and in `value` what is before it. NULL if there is no `as`. */
Phrase *python_alias(Phrase *phrase, Phrase **value);

void python_find_names(Python *py, Phrase *module);

/* The variable that an identifier means here. NULL for a built-in, or an unknown name. */
Name *python_lookup(Python *py, const Phrase *identifier);

/* An identifier's text, with the class's name before it if it is private, as `__x` is. */
const char *python_identifier(Python *py, const Phrase *identifier);

/* variable.c */

Node *python_read_name(Python *py, const Phrase *identifier);
void python_write_name(Python *py, const Phrase *identifier, Node *value, NodeList *out);
void python_delete_name(Python *py, const Phrase *identifier, NodeList *out);
bool python_is_surely_bound(const Python *py, const Name *name);
void python_note_assigned(Python *py, Name *name);

/* Around code that may not run to its end: the second forgets what was assigned since the first. */
size_t python_begin_branch(Python *py);
void python_end_branch(Python *py, size_t mark);

/* Around the code of a namespace. The second puts `code` in `out`, after what it needs first. */
void python_enter_namespace(Python *py, Namespace *space);
void python_leave_namespace(Python *py, NodeList code, NodeList *out);

/* Between these two, nodes belong to `function`. The second gives it as a value. */
void python_enter_body(Python *py, Body *body, Function *function);
Node *python_leave_body(Python *py, const Phrase *at, NodeList code);

/* A temporary that is free again after the current statement. It starts with any value. */
Symbol *python_temporary(Python *py, const Phrase *at);

/* A temporary, and in `out` the assignment of the value to it. */
Symbol *python_save(Python *py, const Phrase *at, Node *value, NodeList *out);

/* import.c */

/* Whether the word is in a list that has a space before and after each word. */
bool python_is_among(const char *word, const char *list);

/* The identifier that one `name` of an import statement binds, and in `dotted` its meaning. */
Phrase *python_imported(Python *py, Phrase *name, const char **dotted);

void python_import(Python *py, Phrase *statement);

/* What an expression surely names: "asyncio.sleep", "builtins.len". Otherwise NULL. */
const char *python_dotted_name(Python *py, const Phrase *expression);

/* Whether Python has a built-in of that name, even if the library does not. */
bool python_is_builtin(const char *name);

/* The library's name for a dotted one: "asyncio__sleep". */
const char *python_library_name(Python *py, const char *dotted);

/* The value of a dotted name. It is refused if the library lacks it. */
Node *python_dotted_value(Python *py, const Phrase *at, const char *dotted);

/* expression.c */

Node *python_expression(Python *py, Phrase *expression);

/* A value whose truth in the machine is the expression's truth in Python. */
Node *python_condition(Python *py, Phrase *expression);

/* The phrase inside any parentheses. */
Phrase *python_unwrap(Phrase *expression);

/* A list of the parts of a phrase, with each `*x` spread out. */
Node *python_items(Python *py, Phrase *phrase);

/* What `a[…]` has in its brackets. */
Node *python_subscript(Python *py, Phrase *subscript);

/* Whether `await` and its kin are allowed here. If not, it rejects the phrase. */
bool python_may_await(Python *py, const Phrase *at);

/* Awaits any Python value. */
Node *python_await(Python *py, const Phrase *at, Node *value);

Node *python_pending(Python *py, const Phrase *at);
Node *python_is_pending(Python *py, const Phrase *at, Node *value);

/* Whether the value is of one of the machine's kinds, as in "int float". */
Node *python_is(Python *py, const Phrase *at, Node *value, const char *kinds);

/* An attribute's name as a string. The library then links its members of that name. */
Node *python_attribute_name(Python *py, const Phrase *identifier);

/* The namespace of the function or class body, or the module, outside any comprehensions. */
Namespace *python_block_namespace(const Python *py);

/* operator.c */

Node *python_binary(Python *py, Phrase *operation);
Node *python_unary(Python *py, Phrase *operation);
Node *python_comparison(Python *py, Phrase *comparison);

/* `token` is an operator such as `+`, `+=` or `<`. */
Node *python_operate(Python *py, const Phrase *token, Node *left, Node *right);

/* literal.c */

Node *python_number(Python *py, const Phrase *number, bool is_negated);
Node *python_string(Python *py, Phrase *string);

/* Whether it is None, a boolean, a number, or a string without replacement fields. */
bool python_is_literal(const Phrase *expression);

/* call.c */

/* If it is a call of a function, and no hook takes it, then the node is a NODE_CALL: an op. */
Node *python_call(Python *py, Phrase *call);

/* One positional argument of the call. */
Node *python_argument(Python *py, Phrase *call, Phrase *argument);

/* Calls any Python value with positional arguments. The node is an op. */
Node *python_call_value(Python *py, const Phrase *at, Node *callee, NodeList arguments);

/* The `def` that the expression surely names, or NULL. */
Phrase *python_known_function(Python *py, Phrase *expression);

/* The namespace of the known function that the expression calls, or NULL. */
const Namespace *python_known_callee(Python *py, Phrase *expression);

/* Whether it is a call of a known `async def` that is no generator. */
bool python_is_coroutine_call(Python *py, Phrase *expression);

/* function.c */

/* Of a `def` or a lambda. It rejects those that are out of order. */
Parameters python_parameters(Python *py, const Phrase *definition);

/* The function of the tree for a top-level `def` that is its name's only binding, or NULL. */
Function *python_top_level_function(Python *py, Name *name);

Node *python_function(Python *py, Phrase *definition);
Node *python_yield(Python *py, Phrase *yield);

/* Makes the function that is being built a generator. Call it after the other parameters. */
void python_declare_generator(Python *py, const Phrase *at);

/* Yields the value, and gives what is sent back. */
Node *python_yield_value(Python *py, const Phrase *at, Node *value);

/* A `def` or a `class`, with or without decorators. */
void python_definition(Python *py, Phrase *statement, NodeList *out);

/* class.c */

Node *python_class(Python *py, Phrase *definition);

/* `__class__`, or NULL outside a method. */
Node *python_enclosing_class(Python *py, const Phrase *at);

/* The docstring of a `def` or a `class`, or none. */
Node *python_docstring(Python *py, const Phrase *definition);

/* comprehension.c */

Node *python_comprehension(Python *py, Phrase *phrase);

/* assignment.c */

void python_assign(Python *py, Phrase *target, Node *value, NodeList *out);
void python_assignment(Python *py, Phrase *assignment, NodeList *out);
void python_augmented_assignment(Python *py, Phrase *assignment, NodeList *out);
void python_delete(Python *py, Phrase *target, NodeList *out);

/* statement.c */

void python_statement(Python *py, Phrase *statement, NodeList *out);
void python_block(Python *py, Phrase *block, NodeList *out);

/* A block that may not run, or not to its end. */
NodeList python_branch(Python *py, Phrase *block);

/* Adds a statement that evaluates the value and discards it. */
void python_discard(Python *py, const Phrase *at, Node *value, NodeList *out);

/* Adds a `return`, `break` or `continue`. `value` is NULL except for a `return`. */
void python_jump(Python *py, const Phrase *at, Exit exit, Node *value, NodeList *out);

/* loop.c */

/* A loop over an iterable, whose body the caller lowers between `begin` and `end`. */
typedef struct Iteration {
    const Phrase *at;
    bool is_async;
    Node *sequence;    /* if the machine can loop over it itself */
    Symbol *step;      /* otherwise: the function that gives each item */
    Symbol *generator; /* one that ends with the loop, or NULL */
    Symbol *item;
    NodeList body;
} Iteration;

/* A function that gives each item of the iterable, and then `pending`. */
Node *python_steps(Python *py, Phrase *iterable, bool is_async);

/* The first evaluates the iterable. The second starts the body by assigning the target. */
Iteration python_begin_iteration(Python *py, Phrase *iterable, bool is_async, NodeList *out);
void python_assign_item(Python *py, Iteration *iteration, Phrase *target);
void python_end_iteration(Python *py, Iteration *iteration, NodeList *out);

void python_for(Python *py, Phrase *statement, NodeList *out);
void python_while(Python *py, Phrase *statement, NodeList *out);

/* exception.c */

void python_try(Python *py, Phrase *statement, NodeList *out);
void python_raise(Python *py, Phrase *statement, NodeList *out);
void python_assert(Python *py, Phrase *statement, NodeList *out);

/* The machine's own `try`. `error` gets what was thrown, as it is; it may be NULL. */
Node *python_try_catch(Python *py, const Phrase *at, NodeList body, Symbol *error,
                       NodeList handler);

/* In the first statement of a handler: where its error was thrown, for `_rethrow`. */
Node *python_thrown_at(Python *py, const Phrase *at);

/* A `try` whose handler calls the library's `function` with the error and that place. */
Node *python_try_or_call(Python *py, const Phrase *at, NodeList body, const char *function);

Node *python_try_finally(Python *py, const Phrase *at, NodeList body, NodeList finally);

/* with.c */

typedef struct WithItem {
    Phrase *statement, *item;
    Phrase *manager;
    Phrase *target; /* after `as`, or NULL */
    bool is_async;
} WithItem;

void python_with(Python *py, Phrase *statement, NodeList *out);

/* What runs inside the item: the items after it, and the block. It does not assign the target. */
void python_with_inside(Python *py, const WithItem *item, NodeList *out);

/* The whole item, by the manager's `__enter__` and `__exit__` or their async forms. */
void python_with_manager(Python *py, const WithItem *item, Node *manager, NodeList *out);

/* As python_with_inside, but as an async closure without parameters, which this gives. `before`
 * gets statements that must run before the closure does. `after` gets those that must run after it,
 * to carry out a `return`, `break` or `continue` that left it. */
Node *python_with_inside_closure(Python *py, const WithItem *item, NodeList *before,
                                 NodeList *after);

/* match.c */

/* The identifier that this very pattern binds, or NULL. */
Phrase *python_pattern_capture(Phrase *pattern);

void python_match(Python *py, Phrase *statement, NodeList *out);

/* async.c: asyncio and Trio. Each hook is asked before the general lowering, and declines with NULL
 * or false before it has lowered anything. */

/* These add what must run before the module's code, and after it. */
void python_async_start(Python *py, Phrase *module, NodeList *out);
void python_async_finish(Python *py, Phrase *module, NodeList *out);

/* Gives the node to pass for an argument of `call` that is itself a call, and has been lowered. */
Node *python_async_argument(Python *py, Phrase *call, Node *argument);

/* Any call. `dotted` is python_dotted_name of its function, and may be NULL. */
Node *python_async_call(Python *py, Phrase *call, const char *dotted);

/* `operand` is without parentheses. */
Node *python_async_await(Python *py, Phrase *await, Phrase *operand);

bool python_async_with(Python *py, const WithItem *item, NodeList *out);

#endif
