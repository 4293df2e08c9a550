/*
 * Register bytecode. A frame's registers are its variables, its captures, and then temporaries,
 * which are used as a stack. Handles are counted and the counts are observable, so an instruction
 * that reads a temporary also clears it: a dead temporary never holds a counted value.
 */
#ifndef AWAITLAB_COMPILE_BYTECODE_H
#define AWAITLAB_COMPILE_BYTECODE_H

#include "compile/compile.h"
#include "models/settings.h"

/*
 * O(name, operation, meaning). A, B and C are registers; b and c are numbers. The operation is the
 * machine's function for whatever cases its dispatch loop does not handle itself.
 */
/* clang-format off */
#define OPCODES(O) \
    O(LOAD_INTEGER,     NULL,            "A = c") \
    O(LOAD_CONSTANT,    NULL,            "A = constant c") \
    O(COPY,             NULL,            "A = B") \
    O(MOVE,             NULL,            "A = B, and B = none") \
    O(CLEAR,            NULL,            "A = none") \
    O(GET_GLOBAL,       NULL,            "A = global c") \
    O(GET_FIXED_GLOBAL, NULL,            "A = global c, which no longer changes once tasks exist") \
    O(SET_GLOBAL,       NULL,            "global c = A") \
    O(MAKE_CELL,        op_make_cell,    "puts A in a new cell") \
    O(GET_CELL,         NULL,            "A = the content of cell B") \
    O(SET_CELL,         NULL,            "the content of cell B = A") \
    O(CLOSURE,          op_closure,      "A = routine c, with the b cells from A") \
    O(LIST,             op_list,         "A = a list of the b values from A") \
    O(EXTEND,           op_extend,       "appends the b values after A to the list A") \
    O(UNPACK,           op_unpack,       "spreads the list A over the b registers from A") \
    O(MAP,              op_map,          "A = an empty map") \
    O(INSERT,           op_insert,       "puts the key and the value after A in the map A") \
    O(RECORD,           op_record,       "A = a record of the b names and values from A") \
    O(ERROR,            op_error,        "A = an error of kind c, with the message A") \
    O(GET_ITEM,         op_get_item,     "A = B[C]") \
    O(SET_ITEM,         op_set_item,     "B[C] = A") \
    O(GET_FIELD,        op_get_field,    "A = the field of B that is named C") \
    O(SET_FIELD,        op_set_field,    "the field of B that is named C = A") \
    O(LENGTH,           op_length,       "A = len(B)") \
    O(APPEND,           op_append,       "appends the temporary C to the list B, and A = none") \
    O(ADD,              op_arithmetic,   "A = B + C") \
    O(SUBTRACT,         op_arithmetic,   "A = B - C") \
    O(MULTIPLY,         op_arithmetic,   "A = B * C") \
    O(DIVIDE,           op_arithmetic,   "A = B / C") \
    O(REMAINDER,        op_arithmetic,   "A = B % C") \
    O(ADD_BY,           op_arithmetic,   "A = B + c") \
    O(SUBTRACT_BY,      op_arithmetic,   "A = B - c") \
    O(MULTIPLY_BY,      op_arithmetic,   "A = B * c") \
    O(DIVIDE_BY,        op_arithmetic,   "A = B / c") \
    O(REMAINDER_BY,     op_arithmetic,   "A = B % c") \
    O(NEGATE,           op_negate,       "A = -B") \
    O(UNLESS_EQUAL,     op_compare,      "goes to c unless A == B") \
    O(UNLESS_UNEQUAL,   op_compare,      "goes to c unless A != B") \
    O(UNLESS_LESS,      op_compare,      "goes to c unless A < B") \
    O(UNLESS_AT_MOST,   op_compare,      "goes to c unless A <= B") \
    O(UNLESS_GREATER,   op_compare,      "goes to c unless A > B") \
    O(UNLESS_AT_LEAST,  op_compare,      "goes to c unless A >= B") \
    O(UNLESS_EQUAL_TO,    op_compare,    "goes to c unless A == b") \
    O(UNLESS_UNEQUAL_TO,  op_compare,    "goes to c unless A != b") \
    O(UNLESS_LESS_TO,     op_compare,    "goes to c unless A < b") \
    O(UNLESS_AT_MOST_TO,  op_compare,    "goes to c unless A <= b") \
    O(UNLESS_GREATER_TO,  op_compare,    "goes to c unless A > b") \
    O(UNLESS_AT_LEAST_TO, op_compare,    "goes to c unless A >= b") \
    O(UNLESS_IN,        op_contains,     "goes to c unless A is in B") \
    O(UNLESS,           op_test,         "goes to c unless A is true; with b set, keeps A") \
    O(UNLESS_RECORD,    op_unless_record, "goes to c unless A is a record, and keeps A") \
    O(UNLESS_SORT,      NULL,            "goes to c unless A is of a Sort that has its bit in b") \
    O(JUMP,             NULL,            "goes forward to c") \
    O(LOOP,             op_loop,         "goes back to c") \
    O(START_RANGE,      op_start_range,  "checks the start, end and step from A") \
    O(FOR_RANGE,        NULL,            "if the range from A has a next integer: B = it, go to c") \
    O(FOR_EACH,         op_for_each,     "if A has an item at the index after A: B = it, go to c") \
    O(CALL,             op_call,         "A = routine c of the b values from A; async: a coroutine") \
    O(CALL_VALUE,       op_call_value,   "A = A of the b - 1 values after A, optional if c") \
    O(BUILTIN,          op_builtin,      "A = built-in c of the b values from A") \
    O(METHOD,           op_method,       "A = method c of the b values from A, the receiver first") \
    O(RETURN,           op_return_value, "returns A, outside every region; b registers are in use") \
    O(UNWIND_RETURN,    op_return_value, "returns A, through the clean-ups around it") \
    O(UNWIND_JUMP,      op_unwind_jump,  "runs the clean-ups inside region c; the next one jumps") \
    O(END_CLEANUP,      op_end_cleanup,  "resumes the unwinding saved from A, if any") \
    O(THROW,            op_throw_value,  "throws A") \
    O(GROUP_ERRORS,     op_group_errors, "A = a group of the errors in A") \
    O(SPLIT_ERRORS,     op_split_errors, "moves the errors of kind c from the group A to one in A + 2") \
    O(THROW_REST,       op_throw_rest,   "throws the errors in the list after A and the group A, if any") \
    O(FAIL_ASSERT,      op_fail_assert,  "throws a failed assertion; with b set, A is its message") \
    O(PRINT,            op_print,        "prints the b values from A, and A = none") \
    O(STDIN,            op_stdin,        "A = standard input") \
    O(APPLY,            op_apply,        "if the call just made A, a coroutine: eagerness decides") \
    O(AWAIT,            op_await,        "A = the result of A") \
    O(BLOCK_ON,         op_block_on,     "runs the op A as the entry") \
    O(SPAWN,            op_spawn,        "A = a task for the op A, in the current scope") \
    O(DETACH,           op_detach,       "A = a task for the op A, which belongs to the program") \
    O(CANCEL,           op_cancel,       "cancels A, and A = none") \
    O(OPEN_GROUP,       op_open_group,   "A = the group of a new scope block") \
    O(SPAWN_IN_GROUP,   op_spawn_in_group, "A = a task for the op A, in the innermost scope block") \
    O(LEAVE_GROUP,      op_leave_group,  "ends a scope block, then resumes the unwinding saved from A") \
    O(LOCK,             op_lock,         "takes the lock A: a mutex if c is set, else a sync_mutex") \
    O(UNLOCK,           op_unlock,       "releases the lock A, and A = none") \
    O(HOP,              op_hop,          "moves onto the actor A, or off any if A is none; A = none") \
    O(WARN_OF_LOCK,     op_warn_of_lock, "warns that the sync_mutex taken at line c is still held") \
    O(MAKE_GENERATOR,   op_make_generator, "returns a generator that holds this frame") \
    O(PREPARE_YIELD,    op_prepare_yield, "awaits A, if every await gives way") \
    O(YIELD,            op_yield,        "gives A to the consumer, and A = none") \
    O(END_STREAM,       op_end_stream,   "A = what tells the consumer of the end") \
    O(NEXT_ITEM,        op_next_item,    "A = the next item of the stream A, or the end") \
    O(UNLESS_ITEM,      op_unless_item,  "goes to c if A is the end") \
    O(CLOSE_STREAM,     op_close_stream, "a loop leaves the stream A, and A = none") \
    O(MAKE_WAKER,       op_make_waker,   "A = a waker for the poll function B") \
    O(UNLESS_PENDING,   op_unless_pending, "if A is ready: A = its result, go to c") \
    O(AWAIT_WAKE,       op_await_wake,   "waits until the waker A is called") \
    O(RESOLVE,          op_resolve,      "resolves the promise A with the value after it")
