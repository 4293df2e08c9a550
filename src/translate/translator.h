/*
 * What the files of the tree walk share.
 *
 * The walk is also the type inference. Each pass writes the whole program from what is known of
 * its variables and functions, and widens that knowledge where it does not fit. The pass that
 * changes nothing is the translation.
 */
#ifndef AWAITLAB_TRANSLATE_TRANSLATOR_H
#define AWAITLAB_TRANSLATE_TRANSLATOR_H

#include "base/memory.h"
#include "translate/forms.h"
#include "translate/support.h"
#include "translate/translate.h"

typedef enum {
    KIND_UNKNOWN, /* nothing has flowed here yet */
    KIND_VOID,
    KIND_BOOL,
    KIND_INT,
    KIND_FLOAT,
    KIND_STRING,
    KIND_ERROR, /* what `catch` caught, as the target threw it */
    KIND_TASK,
    KIND_VALUE, /* anything, decided at run time */
} Kind;

typedef struct {
    Kind kind;
    Kind result; /* of a task */
} Type;

/* An expression or some statements, in the target's language. */
typedef struct {
    const char *text;
    Type type;
    bool loose;         /* as an operand, it needs parentheses */
    bool place;         /* it names a value, which a new owner must copy */
    bool stable;        /* it has no effect, and would mean the same later */
    bool literal;       /* a constant as written */
    const char *inside; /* a string literal's text between its quotes */
} Code;

typedef struct {
    const char *name;
    Type type;
    bool is_global;
    bool read, read_as_value; /* the second: other than as a duration */
    const Node *last_read;    /* in the order of the text */
    bool reassigned;
    bool hoisted; /* declared at the top of its function */
    bool shared;  /* with a closure or a guard, or among all functions */

    /* The blocks, in this pass, that hold its declaration and a sure assignment; or 0. */
    uint32_t declared_in, assigned_in;
} Slot;

typedef struct {
    const Function *function;
    const char *name;
    Slot *variables;
    Slot **captures;
    Slot *self;              /* a closure's name for itself */
    const Node *lifted_call; /* of a made-up function: what stands for the original */
    Type result;
    bool is_start, is_closure, throws, is_called;
    bool is_value;     /* its name is used other than in a call */
    bool closes_cycle; /* every cycle of calls has such a function */
    bool has_scope;    /* it spawns into a group: its own if async, else its caller's */
    bool hoists_all;   /* every variable that may hold a handle, to keep their order */
} Routine;

typedef enum { JUMP_BREAK, JUMP_CONTINUE, JUMP_RETURN, JUMP_COUNT } Jump;

typedef enum {
    REGION_LOOP,
    REGION_CATCH,   /* an error goes to its label */
    REGION_FINALLY, /* so does a jump */
    REGION_DEFER,
} RegionKind;

typedef struct Region {
    struct Region *outer;
    RegionKind kind;
    uint32_t number;
    bool jumps[JUMP_COUNT]; /* which ones leave it */
    bool catches;           /* an error can reach its label */
    bool labelled;          /* a jump names this loop */
} Region;

/* A `scope` block. */
typedef struct Group {
    const struct Group *outer;
    Slot *variable; /* or NULL */
    uint32_t number;
} Group;

/* The function that is being written. */
typedef struct {
    Routine *routine;
    Region *region;
    uint32_t top_block;
    const Node *last_statement;
    const Group *group;
    ARRAY(Slot *) outer_sets; /* the globals and captures that it assigns */
} Frame;

typedef struct {
    const Program *program;
    const char *target_name;
    const Forms *forms;
    Tags mode; /* TAG_PROBE or 0 */
    Support *support;
    const Names *reserved;
    const char *prefix; /* for top-level names */
    Pool lasting;
    Slot *globals;
    const char **kind_names;   /* by kind of error, for those that the program declares */
    ARRAY(Routine *) routines; /* the program's functions by index, then made-up ones */
    Names made_for;            /* the nodes behind the made-up ones, as addresses */
    Names global_names;
    Names own_fields; /* of the records that the program makes, and not the library */
    bool has_async_values, has_negatives, detaches;
    bool has_cancellables; /* tokens or timers, which every target can cancel */
    bool reads_clock, uses_pool;
    bool has_permits;        /* a semaphore, or a lock that is taken or released by hand */
    bool has_ends;           /* of channels or byte streams */
    bool needs_counted_ends; /* which this target lacks */

    /* Some `next()` is not awaited in place. In JavaScript any await may then give the object
     * `{value, done}`, in place of the item. */
    bool passes_iterator_results;
    bool surveying; /* the first pass, which learns how variables are used but not their types */
    bool changed;

    /* These last for one pass. */
    Pool pool;
    Diagnostics refusals;
    ARRAY(bool) open_blocks; /* by number; 0 is never open */
    uint32_t block, serial, depth;
    uint32_t awaits;
    uint32_t effects; /* counts the places that await or can fail */
    size_t next_comment;
    Text *lines; /* statements so far; an expression may add some that must come before it */
    Frame *frame;
    const Node *statement;
    size_t comment_end; /* the length of `lines`, while it holds nothing but comments */
    Code entry;         /* what starts the program */
} Translator;

