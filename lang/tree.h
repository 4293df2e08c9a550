/* The resolved tree of a program. Everything in it belongs to its Program.
 *
 * No path from the top level to a leaf has more than TREE_MAX_DEPTH nodes, nested functions
 * included, so a walk may recurse. */
#ifndef AWAITLAB_LANG_TREE_H
#define AWAITLAB_LANG_TREE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"
#include "base/names.h"
#include "base/pool.h"
#include "lang/builtins.h"
#include "lang/features.h"
#include "lang/source.h"

enum { TREE_MAX_DEPTH = 1000 };

typedef struct Node Node;
typedef struct Function Function;

typedef struct NodeList {
    Node **items;
    uint32_t count;
} NodeList;

/* Each comment names the member of Node that the kind uses. */
typedef enum {
    /* Expressions. */
    NODE_NONE,
    NODE_BOOLEAN, /* boolean */
    NODE_INTEGER, /* integer; a minus sign before a number is part of it */
    NODE_FLOAT,   /* real */
    NODE_STRING,  /* string */
    NODE_PENDING,
    NODE_STDIN,
    NODE_LIST,           /* list: the items */
    NODE_NAME,           /* name */
    NODE_FUNCTION,       /* function: makes a closure */
    NODE_NEGATE,         /* operand */
    NODE_NOT,            /* operand */
    NODE_BINARY,         /* binary */
    NODE_INDEX,          /* index */
    NODE_CALL,           /* call; the argument count is right if the callee is a constant */
    NODE_METHOD_CALL,    /* method_call; the argument count is right */
    NODE_AWAIT,          /* operand */
    NODE_SPAWN,          /* operand: an op */
    NODE_DETACH,         /* operand: an op */
    NODE_CANCEL,         /* operand: `cancel t`, `cancel(t)` and `t.cancel()` */
    NODE_PRINT,          /* list: the values, to be joined by spaces */
    NODE_DROP,           /* operand: a NODE_NAME of a variable, capture or global */
    NODE_TRY_EXPRESSION, /* try_expression */
    NODE_MAP,            /* list: a key, its value, the next key and so on */
    NODE_RECORD,         /* list: likewise, with a NODE_STRING for each field's name */
    NODE_FIELD,          /* index, whose `index` is the name as a NODE_STRING */
    NODE_FIELD_CALL,     /* method_call, without its `method`: calls the function in a field */
    NODE_ERROR,          /* error: makes an error of a kind */
    NODE_SEQUENCE,       /* sequence; only the readers make this and the next two */
    NODE_CHOICE,         /* choice */
    NODE_TAKE,           /* operand: a NODE_NAME of a variable, which is read and cleared */

    /* Statements. */
    NODE_EXPRESSION, /* operand: its value is discarded */
    NODE_PASS,
    NODE_ASSIGN,  /* assign */
    NODE_UPDATE,  /* assign, with its `op`: `+=` and kin */
    NODE_UNPACK,  /* unpack; the value of `a, b = x, y` is a NODE_LIST */
    NODE_DECLARE, /* assign: a named function that is not top-level; the value is a NODE_FUNCTION */
    NODE_REBIND,  /* assign: earlier closures keep the variable as it was; only from the readers */
    NODE_IF,      /* conditional */
    NODE_BRANCH,  /* guarded: an `if` or `elif`; only in a NODE_IF */
    NODE_WHILE,   /* guarded */
    NODE_FOR,     /* loop */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, /* operand, or NULL */
    NODE_THROW,  /* operand */
    NODE_YIELD,  /* operand */
    NODE_ASSERT, /* assertion */
    NODE_DEFER,  /* operand: a simple statement that does not await, yield, jump or defer */
    NODE_TRY,    /* try_block */
    NODE_CATCH,  /* clause: a `catch` by kind; only in a NODE_TRY */
    NODE_SCOPE,  /* scope */
    NODE_WITH,   /* with */
} NodeKind;

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_IN,
    OPERATOR_NOT_IN,
    OPERATOR_AND, /* these two evaluate their right side only if they need it */
    OPERATOR_OR,
} Operator;

/* What a name means. Each comment says what its `index` is. Only the first three are assigned. */
typedef enum {
    BINDING_VARIABLE, /* a slot: into the function's `variables` */
    BINDING_CAPTURE,  /* into the function's `captures` */
    BINDING_GLOBAL,   /* into the program's `globals` */
    BINDING_FUNCTION, /* a top-level function: into the program's `functions` */
    BINDING_BUILTIN,  /* a Builtin */
    BINDING_SELF,     /* unused: the running closure, by its own name */
} BindingKind;

