#include "analyse/generate.h"

#include <stdbool.h>

#include "base/memory.h"
#include "base/random.h"

enum { MAX_HELPERS = 4, MAX_HANDLES = 8, MAX_NESTING = 3, LETTERS = 26, TOOLKIT_ONE_IN = 5 };

typedef enum { TAKES_NOTHING, TAKES_TAG, TAKES_HANDLE } Parameter;

typedef struct {
    Parameter parameter;
    uint32_t tasks; /* that one call of it makes */
} Helper;

typedef struct {
    uint32_t numbers[MAX_HANDLES], count;
} Handles;

typedef struct {
    Text *out;
    uint64_t random;
    uint32_t features;
    uint32_t labels, tags;
    Helper helpers[MAX_HELPERS];
    uint32_t helper_count; /* a function calls only those written before it */

    /* Of the function being written. */
    Parameter parameter;
    uint32_t statements_left, tasks_left, variables, depth;
    Handles handles; /* those sure to be assigned here */
} Generator;

static uint32_t below(Generator *g, uint32_t bound) {
    return (uint32_t)(random_next(&g->random) % bound);
}

static bool one_in(Generator *g, uint32_t odds) {
    return below(g, odds) == 0;
}

static void add(Generator *g, const char *text) {
    text_add(g->out, text);
}

static void begin_line(Generator *g, const char *text) {
    text_repeat(g->out, ' ', (size_t)2 * g->depth);
    add(g, text);
}

/* A string that no other place in the program prints. */
static void add_label(Generator *g) {
    uint32_t label = g->labels++;
    text_printf(g->out, "%s\"%c", g->parameter == TAKES_TAG ? "tag + " : "", 'A' + label % LETTERS);
    if (label >= LETTERS)
        text_printf(g->out, "%u", label / LETTERS);
    add(g, "\"");
}

/* A line that prints a label, then `rest`. */
static void print_label(Generator *g, const char *start, const char *rest) {
    begin_line(g, start);
    add(g, "print(");
    add_label(g);
    text_printf(g->out, "%s)\n", rest);
}

static void add_handle(Generator *g) {
    text_printf(g->out, "t%u", g->handles.numbers[below(g, g->handles.count)]);
}

static void add_duration(Generator *g) {
    static const uint32_t seconds[] = {0, 1, 1, 1, 2, 2, 2, 3, 3, 4};
    text_printf(g->out, "%u", seconds[below(g, COUNT_OF(seconds))]);
}

/* Calls a helper that the budget of tasks allows, or else sleeps. */
static void add_call(Generator *g) {
    uint32_t first = g->helper_count ? below(g, g->helper_count) : 0;
    for (uint32_t tried = 0; tried < g->helper_count; tried++) {
        uint32_t index = (first + tried) % g->helper_count;
        const Helper *helper = &g->helpers[index];
        if (helper->tasks > g->tasks_left ||
            (helper->parameter == TAKES_HANDLE && g->handles.count == 0))
            continue;
        g->tasks_left -= helper->tasks;
        text_printf(g->out, "%c(", 'f' + index);
        if (helper->parameter == TAKES_TAG)
            text_printf(g->out, "\"%c\"", 'a' + g->tags++ % LETTERS);
        if (helper->parameter == TAKES_HANDLE)
            add_handle(g);
        add(g, ")");
        return;
    }
    add(g, "sleep(");
    add_duration(g);
    add(g, ")");
}

static void add_operand(Generator *g) {
    if (g->handles.count && one_in(g, 4))
        add_handle(g);
    else
        add_call(g);
}

/* An await ends by showing that it returned, and sometimes what. */
static bool begin_await(Generator *g) {
    bool keeps_result = one_in(g, 3);
    begin_line(g, keeps_result ? "r = await " : "await ");
    return keeps_result;
}

static void end_await(Generator *g, bool keeps_result) {
    add(g, "\n");
    if (keeps_result || !one_in(g, 4))
        print_label(g, "", keeps_result ? " + r" : "");
}

static void write_statements(Generator *g, uint32_t most);

