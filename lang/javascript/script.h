/*
 * The reader of JavaScript. survey.c makes one pass over the file for what must be known ahead; the
 * other files then lower it in one more. library/value.aw says how values are held.
 *
 * A function named read_* gives the node of an expression, or adds statements to `out`.
 */
#ifndef AWAITLAB_LANG_JAVASCRIPT_SCRIPT_H
#define AWAITLAB_LANG_JAVASCRIPT_SCRIPT_H

#include "base/memory.h"
#include "lang/reader/reader.h"

typedef struct Block Block;
typedef struct Body Body;
typedef struct Target Target;

typedef enum {
    DECLARED_VAR,
    DECLARED_PARAMETER,
    DECLARED_FUNCTION,
    DECLARED_OWN_NAME, /* of a function expression, inside it */
    DECLARED_LET,      /* from here on, it cannot be used before its declaration has run */
    DECLARED_CONST,
} Declared;

typedef struct Local {
    const char *name;
    uint32_t id; /* in the script's `names` */
    Declared declared;
    Symbol *symbol;
    uint32_t global; /* its index, if its block is the script's own */
    Block *block;
    struct Local *next;   /* in its block */
    struct Local *hidden; /* the one of that name further out */
    const char *ready_at; /* the place in the text where its declaration ends */
    bool is_checked;      /* some use may come too early, so it starts as `pending` */
    bool is_captured;
    const Phrase *function; /* the only value that it ever has, or NULL */
    Function *constant;     /* that function, if it needs no closure */
} Local;

struct Block {
    Block *outer;
    Body *body;
    Local *locals;
    bool is_switch; /* so a declaration may be jumped over */
};

/* The class whose member is being read. */
typedef struct {
    Symbol *class;
    bool is_static, is_constructor, is_derived;
} Home;

/* A function that is being read. */
struct Body {
    Body *outer;
    Block *variables;        /* the block that `var` declares in */
    const Block *hoisted_to; /* for a function declaration, the block at whose start it is made */
    Home home;               /* an arrow function has that of the code around it */
    bool is_arrow, is_async;
    Symbol *generator; /* its state, if it is one */
    Target *targets;   /* of `break` and `continue`, innermost first */
    Symbol *jump;      /* see loop.c */
    unsigned try_depth;
    Temporaries temporaries;
};

typedef struct {
    Reader *reader;
    Body *body;
    Block *block;
    Names names;
    ARRAY(Local *) innermost; /* by name */
    bool is_module, is_strict;

    /* From the survey. */
    Names changed;      /* variables and properties that are assigned anywhere */
    Names escaped;      /* variables whose value is used other than to reach a property */
    bool has_iterators; /* of its own, which a loop may have to close */
    bool has_top_await;
} Script;

/* How a function's closure takes its arguments: see library/function.aw. */
typedef struct {
    bool takes_this, takes_all;
    uint32_t count;
} Shape;

/* survey.c */

typedef struct {
    bool uses_this, uses_arguments;
} Usage;

void survey_script(Script *script, Phrase *root);
Usage usage_of(const Phrase *function);
bool is_function_phrase(const Phrase *phrase);
bool is_function_declaration(const Phrase *phrase);
bool is_among(const Names *names, const Phrase *name);

/* Without its parentheses. */
Phrase *bare(Phrase *expression);

/* grammar.c */

/* Repairs or rejects a phrase that the language would not parse so. Its children come later. */
void check_grammar(Script *script, Phrase *phrase);

/* block.c: scopes and variables. */

void open_block(Script *script, Block *block);

/* Gives the statements, after those that set up the block's variables. */
NodeList close_block(Script *script, const Phrase *at, NodeList statements);

Local *declare_local(Script *script, const Phrase *at, const char *name, Declared declared);

/* As declare_local, for a variable that the tree has already. */
Local *adopt_local(Script *script, const Phrase *at, const char *name, Declared declared,
                   Symbol *symbol);
void declare_pattern(Script *script, Phrase *pattern, Declared declared, const Phrase *declaration);
Local *find_local(const Script *script, const char *name);
Local *local_named(const Script *script, const Phrase *identifier);

/* Whether the use may come before the declaration has run. It notes that, and any capture. */
bool may_be_early(const Script *script, Local *local, const Phrase *use);

Node *read_variable(Script *script, const Phrase *identifier);
Node *assign_variable(Script *script, const Phrase *identifier, Node *value);

/* It is free again at the end of the statement. */
Symbol *temporary(Script *script, const Phrase *at);

/* Adds a statement that puts the value in a temporary. */
Symbol *hold(Script *script, const Phrase *at, Node *value, NodeList *out);

/* hoist.c */

/* Declares every `var` in the statements of a function or script. */
void hoist_variables(Script *script, Phrase *statements);