typedef struct Binding {
    BindingKind kind;
    uint32_t index;
} Binding;

/* The kinds of error that every program has. */
enum { ERROR_KIND_ERROR, ERROR_KIND_CANCELLED, ERROR_KIND_TIMEOUT, ERROR_KIND_GROUP };

typedef struct ErrorKind {
    const char *name;
    uint32_t parent; /* an earlier kind; `Error` and `Cancelled` have none, and name themselves */
    Position at;     /* line 0 if it is built in */
} ErrorKind;

/* Which errors a `catch` takes. */
typedef struct Filter {
    const Node *name; /* of the kind, and not a child; NULL if it takes everything */
    uint32_t kind;    /* in the program's `error_kinds` */
    bool is_star;     /* `catch*`; then so are the other clauses, and there is no plain one */
} Filter;

struct Node {
    NodeKind kind;
    Position at;        /* its first token; for a binary operation, the operator */
    uint16_t height;    /* the nodes on the longest path down from here */
    bool may_assign;    /* it holds an expression that writes variables, such as a `drop` */
    bool parenthesised; /* written in parentheses of its own */
    union {
        bool boolean;
        int64_t integer;
        double real;
        struct {
            const char *bytes; /* valid UTF-8 with escapes decoded, NUL-terminated */
            size_t length;
        } string;
        struct {
            const char *text;
            uint32_t id; /* in the program's `names` */
            Binding binding;
            bool is_isolated; /* of a parameter */
        } name;
        Node *operand;
        NodeList list;
        Function *function;
        struct {
            Operator op;
            Node *left, *right;
        } binary;
        struct {
            Node *object, *index;
        } index;
        struct {
            NodeList statements; /* no `break` or `continue` may leave them */
            Node *value;
        } sequence;
        struct {
            Node *condition, *then, *otherwise;
        } choice;
        struct {
            Node *callee;
            NodeList arguments;
            NodeList choices; /* of a built-in's settings: NODE_ASSIGNs, which are not children */
            /* Named and default arguments are in their places. If that has changed the order in
             * which they are evaluated, this lists their places in the right order. Else NULL. */
            const uint32_t *order;
        } call;
        struct {
            Method method;
            Node *receiver;
            NodeList arguments;
            const Node *name;  /* a NODE_NAME, which is not a child */
            bool may_be_field; /* some record has a field of that name, and then that is called */
        } method_call;
        struct {
            uint32_t kind; /* in the program's `error_kinds` */
            Node *message;
        } error;
        struct {
            Filter filter;
            Node *variable; /* a NODE_NAME, or NULL */
            NodeList body;
        } clause;
        struct {
            Node *body;
            Node *variable; /* a NODE_NAME, or NULL */
            Node *handler;
            Filter filter;
        } try_expression;
        struct {
            Operator op;
            Node *target; /* a NODE_NAME, NODE_INDEX or NODE_FIELD */
            Node *value;
        } assign;
        struct {
            NodeList targets; /* each as in `assign` */
            Node *value;
        } unpack;
        struct {
            NodeList branches;  /* NODE_BRANCHes */
            NodeList otherwise; /* empty without an `else` */
        } conditional;
        struct {
            Node *condition;
            NodeList body;
        } guarded;
        struct {
            bool is_async;
            Node *variable; /* a NODE_NAME */
            Node *sequence;
            NodeList body;
            /* Of `for a, b in xs:`, the targets of the NODE_UNPACK that starts the body. */
            NodeList unpacked;
        } loop;
        struct {
            Node *condition;
            Node *message; /* or NULL */
        } assertion;
        struct {
            bool has_catch, has_finally; /* a plain `catch` has `variable` and `handler` */
            Node *variable;              /* a NODE_NAME, or NULL */
            NodeList body, handler, finally;
            NodeList clauses; /* NODE_CATCHes, which are tried in order before a plain `catch` */
        } try_block;
        struct {
            Node *variable; /* a NODE_NAME, or NULL for a plain `scope:` */
            NodeList body;
            NodeList choices; /* as in a call */
        } scope;
        struct {
            bool is_async;
            Node *lock;
            NodeList body;
        } with;
    };
};

