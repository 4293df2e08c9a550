/* The generator's statements that keep a wait, a promise or a generator, to use it later. */
#include "generate/generator.h"

/* A wait that may fail in the runtime's own words, which are therefore not printed. */
static void write_attempt(Generator *g, const char *start, uint32_t number, const char *end) {
    begin_line(g, "try:\n");
    begin_line(g, "  r = await ");
    text_printf(g->out, "%s%u%s\n", start, number, end);
    generate_print_line(g, "  ", " + r");
    begin_line(g, "catch:\n");
    generate_print_line(g, "  ", "");
}

/* Begins the assignment of a new variable, and returns its number. */
static uint32_t begin_keeping(Generator *g) {
    begin_line(g, "");
    text_printf(g->out, "k%u = ", ++g->variables);
    return g->variables;
}

static void add_combinator(Generator *g) {
    static const char *const starts[] = {"timeout(2, ", "shield(", "join(sleep(1), ",
                                         "race(sleep(2), "};
    add(g, starts[below(g, COUNT_OF(starts))]);
    generate_call(g);
    add(g, ")");
}

/* A sleep or combinator that is made some time before it is awaited. */
static void write_early_wait(Generator *g) {
    uint32_t number = begin_keeping(g);
    if (one_in(g, 2))
        text_printf(g->out, "sleep(%u)", 1 + below(g, 3));
    else
        add_combinator(g);
    add(g, "\n");
    generate_pause(g);
    bool keeps_result = generate_await_start(g);
    text_printf(g->out, "k%u", number);
    generate_await_end(g, keeps_result);
}

static void write_nested_combinator(Generator *g) {
    static const char *const starts[] = {"timeout(1, ", "timeout(3, ", "join(yield_now(), ",
                                         "race(sleep(1), "};
    bool keeps_result = generate_await_start(g);
    add(g, starts[below(g, COUNT_OF(starts))]);
    add_combinator(g);
    add(g, ")");
    generate_await_end(g, keeps_result);
}

/* A call that a variable still holds when it times out or loses a race. */
static void write_held_operand(Generator *g) {
    uint32_t number = begin_keeping(g);
    if (g->features & GENERATE_LOCKS && one_in(g, 2))
        add(g, "locked()");
    else
        generate_call(g);
    add(g, "\n");
    bool keeps_result = generate_await_start(g);
    text_printf(g->out, one_in(g, 2) ? "timeout(1, k%u)" : "race(k%u, sleep(1))", number);
    generate_await_end(g, keeps_result);
    if (one_in(g, 2))
        generate_pause(g);
    if (!one_in(g, 3))
        write_attempt(g, "k", number, "");
}

static void write_held_generator(Generator *g) {
    uint32_t number = begin_keeping(g);
    add(g, "letters()\n");
    write_attempt(g, "k", number, ".next()");
    if (g->features & GENERATE_OVERLAPS && one_in(g, 2))
        write_attempt(g, "timeout(1, k", number, ".next())");
    if (one_in(g, 2))
        write_attempt(g, "k", number, ".next()");
    if (one_in(g, 3)) {
        begin_line(g, "");
        text_printf(g->out, "held.append(k%u)\n", number);
    }
}

static void write_promise_timeout(Generator *g) {
    generate_bounded_wait(g, "result");
}

/* A callback whose handle is awaited, or cancelled. */
static void write_held_callback(Generator *g) {
    static const char *const starts[] = {
        "after(1, fn(): ", "after(0, fn(): ", "after(1, async fn(): ", "result.then(fn(value): ",
        "result.then(async fn(value): "};
    uint32_t number = begin_keeping(g);
    const char *start = starts[below(g, COUNT_OF(starts))];
    bool is_timer = *start == 'a'; /* every runtime can cancel one */
    text_printf(g->out, "%sprint(", start);
    generate_label(g);
    add(g, "))\n");
    if (one_in(g, 2))
        generate_pause(g);
    if ((is_timer || g->features & GENERATE_CANCEL) && one_in(g, 3)) {
        begin_line(g, "");
        text_printf(g->out, "cancel k%u\n", number);
    }
    write_attempt(g, "k", number, "");
}

static void write_receiver_close(Generator *g) {
    begin_line(g, "rx.close()\n");
}

/* Gives a promise where JavaScript waits for it, or awaits what is no promise. */
static void write_adoption(Generator *g) {
    static const struct {
        const char *start, *end;
    } ways[] = {{"hand_on(", ")"},
                {"resolved(", ")"},
                {"resolved(1).then(fn(value): ", ")"},
                {"join(5, hand_on(", "))"},
                {"race(yielding(", ").next(), sleep(1))"}};
    uint32_t way = below(g, COUNT_OF(ways));
    if (one_in(g, 2))
        generate_print_line(g, "detach ticks(fn(n): ", " + n)");
    bool keeps_result = generate_await_start(g);
    add(g, ways[way].start);
    if (one_in(g, 2))
        add(g, one_in(g, 2) ? "resolved(2)" : "3");
    else
        generate_call(g);
    add(g, ways[way].end);
    generate_await_end(g, keeps_result);
}

const Statement GENERATE_KEPT_STATEMENTS[] = {
    {write_early_wait, .weight = 14, .tasks = 2, .feature = GENERATE_KEPT},
    {write_nested_combinator, .weight = 10, .tasks = 3, .feature = GENERATE_KEPT},
    {write_held_operand, .weight = 16, .tasks = 2, .feature = GENERATE_KEPT},
    {write_held_generator, .weight = 14, .tasks = 1,
     .feature = GENERATE_KEPT | GENERATE_GENERATORS},
    {write_promise_timeout, .weight = 14, .tasks = 1,
     .feature = GENERATE_KEPT | GENERATE_CALLBACKS},
    {write_held_callback, .weight = 14, .tasks = 1, .feature = GENERATE_KEPT | GENERATE_CALLBACKS},
    {write_receiver_close, .weight = 6, .feature = GENERATE_KEPT | GENERATE_CHANNELS},
    {write_adoption, .weight = 40, .tasks = 2, .feature = GENERATE_ADOPTION},
    {0},
};

const Declaration GENERATE_KEPT_DECLARATIONS[] = {
    {GENERATE_KEPT | GENERATE_LOCKS, "async fn locked():\n"
                                     "  async with lock:\n"
                                     "    await sleep(2)\n"
                                     "    print(\"unlocks\")\n\n"},
    {GENERATE_KEPT | GENERATE_GENERATORS, "held = []\n\n"
                                          "async fn letters():\n"
                                          "  defer print(\"no more\")\n"
                                          "  yield \"x\"\n"
                                          "  await sleep(2)\n"
                                          "  yield \"y\"\n\n"},
    {GENERATE_ADOPTION, "async fn hand_on(promised): return promised\n\n"
                        "async fn yielding(promised): yield promised\n\n"
                        "fn resolved(value):\n"
                        "  give, promised = promise()\n"
                        "  give(value)\n"
                        "  return promised\n\n"
                        "async fn ticks(show):\n"
                        "  for n in range(5):\n"
                        "    await n\n"
                        "    show(n)\n\n"},
    {0},
};