static void write_block(Generator *g) {
    Handles outside = g->handles;
    g->depth++;
    write_statements(g, 1 + below(g, 3));
    g->depth--;
    /* The block may have dropped some, so only those in both sets are still sure. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < g->handles.count; i++)
        for (uint32_t j = 0; j < outside.count; j++)
            if (g->handles.numbers[i] == outside.numbers[j])
                g->handles.numbers[kept++] = outside.numbers[j];
    g->handles.count = kept;
}

static void write_print(Generator *g) {
    print_label(g, "", "");
}

static void write_sleep(Generator *g) {
    begin_line(g, "await sleep(");
    add_duration(g);
    add(g, ")");
    end_await(g, false);
}

static void write_yield(Generator *g) {
    begin_line(g, "await yield_now()");
    end_await(g, false);
}

static void write_defer(Generator *g) {
    print_label(g, "defer ", "");
}

static void write_spawn(Generator *g) {
    uint32_t number = ++g->variables;
    begin_line(g, "");
    text_printf(g->out, "t%u = %s ", number, one_in(g, 8) ? "detach" : "spawn");
    add_call(g);
    add(g, "\n");
    if (g->handles.count < MAX_HANDLES)
        g->handles.numbers[g->handles.count++] = number;
}

static void write_forgotten_task(Generator *g) {
    begin_line(g, one_in(g, 2) ? "spawn " : "detach ");
    add_call(g);
    add(g, "\n");
}

/* A call that is awaited later, or never. */
static void write_bare_call(Generator *g) {
    uint32_t number = ++g->variables;
    begin_line(g, "");
    text_printf(g->out, "c%u = ", number);
    add_call(g);
    add(g, "\n");
    write_print(g);
    if (one_in(g, 3))
        return;
    bool keeps_result = begin_await(g);
    text_printf(g->out, "c%u", number);
    end_await(g, keeps_result);
}

static void write_await(Generator *g, void (*add_awaited)(Generator *)) {
    bool keeps_result = begin_await(g);
    add_awaited(g);
    end_await(g, keeps_result);
}

static void write_await_call(Generator *g) {
    write_await(g, add_call);
}

static void write_await_handle(Generator *g) {
    write_await(g, add_handle);
}

static void add_timeout(Generator *g) {
    text_printf(g->out, "timeout(%u, ", 1 + below(g, 3));
    add_operand(g);
    add(g, ")");
}

static void add_shield(Generator *g) {
    add(g, "shield(");
    add_operand(g);
    add(g, ")");
}

static void add_join_or_race(Generator *g) {
    bool has_third = g->tasks_left > 0 && one_in(g, 5);
    g->tasks_left -= has_third;
    add(g, one_in(g, 2) ? "join(" : "race(");
    for (uint32_t i = 0; i < 2U + has_third; i++) {
        add(g, i ? ", " : "");
        add_operand(g);
    }
    add(g, ")");
}

static void write_timeout(Generator *g) {
    write_await(g, add_timeout);
}

static void write_shield(Generator *g) {
    write_await(g, add_shield);
}

static void write_join_or_race(Generator *g) {
    write_await(g, add_join_or_race);
}

static void write_cancel(Generator *g) {
    begin_line(g, "cancel ");
    add_handle(g);
    add(g, "\n");
}

static void write_drop(Generator *g) {
    begin_line(g, "");
    text_printf(g->out, "drop(t%u)\n", g->handles.numbers[--g->handles.count]);
}

static void write_cancel_check(Generator *g) {
    begin_line(g, "if is_cancelled():\n");
    print_label(g, "  ", "");
}

static void write_try(Generator *g) {
    begin_line(g, "try:\n");
    write_block(g);
    bool has_catch = !one_in(g, 3);
    if (has_catch) {
        begin_line(g, "catch e:\n");
        print_label(g, "  ", " + e");
        if (one_in(g, 4))
            begin_line(g, "  throw e\n");
    }
    if (!has_catch || one_in(g, 4)) {
        begin_line(g, "finally:\n");
        print_label(g, "  ", "");
        if (one_in(g, 2))
            write_block(g);
    }
}

/* Its body makes no task and drops no handle, since it runs twice. */
static void write_loop(Generator *g) {
    begin_line(g, "for n in range(2):\n");
    g->depth++;
    print_label(g, "", " + n");
    (one_in(g, 2) ? write_yield : write_sleep)(g);
    g->depth--;
}

static void write_count(Generator *g) {
    if (one_in(g, 2)) {
        begin_line(g, "count += 1\n");
        return;
    }
    begin_line(g, "seen = count\n");
    (one_in(g, 2) ? write_yield : write_sleep)(g);
    begin_line(g, "count = seen + 1\n");
}

/* A wait on a resource, which mostly has a timeout since nobody need ever end it. */
static void write_wait(Generator *g, const char *start, bool takes_label) {
    bool keeps_result = begin_await(g), is_bounded = !one_in(g, 4);
    if (is_bounded)
        text_printf(g->out, "timeout(%u, ", 1 + below(g, 3));
    add(g, start);
    if (takes_label)
        add_label(g);
    add(g, is_bounded ? "))" : ")");
    end_await(g, keeps_result);
}

static void write_channel_use(Generator *g) {
    uint32_t choice = below(g, 9);
    if (choice == 0)
        begin_line(g, "tx.close()\n");
    else
        write_wait(g, choice % 2 ? "tx.send(" : "rx.recv(", choice % 2);
}

static void write_locked(Generator *g) {
    begin_line(g, "async with lock:\n");
    g->depth++;
    write_print(g);
    (one_in(g, 2) ? write_yield : write_sleep)(g);
    g->depth--;
}

static void write_event_use(Generator *g) {
    if (one_in(g, 2))
        begin_line(g, "signal.set()\n");
    else
        write_wait(g, "signal.wait(", false);
}

static void write_token_use(Generator *g) {
    static const char *const uses[] = {"stop.cancel()\n", "stop.check()\n",
                                       "await sleep(2, stop)\n"};
    begin_line(g, uses[below(g, COUNT_OF(uses))]);
    write_print(g);
}

static void write_group(Generator *g) {
    static const char *const endings[] = {"print(await group.next())\n", "group.cancel()\n",
                                          "async for result in group: print(result)\n", "pass\n"};
    begin_line(g, "scope as group:\n");
    g->depth++;
    for (int i = 0; i < 2; i++) {
        begin_line(g, "group.spawn(");
        add_call(g);
        add(g, ")\n");
    }
    (one_in(g, 2) ? write_print : write_sleep)(g);
    uint32_t ending = below(g, COUNT_OF(endings));
    begin_line(g, endings[ending == 1 && !(g->features & GENERATE_CANCEL) ? 0 : ending]);
    g->depth--;
    write_print(g);
}

typedef struct {
    void (*write)(Generator *);
    uint32_t weight;
    uint32_t tasks;   /* that it makes itself */
    uint32_t feature; /* that it needs */
    bool needs_handle, needs_helper, nests;
} Statement;

static const Statement STATEMENTS[] = {
    {write_print, .weight = 5},
    {write_sleep, .weight = 14},
    {write_yield, .weight = 4},
    {write_defer, .weight = 4},
    {write_try, .weight = 9, .nests = true},
    {write_loop, .weight = 1},
    {write_cancel_check, .weight = 1},
    {write_count, .weight = 4, .feature = GENERATE_GLOBALS},
    {write_spawn, .weight = 18, .tasks = 1, .needs_helper = true},
    {write_forgotten_task, .weight = 3, .tasks = 1, .needs_helper = true},
    {write_bare_call, .weight = 3, .tasks = 1, .needs_helper = true},
    {write_await_call, .weight = 5, .needs_helper = true},
    {write_timeout, .weight = 6, .tasks = 1, .needs_helper = true},
    {write_shield, .weight = 3, .tasks = 1, .needs_helper = true},
    {write_join_or_race, .weight = 7, .tasks = 2, .needs_helper = true},
    {write_await_handle, .weight = 12, .needs_handle = true},
    {write_cancel, .weight = 14, .feature = GENERATE_CANCEL, .needs_handle = true},
    {write_drop, .weight = 2, .needs_handle = true},
    {write_channel_use, .weight = 24, .tasks = 1, .feature = GENERATE_CHANNELS},
    {write_locked, .weight = 14, .feature = GENERATE_LOCKS},
    {write_event_use, .weight = 14, .tasks = 1, .feature = GENERATE_EVENTS},
    {write_token_use, .weight = 14, .feature = GENERATE_TOKENS},
    {write_group, .weight = 14, .tasks = 2, .feature = GENERATE_GROUPS, .needs_helper = true},
};

static uint32_t weight_here(const Generator *g, const Statement *statement) {
    bool fits = statement->tasks <= g->tasks_left && !(statement->feature & ~g->features) &&
                (!statement->needs_handle || g->handles.count > 0) &&
                (!statement->needs_helper || g->helper_count > 0) &&
                (!statement->nests || g->depth < MAX_NESTING);
    return fits ? statement->weight : 0;
}

static const Statement *pick_statement(Generator *g) {
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++)
        total += weight_here(g, &STATEMENTS[i]);
    const Statement *statement = STATEMENTS;
    for (uint32_t ticket = below(g, total); ticket >= weight_here(g, statement); statement++)
        ticket -= weight_here(g, statement);
    return statement;
}

