/* The generator's statements of the core language, and the choice among all statements. */
#include <assert.h>

#include "generate/generator.h"

void generate_label(Generator *g) {
    uint32_t label = g->labels++;
    text_printf(g->out, "%s\"%c", g->parameter == TAKES_TAG ? "tag + " : "", 'A' + label % LETTERS);
    if (label >= LETTERS)
        text_printf(g->out, "%u", label / LETTERS);
    add(g, "\"");
}

void generate_print_line(Generator *g, const char *start, const char *rest) {
    begin_line(g, start);
    add(g, "print(");
    generate_label(g);
    text_printf(g->out, "%s)\n", rest);
}

static void add_handle(Generator *g) {
    text_printf(g->out, "t%u", g->handles.numbers[below(g, g->handles.count)]);
}

static void add_duration(Generator *g) {
    static const uint32_t seconds[] = {0, 1, 1, 1, 2, 2, 2, 3, 3, 4};
    text_printf(g->out, "%u", seconds[below(g, COUNT_OF(seconds))]);
}

void generate_call(Generator *g) {
    uint32_t first = g->helper_count ? below(g, g->helper_count) : 0;
    if (g->features & GENERATE_TREES && !one_in(g, 4))
        first = g->helper_count - 1; /* the newest, for a tall tree */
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
        generate_call(g);
}

bool generate_await_start(Generator *g) {
    bool keeps_result = one_in(g, 3);
    begin_line(g, keeps_result ? "r = await " : "await ");
    return keeps_result;
}

void generate_await_end(Generator *g, bool keeps_result) {
    add(g, "\n");
    if (keeps_result || !one_in(g, 4))
        generate_print_line(g, "", keeps_result ? " + r" : "");
}