/* code.c: text from forms. */

#define CODES(...) (const Code[]){__VA_ARGS__}, COUNT_OF(((const Code[]){__VA_ARGS__}))
#define FORM(t, name, tags, ...) code_expand(t, name, tags, CODES(__VA_ARGS__))
#define PUT(t, name, tags, ...) code_put(t, FORM(t, name, tags, __VA_ARGS__))
#define NO_CODE ((Code){.text = ""})

bool code_has_form(const Translator *t, const char *name, Tags tags);

/* Whether the target writes the form in a way of its own when `tag` holds as well. */
bool code_has_variant(const Translator *t, const char *name, Tags tags, Tags tag);

/* The result has no type yet. If the form can fail, it passes the error on. */
Code code_expand(Translator *t, const char *name, Tags tags, const Code *arguments, size_t count);

/* Passes on the error of code that can fail. */
Code code_checked(Translator *t, Code code);

/* The tags and label by which an error leaves from here. Notes that it can. */
Tags code_error_route(Translator *t, Code *label);

Code code_word(const char *text);
Code code_printf(Translator *t, const char *format, ...) PRINTF_LIKE(2, 3);
Code code_typed(Code code, Kind kind);
Code code_join(Translator *t, const Code *items, size_t count, const char *separator);
Code code_owned(Translator *t, Code code);
Code *code_array(Translator *t, size_t count);
void code_put(Translator *t, Code statement);

/* Continues the last statement, as `else` does. */
void code_put_clause(Translator *t, Code clause);

/* Adds one to `depth`, for the caller to take off again; or refuses blocks that deep. */
bool code_descend(Translator *t, Position at);

/* Between these two, statements go to `lines`, and the second returns them. */
Text *code_begin_lines(Translator *t, Text *lines);
Code code_end_lines(Translator *t, Text *outer);

/* Reports that the target has no way to write `what`. Returns a stand-in. */
Code code_refuse(Translator *t, Position at, const char *what);

/* types.c */

Tags type_tag(Type type);
bool type_is_number(Type type);
Code type_name(Translator *t, Type type);
void type_widen(Translator *t, Type *type, Type with);
void type_widen_slot(Translator *t, Slot *slot, Type with);
void type_widen_result(Translator *t, Routine *routine, Type with);

/* Sets a flag that later passes depend on. */
void type_learn(Translator *t, bool *flag);

/* Code of the given type, which is the code's own or a wider one. */
Code type_convert(Translator *t, Code code, Type type);
Code type_box(Translator *t, Code code);

/* A number or a truth value, out of anything. */
Code type_unbox(Translator *t, Code code, Kind kind);

/* variables.c */

const char *variable_spelling(Translator *t, const char *name, bool is_top_level);
Code variable_fresh(Translator *t, const char *stem);
Slot *variable_slot(Translator *t, Binding binding);
Tags variable_tags(const Slot *slot);
Code variable_read(Translator *t, Slot *slot, bool as_duration);
void variable_assign(Translator *t, Slot *slot, Code value);

/* With NO_CODE for a value, it starts out empty. */
void variable_declare(Translator *t, Slot *slot, Code value);
/* A value that may move: if the node is the last use of a parameter, that is left empty. */
Code variable_hand_over(Translator *t, const Node *node);
void variable_drop(Translator *t, Slot *slot);

/* Notes an assignment. True if it should declare the variable. */
bool variable_note_assignment(Translator *t, Slot *slot, Type type);

/* The same, for a handle that is kept as the runtime gives it. */
void variable_note_unread_handle(Translator *t, Slot *slot);

/* Stores a value in a new constant, unless it is stable. */
Code variable_spill(Translator *t, Code value);

/* Whether the heading of a loop or catch can declare the variable itself, with that type. */
bool variable_will_bind(Translator *t, const Node *variable, Kind kind);

/* Call first in the block of a loop or catch. Returns the name for its header to bind. */
Code variable_bind(Translator *t, const Node *variable, Kind kind);