/* At least one, however few are left. */
static void write_statements(Generator *g, uint32_t most) {
    do {
        const Statement *statement = pick_statement(g);
        g->statements_left -= g->statements_left > 0;
        g->tasks_left -= statement->tasks;
        statement->write(g);
    } while (--most > 0 && g->statements_left > 0);
}

/* Returns how many of the allowed tasks it makes. */
static uint32_t write_body(Generator *g, Parameter parameter, uint32_t statements, uint32_t tasks) {
    g->parameter = parameter;
    g->statements_left = statements;
    g->tasks_left = tasks;
    g->variables = 0;
    g->handles = (Handles){.count = parameter == TAKES_HANDLE};
    g->depth = 1;
    write_statements(g, statements);
    return tasks - g->tasks_left;
}

static void write_helper(Generator *g, uint32_t statements, uint32_t tasks) {
    static const char *const parameters[] = {"", "tag", "t0"};
    Parameter parameter = one_in(g, 2) ? TAKES_TAG : TAKES_NOTHING;
    if (g->helper_count > 0 && one_in(g, 6))
        parameter = TAKES_HANDLE;
    char name = (char)('f' + g->helper_count);
    text_printf(g->out, "async fn %c(%s):\n", name, parameters[parameter]);
    Helper helper = {parameter, write_body(g, parameter, statements, tasks)};
    uint32_t ending = below(g, 5);
    if (ending < 3)
        text_printf(g->out, "  %s \"%c\"\n", ending == 0 ? "throw" : "return", name);
    add(g, "\n");
    g->helpers[g->helper_count++] = helper;
}