typedef struct Variable {
    const char *name; /* "" for a reader's temporary */
    Position at;      /* its first declaration */
    bool varies;      /* of a reader's global: see declare_global */
    bool is_captured; /* a closure shares it; a capture by copy does not count */
} Variable;

typedef struct Capture {
    const char *name;
    Binding from; /* as the parent sees it: BINDING_VARIABLE, BINDING_CAPTURE or BINDING_SELF */
    bool by_copy; /* the closure gets a variable of its own, with the value at its making: set for
                     the variable of a loop around the closure, and for BINDING_SELF */
} Capture;

struct Function {
    const char *name;        /* NULL for an anonymous function and for the top-level code */
    const char *public_name; /* of a library's function, if users know it by another */
    uint32_t index;          /* in the program's `functions` */
    Function *parent;        /* where its closure is made; NULL for top-level functions and code */
    Position at;
    uint32_t last_line; /* of its last statement, or of the comments indented under it */
    bool is_async;
    bool is_generator; /* it has a `yield` */
    bool has_spawn;    /* it has a NODE_SPAWN outside its scope blocks and nested functions */
    bool is_library;   /* it, or a function around it, is the library's; it is all at line 0 */
    OpArguments ops;   /* of a library function, as of a built-in */

    NodeList defaults;         /* literals, for that many of the last parameters */
    const Node *isolated;      /* the parameter that is marked so, or NULL */
    NodeList parameters;       /* NODE_NAMEs; they fill the first slots */
    ARRAY(Variable) variables; /* by slot: the parameters, then in order of first declaration */
    ARRAY(Capture) captures;
    NodeList body; /* an anonymous function's is one NODE_RETURN */
};

typedef struct Comment {
    Position at;      /* of its marker */
    const char *text; /* what follows the `//` or `#` */
} Comment;

typedef struct Program {
    Language language;
    const char *runtime; /* the profile that a Python or JavaScript file is written for; or NULL */
    struct Library *library; /* that language's, while the file is being read */

    /* The top-level code first, then every function in source order: a parent before its
     * children. The library's that it uses come last, or in a reader's program anywhere. */
    ARRAY(Function *) functions;
    ARRAY(Variable) globals; /* in order of first assignment */
    ARRAY(ErrorKind) error_kinds;
    Names fields;             /* of all the records that the program can make */
    uint32_t own_field_count; /* the fields after these are the library's alone */

    /* A run executes `top_level`, whose body leaves out the top-level functions and the
     * `block_on`, and then exactly one of the other two. */
    Function *top_level;
    Function *entry; /* a top-level function without parameters, async or not; or NULL */
    Node *block_on;  /* the op in `block_on(op)`, an expression of `top_level`; or NULL */

    const Node *first_choice;       /* of a setting, in any call or scope block; or NULL */
    FeatureUse uses[FEATURE_COUNT]; /* the first of each, outside the library */

    ARRAY(Comment) comments;
    Names names; /* every identifier, so a name that is not here is fresh */
    Pool pool;
} Program;

/* Whether a reader has made it, from Python or JavaScript. */
static inline bool program_is_foreign(const Program *program) {
    return program->language != LANGUAGE_AWAITLAB;
}

static inline const char *function_shown_name(const Function *function) {
    return function->public_name ? function->public_name : function->name ? function->name : "fn";
}

/* A copy of the node, with its `height` and `may_assign` worked out. A height past TREE_MAX_DEPTH
 * is for the caller to report. */
Node *program_add_node(Program *program, Node node);

/* It uses up `list`, and takes constant time an item. */
NodeList program_append(Program *program, NodeList list, Node *node);

/* Accepts NULL. */
void program_free(Program *program);

/* Whether the kind of error is `ancestor`, or one of its descendants. */
bool error_kind_descends(const Program *program, uint32_t kind, uint32_t ancestor);

/* Whether some record has a field of that name. */
bool program_has_field(const Program *program, const char *name);

/* Keeps the use if it is the first in the text so far. `name` may be NULL, for the feature's own.
 */
void program_note_use(Program *program, Feature feature, Position at, const char *name);

/* Whether it is none, a boolean, a number or a string. */
static inline bool node_is_literal(const Node *node) {
    return node->kind <= NODE_STRING;
}

/* As the source writes it: "+", "not in". */
const char *operator_spelling(Operator op);

/* Calls `visit` on each child of `node`, in source order. A NODE_FUNCTION has no children. */
void node_visit_children(const Node *node, void (*visit)(Node *child, void *context),
                         void *context);

#endif