/* Returns the block to go back to. */
uint32_t variable_open_block(Translator *t);
void variable_close_block(Translator *t, uint32_t outer);

/* expression.c */

Code translate_expression(Translator *t, const Node *node);
void translate_discarded(Translator *t, const Node *node);
Code translate_condition(Translator *t, const Node *node);
Code translate_none(Translator *t);

/* Translates one of several operands, which `translate_operands` keeps in order. */
typedef Code (*OperandTranslator)(Translator *t, const Node *node, size_t index, void *context);
Code *translate_operands(Translator *t, NodeList nodes, OperandTranslator each, void *context);
Code *translate_values(Translator *t, NodeList nodes);
Code translate_boxed(Translator *t, const Node *node, size_t index, void *context);

/* values.c */

Code translate_list(Translator *t, NodeList items);
Code translate_entries(Translator *t, const Node *node); /* of a map or a record */
Code translate_format(Translator *t, const Node *node);

/* A part is a NODE_INDEX or NODE_FIELD. Its operands are the whole, and the index or name. */
Code *part_operands(Translator *t, const Node *part, OperandTranslator each);
Code part_read(Translator *t, const Node *part, const Code *operands);
void part_write(Translator *t, const Node *part, const Code *operands, Code value);

/* operators.c */

Code translate_binary(Translator *t, const Node *node);
Code translate_arithmetic(Translator *t, Operator op, Code left, Code right);
Code translate_negation(Translator *t, const Node *node);

/* strings.c */

Code translate_string(Translator *t, const char *bytes, size_t length);
bool translate_is_concatenation(Operator op, Code left, Code right);
Code translate_concatenation(Translator *t, const Code *parts, size_t count);
void translate_print(Translator *t, const Node *node);

/* Puts the comments that end before `line`. */
void translate_comments(Translator *t, uint32_t line);

/* calls.c */

/* The top-level function that a name or a call's callee is, or NULL. */
Routine *call_routine(Translator *t, const Node *node);

/* The built-in or method that a call is of, or NULL. */
const Signature *call_signature(const Translator *t, const Node *node);
bool call_is_builtin(const Node *node, Builtin builtin);
bool call_is_method(const Node *node, Method method);

/* Whether it is of a built-in or method that a target awaits, as it must `connect`. */
bool call_is_awaitable(const Translator *t, const Node *node);

/* The node is a call, or the name of a function without parameters.
 * Gives the bare call, and in `arguments` its list. With `pin`, they are safe to evaluate later. */
Code call_plain(Translator *t, Routine *routine, const Node *node, bool pin, Code *arguments);

/* Whether it calls a function value, which may be in a field. */
bool call_is_dynamic(Translator *t, const Node *node);
Code call_dynamic(Translator *t, const Node *node);
Code translate_call(Translator *t, const Node *node, Tags use);

/* The name of the form for a built-in or a method: "name()" or ".name()". */
const char *call_form(Translator *t, const Node *node);

/* Whether it is a wait with a token as its last argument. */
bool call_has_token(const Translator *t, const Node *node);

/* Reports that the target lacks the built-in or method. */
Code call_refuse(Translator *t, const Node *node);

/* A built-in or method that takes and gives plain values. `use` is 0 or TAG_DISCARDED. */
Code translate_library_call(Translator *t, const Node *node, const char *form, Tags use);

/* tasks.c */

/* An op, as the target's combinators take it. */
typedef struct {
    Code code;
    Kind result;
    Tags tags;
    Code handle;                /* where it is a task already */
    Code call, name, arguments; /* where it is a call of a known function */
} Op;

Op op_of_value(Translator *t, Code value);
Op translate_op(Translator *t, const Node *node);
Code translate_await(Translator *t, const Node *operand, Tags use);

/* `when` is TAG_DEFERRED for an op, which in Python sets its timer only once it is awaited; or 0.
 */
Code translate_duration(Translator *t, const Node *node, Tags when);
Code translate_group_spawn(Translator *t, const Node *node);
Code translate_cancel(Translator *t, const Node *node);

/* START_CALL is a call that the target makes a task of. */
typedef enum { START_SPAWN, START_DETACH, START_CALL } Start;

/* `use` is 0, TAG_DISCARDED, or TAG_UNREAD with the variable's
 * name; the last two give a statement if the target has one, and its type is void. */
Code translate_start(Translator *t, Start start, const Node *node, Tags use, Code name);

/* The group that a task started here belongs to. */
Code translate_scope_name(Translator *t, Position at);

/* waits.c */