/* Keeps about two thirds of the toolkit's parts, and makes the resources that they share. */
static void write_resources(Generator *g) {
    static const struct {
        GenerateFeature feature;
        const char *line;
    } parts[] = {{GENERATE_CHANNELS, "tx, rx = channel(1)\n"},
                 {GENERATE_LOCKS, "lock = mutex()\n"},
                 {GENERATE_EVENTS, "signal = event()\n"},
                 {GENERATE_TOKENS, "stop = token()\n"},
                 {GENERATE_GROUPS, ""}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (g->features & parts[i].feature && !one_in(g, 3))
            add(g, parts[i].line);
        else
            g->features &= ~(uint32_t)parts[i].feature;
    }
}

void generate_program(const GenerateOptions *options, Text *out) {
    Generator g = {.out = out, .random = options->seed, .features = options->features};
    uint32_t tasks = (options->tasks ? options->tasks : GENERATE_MAX_TASKS) - 1;
    if (options->seed % TOOLKIT_ONE_IN != 0)
        g.features &= ~(uint32_t)GENERATE_TOOLKIT;
    write_resources(&g);
    if (!one_in(&g, 4))
        g.features &= ~(uint32_t)GENERATE_GLOBALS;
    if (g.features & GENERATE_GLOBALS)
        add(&g, "count = 0\n\n");

    uint32_t helpers = 1 + below(&g, options->size < 2 * MAX_HELPERS ? 2 : MAX_HELPERS);
    uint32_t share = options->size / (helpers + 2) + 1;
    for (uint32_t i = 0; i < helpers; i++)
        write_helper(&g, 1 + below(&g, share), tasks / 2);
    add(&g, "async fn main():\n");
    write_body(&g, TAKES_NOTHING, share + 1 + below(&g, share), tasks);
    if (!one_in(&g, 3))
        write_sleep(&g);
    if (g.features & GENERATE_GLOBALS)
        begin_line(&g, "print(count)\n");
}