/* clang-format on */

#define OPCODE_CONSTANT(name, ...) OP_##name,
typedef enum { OPCODES(OPCODE_CONSTANT) OPCODE_COUNT } Opcode;

enum { MAX_REGISTERS = UINT16_MAX, MAX_OPERAND = (1 << 23) - 1 };

typedef struct {
    unsigned op : 8;
    signed c : 24;
    uint16_t a, b;
} Instruction;

typedef enum {
    REGION_NONE,    /* region 0: the rest of the function */
    REGION_CATCH,   /* stops a throw */
    REGION_FINALLY, /* has a clean-up for all but a drop or kill */
    REGION_DEFER,   /* has a clean-up for all but a kill */
    REGION_GROUP,   /* a scope block, which even a kill has to close */
    REGION_CLEANUP, /* is such a clean-up */
} RegionKind;

/* A clean-up keeps the unwinding that it interrupts in two registers: how, and with what value. */
enum { CLEANUP_REGISTERS = 2 };

/* Which throws a REGION_CATCH stops. */
typedef enum {
    FILTER_PLAIN,  /* all; and of a group of errors, its handler gets only the first */
    FILTER_ALL,    /* all */
    FILTER_KIND,   /* those of its `error_kind` */
    FILTER_MEMBER, /* those, and the groups that have one */
} FilterKind;