void generate_block(Generator *g) {
    Handles outside = g->handles;
    g->depth++;
    generate_statements(g, 1 + below(g, 3));
    g->depth--;
    /* Keep the handles that were assigned before the block and that it did not drop. The block may
     * not run to its end, so its own handles cannot be relied on. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < g->handles.count; i++)
        for (uint32_t j = 0; j < outside.count; j++)
            if (g->handles.numbers[i] == outside.numbers[j])
                g->handles.numbers[kept++] = outside.numbers[j];
    g->handles.count = kept;
}

void generate_print(Generator *g) {
    generate_print_line(g, "", "");
}

void generate_sleep(Generator *g) {
    begin_line(g, "await sleep(");
    add_duration(g);
    add(g, ")");
    generate_await_end(g, false);
}

static void write_yield(Generator *g) {
    begin_line(g, "await yield_now()");
    generate_await_end(g, false);
}

void generate_pause(Generator *g) {
    (one_in(g, 2) ? write_yield : generate_sleep)(g);
}

static void write_defer(Generator *g) {
    generate_print_line(g, "defer ", "");
}

static void write_spawn(Generator *g) {
    uint32_t number = ++g->variables;
    begin_line(g, "");
    text_printf(g->out, "t%u = %s ", number, one_in(g, 8) ? "detach" : "spawn");
    generate_call(g);
    add(g, "\n");
    if (g->handles.count < MAX_HANDLES)
        g->handles.numbers[g->handles.count++] = number;
}

static void write_forgotten_task(Generator *g) {
    begin_line(g, one_in(g, 2) ? "spawn " : "detach ");
    generate_call(g);
    add(g, "\n");
}

/* A call that is awaited later, or never. */
static void write_bare_call(Generator *g) {
    uint32_t number = ++g->variables;
    begin_line(g, "");
    text_printf(g->out, "c%u = ", number);
    generate_call(g);
    add(g, "\n");
    generate_print(g);
    if (one_in(g, 3))
        return;
    bool keeps_result = generate_await_start(g);
    text_printf(g->out, "c%u", number);
    generate_await_end(g, keeps_result);
}

static void write_await(Generator *g, void (*add_awaited)(Generator *)) {
    bool keeps_result = generate_await_start(g);
    add_awaited(g);
    generate_await_end(g, keeps_result);
}

static void write_await_call(Generator *g) {
    write_await(g, generate_call);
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
    generate_print_line(g, "  ", "");
}

static void write_try(Generator *g) {
    begin_line(g, "try:\n");
    generate_block(g);
    bool has_catch = !one_in(g, 3);
    if (has_catch) {
        begin_line(g, "catch e:\n");
        generate_print_line(g, "  ", " + e");
        if (one_in(g, 4))
            begin_line(g, "  throw e\n");
    }
    if (!has_catch || one_in(g, 4)) {
        begin_line(g, "finally:\n");
        generate_print_line(g, "  ", "");
        if (one_in(g, 2))
            generate_block(g);
    }
}

/* The body of the loop runs twice, so it must not make a task or drop a handle. */
static void write_loop(Generator *g) {
    begin_line(g, "for n in range(2):\n");
    g->depth++;
    generate_print_line(g, "", " + n");
    generate_pause(g);
    g->depth--;
}

static void write_count(Generator *g) {
    if (one_in(g, 2)) {
        begin_line(g, "count += 1\n");
        return;
    }
    begin_line(g, "seen = count\n");
    generate_pause(g);
    begin_line(g, "count = seen + 1\n");
}

/* Spawns a task and cancels it after a pause, in which it can start tasks of its own. */
static void write_cancelled_task(Generator *g) {
    uint32_t number = g->variables + 1;
    write_spawn(g);
    begin_line(g, one_in(g, 2) ? "await yield_now()\n" : "await sleep(1)\n");
    begin_line(g, "");
    text_printf(g->out, "cancel t%u\n", number);
    generate_print(g);
}

static void write_block_call(Generator *g) {
    begin_line(g, one_in(g, 2) ? "block(1)\n" : "defer block(2)\n");
}

static void write_thread_check(Generator *g) {
    begin_line(g, "if worker() == 0:\n");
    generate_print_line(g, "  ", "");
}

static void write_lost_task(Generator *g) {
    begin_line(g, "spawn stuck()\n");
    generate_pause(g);
    begin_line(g, "allocate()\n");
    generate_print(g);
}

static const Statement STATEMENTS[] = {
    {generate_print, .weight = 5},
    {generate_sleep, .weight = 14},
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
    {write_cancelled_task, .weight = 60, .tasks = 1, .feature = GENERATE_TREES | GENERATE_CANCEL,
     .needs_helper = true},
    {write_block_call, .weight = 16, .feature = GENERATE_BLOCKING},
    {write_thread_check, .weight = 30, .feature = GENERATE_THREADS},
    {write_lost_task, .weight = 10, .tasks = 1, .feature = GENERATE_LOST_TASKS},
    {0},
};

static uint32_t weight_here(const Generator *g, const Statement *statement) {
    bool fits = statement->tasks <= g->tasks_left && !(statement->feature & ~g->features) &&
                (!statement->needs_handle || g->handles.count > 0) &&
                (!statement->needs_helper || g->helper_count > 0) &&
                (!statement->nests || g->depth < MAX_NESTING);
    return fits ? statement->weight : 0;
}

static const Statement *const TABLES[] = {STATEMENTS, GENERATE_TOOLKIT_STATEMENTS,
                                          GENERATE_KEPT_STATEMENTS, GENERATE_PERMIT_STATEMENTS,
                                          GENERATE_LIBRARY_STATEMENTS};

static const Statement *pick_statement(Generator *g) {
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        for (const Statement *row = TABLES[i]; row->write; row++)
            total += weight_here(g, row);
    assert(total > 0); /* a print fits anywhere */
    uint32_t ticket = below(g, total);
    for (size_t i = 0;; i++)
        for (const Statement *row = TABLES[i]; row->write; row++) {
            if (ticket < weight_here(g, row))
                return row;
            ticket -= weight_here(g, row);
        }
}

void generate_statements(Generator *g, uint32_t most) {
    do {
        const Statement *statement = pick_statement(g);
        g->statements_left -= g->statements_left > 0;
        g->tasks_left -= statement->tasks;
        statement->write(g);
    } while (--most > 0 && g->statements_left > 0);
}
