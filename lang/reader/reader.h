/*
 * What the readers of Python and JavaScript share. A reader walks the phrases of a file, and builds
 * the resolved tree of tree.h from them. Whatever its language does differently from awaitlab's
 * becomes a call of that language's library.
 *
 * Every function takes the phrase whose place its node gets. None gives NULL for a node: after a
 * refusal the reader goes on with a `none`, so that one pass reports every refusal.
 */
#ifndef AWAITLAB_LANG_READER_READER_H
#define AWAITLAB_LANG_READER_READER_H

#include "lang/reader/phrase.h"

typedef struct Reader {
    const Source *source;
    Program *program;
    Diagnostics *diagnostics;
    Function *function; /* the one that is being built */
    Pool pool;          /* for whatever is needed only while reading */
    bool is_too_deep;
    Names captured;                /* pairs of a symbol and a function that has captured it */
    ARRAY(uint32_t) capture_slots; /* by pair */
} Reader;

/* Each builds the file's top-level code as a function without parameters, makes that the program's
 * `entry`, and sets the program's `runtime`. */
void python_read(Reader *reader, Phrase *module);
void javascript_read(Reader *reader, Phrase *root);

/* reader.c */

/* Reports "WHAT is not supported", as in `refuse(reader, at, "the module `%s`", name)`. */
Node *refuse(Reader *reader, const Phrase *at, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same, naming the phrase by its type: "a match statement". */
Node *refuse_phrase(Reader *reader, const Phrase *phrase);

/* Reports what the language itself would not accept. */
Node *reject(Reader *reader, const Phrase *at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Both are NUL-terminated, and last as long as the program. */
const char *text_of(Reader *reader, const Phrase *phrase);
const char *text_format(Reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether the language's library has a function or a global of that name. */
bool library_offers(const Reader *reader, const char *name);

/* The library's function of that name, for its `parameters` and `defaults`; or NULL. */
const Function *library_function(Reader *reader, const char *name);

/* Says that the program may ask some value for a member of that name. See `_members` in
 * lang/reader/README.md. */
void mention_member(Reader *reader, const char *name);

/* symbol.c: variables and functions. Two variables may have the same name. */

typedef struct Symbol Symbol;

Symbol *declare_variable(Reader *reader, const Phrase *at, const char *name);  /* of `function` */
Symbol *declare_parameter(Reader *reader, const Phrase *at, const char *name); /* before those */

/* A search takes a global for a constant, unless a function other than the entry assigns it or it
 * `varies`: the entry may assign it again once there are tasks. */
Symbol *declare_global(Reader *reader, const Phrase *at, const char *name, bool varies);

/* A variable that the program's text does not have, and that no view shows. */
Symbol *declare_temporary(Reader *reader, const Phrase *at);

/* Those of one function. A statement restores `in_use` as it ends, so the next uses them again. */
typedef struct {
    ARRAY(Symbol *) declared;
    size_t in_use;
} Temporaries;

Symbol *take_temporary(Reader *reader, const Phrase *at, Temporaries *temporaries);

/* A variable starts as none. A nested function that uses one shares it. */
Node *make_read(Reader *reader, const Phrase *at, Symbol *symbol);
Node *make_assign(Reader *reader, const Phrase *at, Symbol *symbol, Node *value);

/* As make_assign, but closures that were made before keep the variable that they had. */
Node *make_rebind(Reader *reader, const Phrase *at, Symbol *symbol, Node *value);

/* Reads a temporary for the last time. That clears it, so it keeps no task or generator alive. */
Node *make_take(Reader *reader, const Phrase *at, Symbol *temporary);

/* A function with a `parent` is a closure of that one. One without uses only globals and its own
 * variables, and may be used before it has a body. `name` may be NULL. */
Function *declare_function(Reader *reader, const Phrase *at, const char *name, bool is_async,
                           Function *parent);

/* Between these two, `function` is the one being built. The first gives what the second takes. */
Function *enter_function(Reader *reader, Function *function);
void leave_function(Reader *reader, Function *outer, NodeList body);

/* The function as a value. A closure must have its body. */
Node *make_function(Reader *reader, const Phrase *at, Function *function);

/* make.c */

/* Any node, as in `make(reader, at, (Node){NODE_AWAIT, .operand = task})`. */
Node *make(Reader *reader, const Phrase *at, Node node);

Node *make_none(Reader *reader, const Phrase *at);
Node *make_boolean(Reader *reader, const Phrase *at, bool boolean);
Node *make_integer(Reader *reader, const Phrase *at, int64_t integer);
Node *make_float(Reader *reader, const Phrase *at, double real);
Node *make_string(Reader *reader, const Phrase *at, const char *string);
Node *make_text(Reader *reader, const Phrase *at, const Text *text); /* valid UTF-8; NULs too */
Node *make_list(Reader *reader, const Phrase *at, NodeList items);

/* A kind that has only an `operand`: NODE_AWAIT, NODE_NOT, NODE_RETURN, NODE_EXPRESSION... */
Node *make_unary(Reader *reader, const Phrase *at, NodeKind kind, Node *operand);
Node *make_binary(Reader *reader, const Phrase *at, Operator op, Node *left, Node *right);
Node *make_index(Reader *reader, const Phrase *at, Node *list, Node *index);
Node *make_field(Reader *reader, const Phrase *at, Node *record, const char *name);

/* An expression that runs the statements, and then gives the value. */
Node *make_sequence(Reader *reader, const Phrase *at, NodeList statements, Node *value);
Node *make_choice(Reader *reader, const Phrase *at, Node *condition, Node *then, Node *otherwise);

Node *make_if(Reader *reader, const Phrase *at, Node *condition, NodeList then, NodeList otherwise);
Node *make_while(Reader *reader, const Phrase *at, Node *condition, NodeList body);

/* A built-in, a primitive, or a function or global of the library. */
Node *make_named(Reader *reader, const Phrase *at, const char *name);

/* A constant callee must be given as many arguments as it has parameters, less its defaults. */
Node *make_call(Reader *reader, const Phrase *at, Node *callee, NodeList arguments);

/* Both take constant time an item, and use up `list`. */
void list_add(Reader *reader, NodeList *list, Node *node);
void list_add_all(Reader *reader, NodeList *list, NodeList more);

/* The nodes up to a NULL. C does not say in which order the arguments of these two macros are
 * evaluated; the nodes themselves run in the order given. */
NodeList list_until_null(Reader *reader, Node *const *nodes);
#define NODES(reader, ...) list_until_null(reader, (Node *const[]){__VA_ARGS__, NULL})
#define CALL(reader, at, name, ...) \
    make_call(reader, at, make_named(reader, at, name), NODES(reader, __VA_ARGS__))

#endif