/* Operand c of OP_RECORD. */
typedef enum { RECORD_PLAIN, RECORD_QUEUE, RECORD_CONDITION } RecordKind;

/* A stretch of code that matters to the unwinder. */
typedef struct {
    RegionKind kind;
    uint32_t outer;
    uint32_t handler;      /* the address of its catch or clean-up */
    uint32_t drop_handler; /* where a dropped task, which cannot wait, enters its clean-up */
    uint32_t slot;         /* the first temporary that it owns, where its handler finds its input */
    FilterKind filter;
    uint32_t error_kind;
} Region;

/* What the machine rarely needs to know about an instruction. */
typedef struct {
    Position at;
    uint32_t routine;
    uint32_t region;
    uint16_t live;   /* the registers below this one are in use */
    bool branches;   /* it may go to its operand c */
    bool is_operand; /* its result goes straight to an await, a join or the like */
    uint8_t variant; /* 1 more than an index in `variants`, or 0 for the profile's settings */
    uint64_t needed; /* a bit for each tracked variable that may still be read */
} Site;

/* A compiled function, or a stand-in for a built-in that is used as a function. */
typedef struct {
    const char *name;
    const Function *source; /* NULL for a stand-in */
    uint32_t start;
    uint16_t parameters;
    uint16_t first_capture; /* after the captures comes the closure itself, if `uses_self` */
    uint16_t first_temporary;
    uint16_t registers;
    uint16_t defaults;      /* how many of its last parameters have one */
    uint32_t first_default; /* in the bytecode's `defaults` */
    bool is_async; /* a generator is not: its call runs at once, and returns the generator */
    bool has_spawn, uses_self, is_stand_in;
    bool is_lenient; /* its one parameter may be left out, and is then none */
} Routine;

static inline bool routine_accepts(const Routine *routine, uint32_t arguments) {
    return arguments == routine->parameters || (arguments == 0 && routine->is_lenient);
}

/* The routines of compile/helpers.c. */
typedef enum {
    HELPER_POLL,
    HELPER_THEN,
    HELPER_THEN_AWAIT,
    HELPER_RESOLVE,
    HELPER_ADOPT,
    HELPER_NEXT_ITEM,
    HELPER_COUNT
} Helper;

/* How many of its first registers `needed` speaks of. */
static inline uint32_t tracked_variables(const Routine *routine) {
    uint32_t variables = routine->source ? routine->first_capture : 0;
    return variables < 64 ? variables : 64;
}

typedef enum {
    CONSTANT_NONE,
    CONSTANT_BOOLEAN,
    CONSTANT_INTEGER,
    CONSTANT_FLOAT,
    CONSTANT_FUNCTION,
    CONSTANT_STRING,
    CONSTANT_PENDING,
} ConstantKind;

/* The start of an entry in `constants`. A string's bytes follow it. */
typedef struct {
    uint64_t kind;
    union {
        int64_t integer; /* also a boolean or a routine */
        double real;
    };
} Constant;

/* The settings that one use of a construct has chosen for itself. */
typedef struct {
    bool is_chosen[SETTING_COUNT];
    uint8_t values[SETTING_COUNT];
} Variant;

struct Bytecode {
    const Program *program;
    ARRAY(Instruction) code;
    ARRAY(Site) sites; /* one for each instruction */
    ARRAY(Region) regions;
    ARRAY(Routine) routines; /* first the program's functions, by their index */
    ARRAY(Variant) variants;
    Names constants;
    Pool pool;                /* for the names of routines */
    ARRAY(uint32_t) defaults; /* of parameters, as indices of constants */
    uint32_t entry_routine;   /* lends its name to the entry task */
    uint32_t awaiter_routine; /* async fn(handle): await handle */
    uint32_t helpers[HELPER_COUNT];

    /* What the program can observe. A search may skip orders that differ in nothing else. */
    uint64_t builtins;         /* a bit for each that it uses; primitives share the first one's */
    bool inspects_tasks;       /* it may list or cancel tasks that it has no handle of */
    bool races_tasks;          /* its result may depend on which task ends first, or how soon */
    bool awaits_outside_entry; /* a task other than the entry may await a handle */
    bool counts_cancellations; /* it asks how often a task has been cancelled */
    bool has_groups;
    bool catches_by_kind; /* so it can tell a group of errors from the first of them */
    bool has_generators;
    bool holds_streams;    /* it may ask for an item of a stream that it has kept in a variable */
    bool collects_results; /* it may ask a group for a result, so groups must keep them */
};

_Static_assert(FIRST_PRIMITIVE < 64, "`builtins` has a bit for each");

static inline bool bytecode_uses(const Bytecode *bytecode, Builtin builtin) {
    return bytecode->builtins >> builtin & 1;
}

#endif
