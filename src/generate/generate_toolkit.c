/* The generator's statements that use the toolkit. */
#include "generate/generator.h"

/* Writes a wait on a resource such as a channel. Nothing ensures that the wait ends, so three in
 * four get a timeout. */
static void write_wait(Generator *g, const char *start, bool takes_label) {
    bool keeps_result = generate_await_start(g), is_bounded = !one_in(g, 4);
    if (is_bounded)
        text_printf(g->out, "timeout(%u, ", 1 + below(g, 3));
    add(g, start);
    if (takes_label)
        generate_label(g);
    add(g, is_bounded ? "))" : ")");
    generate_await_end(g, keeps_result);
}

void generate_bounded_wait(Generator *g, const char *op) {
    bool keeps_result = generate_await_start(g);
    text_printf(g->out, "timeout(%u, %s)", 1 + below(g, 3), op);
    generate_await_end(g, keeps_result);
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
    generate_print(g);
    generate_pause(g);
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
    generate_print(g);
}

static void write_group(Generator *g) {
    static const char *const endings[] = {"print(await group.next())\n", "group.cancel()\n",
                                          "async for result in group: print(result)\n", "pass\n"};
    begin_line(g, "scope as group:\n");
    g->depth++;
    for (int i = 0; i < 2; i++) {
        begin_line(g, "group.spawn(");
        generate_call(g);
        add(g, ")\n");
    }
    (one_in(g, 2) ? generate_print : generate_sleep)(g);
    uint32_t ending = below(g, COUNT_OF(endings));
    begin_line(g, endings[ending == 1 && !(g->features & GENERATE_CANCEL) ? 0 : ending]);
    g->depth--;
    generate_print(g);
}

/* A group around any statements, which may fail or be cancelled. */
static void write_open_group(Generator *g) {
    begin_line(g, "scope:\n");
    generate_print_line(g, "  defer ", "");
    begin_line(g, "  spawn ");
    generate_call(g);
    add(g, "\n");
    if (g->features & GENERATE_BLOCKING && one_in(g, 2))
        begin_line(g, "  defer block(2)\n");
    generate_block(g);
    if (one_in(g, 2))
        begin_line(g, "  await sleep(3)\n");
}

static void write_callback(Generator *g) {
    static const char *const starts[] = {
        "after(1, fn(): ", "after(2, fn(): ", "result.then(fn(value): "};
    generate_print_line(g, starts[below(g, COUNT_OF(starts))], "");
    text_truncate(g->out, g->out->length - 1);
    add(g, ")\n");
}

static void write_promise_use(Generator *g) {
    if (one_in(g, 2)) {
        write_wait(g, "future(poll", false);
    } else if (one_in(g, 2)) {
        begin_line(g, "await result\n");
        generate_print(g);
    } else {
        begin_line(g, "settle()\n");
    }
}

static void write_iteration(Generator *g) {
    begin_line(g, "async for n in numbers():\n");
    generate_print_line(g, "  ", " + n");
    if (one_in(g, 3))
        begin_line(g, "  break\n");
}

static void write_pipe_use(Generator *g) {
    if (one_in(g, 2)) {
        write_wait(g, "reader.read_line(", false);
        return;
    }
    begin_line(g, "await writer.write(");
    generate_label(g);
    add(g, " + \"\\n\")");
    generate_await_end(g, false);
}

const Statement GENERATE_TOOLKIT_STATEMENTS[] = {
    {write_channel_use, .weight = 24, .tasks = 1, .feature = GENERATE_CHANNELS},
    {write_locked, .weight = 14, .feature = GENERATE_LOCKS},
    {write_event_use, .weight = 14, .tasks = 1, .feature = GENERATE_EVENTS},
    {write_token_use, .weight = 14, .feature = GENERATE_TOKENS},
    {write_group, .weight = 14, .tasks = 2, .feature = GENERATE_GROUPS, .needs_helper = true},
    {write_open_group, .weight = 40, .tasks = 1, .feature = GENERATE_GROUPS | GENERATE_TREES,
     .needs_helper = true, .nests = true},
    {write_callback, .weight = 14, .tasks = 1, .feature = GENERATE_CALLBACKS},
    {write_promise_use, .weight = 24, .tasks = 1, .feature = GENERATE_CALLBACKS},
    {write_iteration, .weight = 14, .feature = GENERATE_GENERATORS},
    {write_pipe_use, .weight = 40, .tasks = 1, .feature = GENERATE_PIPES},
    {0},
};

/* Declarations for programs with promises and futures. A timer calls `settle` in case nothing else
 * does, which resolves the promise and wakes the futures. */
static const char PROMISE[] = "resolve, result = promise()\n"
                              "wakers = []\n"
                              "is_settled = false\n\n"
                              "fn settle():\n"
                              "  is_settled = true\n"
                              "  resolve(\"v\")\n"
                              "  for waker in wakers: waker.wake()\n\n"
                              "fn poll(waker):\n"
                              "  wakers.append(waker)\n"
                              "  if is_settled: return ready(\"w\")\n"
                              "  return pending\n\n"
                              "after(3, settle)\n\n";

static const char NUMBERS[] = "async fn numbers():\n"
                              "  defer print(\"closed\")\n"
                              "  yield 1\n"
                              "  await sleep(1)\n"
                              "  yield 2\n\n";

static void declare(Generator *g, const Declaration *rows) {
    for (; rows->code; rows++)
        if (!(rows->features & ~g->features))
            add(g, rows->code);
}

void generate_resources(Generator *g) {
    static const struct {
        GenerateFeature feature;
        const char *line;
    } parts[] = {{GENERATE_CHANNELS, "tx, rx = channel(1)\n"},
                 {GENERATE_LOCKS, "lock = mutex()\n"},
                 {GENERATE_EVENTS, "signal = event()\n"},
                 {GENERATE_TOKENS, "stop = token()\n"},
                 {GENERATE_GROUPS, ""},
                 {GENERATE_PIPES, "reader, writer = pipe()\n"},
                 {GENERATE_CALLBACKS, PROMISE},
                 {GENERATE_GENERATORS, NUMBERS},
                 {GENERATE_BLOCK_ON, ""},
                 {GENERATE_QUEUES, ""},
                 {GENERATE_CONDITIONS, ""}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (g->features & parts[i].feature && !one_in(g, 3))
            add(g, parts[i].line);
        else
            g->features &= ~(uint32_t)parts[i].feature;
    }
    if (g->features & GENERATE_SEMAPHORES)
        text_printf(g->out, "gate = semaphore(%u)\n", 1 + below(g, 2));
    declare(g, GENERATE_KEPT_DECLARATIONS);
    declare(g, GENERATE_LIBRARY_DECLARATIONS);
}