/* Declares what belongs to the block in hand; and then makes its functions. */
void hoist_declarations(Script *script, Phrase *statements);
void hoist_functions(Script *script, Phrase *statements, NodeList *out);

/* statement.c */

void read_statement(Script *script, Phrase *statement, NodeList *out);

/* The parts of a block or a function's body, whose Block is open. */
void read_statements(Script *script, Phrase *statements, NodeList *out);

/* The body of an `if` or a loop. */
NodeList read_substatement(Script *script, Phrase *statement);
void read_declaration(Script *script, Phrase *declaration, NodeList *out);
bool has_strict_directive(const Phrase *statements);

/* loop.c */

typedef void StatementReader(Script *script, Phrase *statement, NodeList *out);
StatementReader read_while, read_do, read_for, read_for_in, read_switch, read_labelled, read_jump;

/* Runs the statements, and closes the cursor however they end. */
void add_closing(Script *script, const Phrase *at, Symbol *cursor, NodeList body, NodeList *out);

/* idle.c */

/* Adds what comes before a `for` loop that does nothing but count. */
void skip_idle_turns(Script *script, Phrase *loop, NodeList *out);

/* The same for a `while` loop, which may also just watch the clock; that adds to its `body`. */
void skip_idle_while(Script *script, Phrase *loop, NodeList *body, NodeList *out);

/* expression.c */

typedef Node *ExpressionReader(Script *script, Phrase *expression);
ExpressionReader read_expression, read_this;

/* An anonymous function or class takes the name. */
Node *read_named(Script *script, Phrase *expression, const char *name);

/* For its effects alone. */
void read_effect(Script *script, Phrase *expression, NodeList *out);
void add_effect(Script *script, const Phrase *at, Node *node, NodeList *out);
Node *make_await(Script *script, const Phrase *at, Node *value);

/* The expression as V8 names it in an error: a string, or none where that is not known. */
Node *describe(Script *script, const Phrase *expression);

/* literal.c */

ExpressionReader read_number, read_string, read_template, read_object;

/* The items of an array or the arguments of a call, as one list. */
ExpressionReader read_items;
Node *read_tagged_items(Script *script, Phrase *template);

/* The key of a property. It is a NODE_STRING unless it is computed or private. */
Node *read_key(Script *script, Phrase *name);

/* operator.c */

ExpressionReader read_binary, read_unary;

/* As a boolean. */
ExpressionReader read_condition;

/* Whether it is `Math.random()`. */
bool is_random_call(const Script *script, const Phrase *expression);

/* For the operators that evaluate both sides. */
Node *make_operation(Script *script, const Phrase *at, const char *spelling, Node *left,
                     Node *right);

/* Whether `&&`, `||` or `??` goes on to its right side. */
Node *make_goes_on(Script *script, const Phrase *at, const char *spelling, Node *left);

/* assignment.c */

ExpressionReader read_assignment, read_compound_assignment, read_update;

/* The same three where the result is not used. */
StatementReader read_assignment_effect, read_update_effect;

/* A declaration initialises its variables, and anything else assigns them. */
void bind_pattern(Script *script, Phrase *pattern, Node *value, bool initializes, NodeList *out);

/* call.c */

/* A call, a member or a subscript. */
ExpressionReader read_chain;
ExpressionReader read_new;

/* Whether the expression is surely a call of one of the program's async functions. */
bool is_async_call(const Script *script, Phrase *expression);
bool is_link(const Phrase *phrase);
bool is_optional_chain(const Phrase *expression);

/* Whether it is that member of a built-in object, which the program cannot have replaced. */
bool is_builtin_member(const Script *script, const Phrase *expression, const char *object,
                       const char *member);

/* function.c */

Shape shape_of(const Phrase *function);

/* A function, method, field initialiser or static block as a value. `home` may be NULL. */
Node *read_function(Script *script, Phrase *function, const char *name, const Home *home);
Node *read_declared_function(Script *script, Phrase *declaration, Local *local);

/* A method whose key is in `key`, which names it. */
Node *read_method(Script *script, Phrase *method, Symbol *key, const char *name, const Home *home);

/* "get", "set" or "method". */
const char *method_half(const Phrase *method);

/* `value` is NULL for a bare `return`. */
void add_return(Script *script, const Phrase *at, Node *value, NodeList *out);
ExpressionReader read_yield;

/* class.c */

Node *read_class(Script *script, Phrase *class, const char *name);
Node *read_private_name(Script *script, const Phrase *name);
Node *read_super_call(Script *script, Phrase *call);
Node *read_super_member(Script *script, Phrase *at, Node *key);

/* module.c */

/* The built-in module that a string literal names. */
Node *read_module(Script *script, Phrase *source);
StatementReader read_import, read_export;

#endif