/* Whether it is a call for which the target's library has a promise, future or coroutine. */
bool wait_is_native_op(Translator *t, const Node *node);
Op wait_as_op(Translator *t, const Node *node);
Code wait_in_place(Translator *t, const Node *node, Tags use);

/* A call that takes an op and is never awaited: `block_on` or `on_done`. */
Code wait_unawaited(Translator *t, const Node *node);

/* library.c */

/* The library's function that a name is, or NULL. */
const Function *library_function_called(const Translator *t, const Node *name);

/* Of a call of the library's function, or of a method of what that makes; or NULL. */
const Signature *library_signature(const Translator *t, const Node *node);
Kind library_result(const Translator *t, const Node *node);
bool library_is_call_of(const Translator *t, const Node *node, const char *name);

/* Whether one of the program's own records has a field of that name. */
bool library_is_own_field(const Translator *t, const char *name);

/* lift.c: functions that the program does not spell out. */

Routine *routine_create(Translator *t, const Function *function, const char *name);

/* For an awaitable built-in that is not awaited in place: a call of a small async function that
 * awaits it. Any other node comes back as it is. */
const Node *lift_awaitable(Translator *t, const Node *node);

/* A closure that calls the top-level function or built-in that `name` is. */
Routine *lift_function_value(Translator *t, const Node *name);

/* The function that a run starts with, which has the top-level code from `first` on. */
Routine *lift_start(Translator *t, uint32_t first);

/* statement.c */

Code translate_block(Translator *t, NodeList body);
void translate_statements(Translator *t, NodeList body);
void translate_statement(Translator *t, const Node *node);
bool statements_can_finish(NodeList body);

/* A block's statements so far, or what the target writes for none. */
Code translate_block_end(Translator *t, Text *outer_lines, uint32_t outer_block);

/* loops.c */

void translate_while(Translator *t, const Node *node);
void translate_for(Translator *t, const Node *node);

/* cleanup.c */

void region_enter(Translator *t, Region *region, RegionKind kind);
void region_leave(Translator *t);
void translate_jump(Translator *t, Jump jump, Code value);
void translate_throw(Translator *t, Code value);
void translate_try(Translator *t, const Node *node);

/* Returns whether it has also written `rest`, the statements after it in its block. */
bool translate_defer(Translator *t, const Node *node, NodeList rest);

/* Writes a guarded block, whose region has been left, with a form that gets the block, its number
 * and any clean-up. Then repeats the error or jump that ended the block. */
void cleanup_put_guard(Translator *t, const Region *region, const char *form, Code body,
                       const NodeList *cleanup);

/* errors.c */

Code errors_declare_kind(Translator *t, uint32_t kind);
Code translate_error(Translator *t, const Node *node);

/* A `try` statement's body and handlers, without its `finally`. */
void translate_catches(Translator *t, const Node *node);
Code translate_try_expression(Translator *t, const Node *node, bool is_discarded);

/* toolkit.c */

void translate_scope(Translator *t, const Node *node);
void translate_with(Translator *t, const Node *node);
void translate_yield(Translator *t, const Node *node);

/* Call first in a body that Swift makes a closure, which leaves an actor that it does not name. */
void toolkit_keep_isolation(Translator *t);
Code toolkit_spawn(Translator *t, Code op, const Group *group);

/* Where a group can be used only inside its own block: the number of the one that `name` is. */
Code toolkit_group_number(Translator *t, const Node *name);

/* TAG_GROUP, with that number, if the stream can only be a group. */
Tags toolkit_stream_tags(Translator *t, const Node *stream, Code *group_number);

bool toolkit_is_bounded_semaphore(const Node *node);

/* Learns what a call of the library implies, and refuses uses that the target cannot match. */
void toolkit_note_call(Translator *t, const Node *node);

/* Where a frame may outlive its call: has the body let go of any ends of channels as it ends. */
Code toolkit_release_variables(Translator *t, const Routine *routine, Code body);

/* recursion.c: sets `closes_cycle`. */
void recursion_mark(Translator *t);

/* counting.c: whether the usual run changes if no channel or stream closes with its last
 * reference. */
bool counting_matters(const Program *program, const char *profile_name);

/* function.c */

/* With `as_entry`, in the form by which the target starts a program. */
Code translate_function(Translator *t, Routine *routine, bool as_entry);
Code translate_closure(Translator *t, Routine *routine, const char *name);
void translate_declaration(Translator *t, const Node *node);
Code translate_function_value(Translator *t, const Node *name);

/* program.c: every pass. Appends the functions and the entry, or else reports refusals. */
bool translate_program(Translator *t, uint32_t number, Text *out, Diagnostics *diagnostics);

#endif
