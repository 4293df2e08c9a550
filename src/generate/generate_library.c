/* The generator's statements that use the library, errors with kinds, values and actors. */
#include "generate/generator.h"

static void write_queue_use(Generator *g) {
    uint32_t choice = below(g, 5);
    if (choice < 2) {
        generate_bounded_wait(g, "jobs.put(\"job\")");
    } else if (choice < 4) {
        begin_line(g, "if await timeout(2, jobs.get()):\n");
        g->depth++;
        generate_pause(g);
        begin_line(g, "jobs.task_done()\n");
        g->depth--;
    } else {
        generate_bounded_wait(g, "jobs.join()");
    }
}

static void write_condition_use(Generator *g) {
    static const char *const uses[] = {"changed.notify()\n", "changed.notify_all()\n",
                                       "await timeout(2, changed.wait())\n",
                                       "await timeout(1, changed.wait())\n"};
    begin_line(g, "async with changed:\n");
    g->depth++;
    begin_line(g, uses[below(g, COUNT_OF(uses))]);
    generate_print(g);
    g->depth--;
}

static void write_fail_after(Generator *g) {
    begin_line(g, "r = try await fail_after(");
    text_printf(g->out, "%u, ", 1 + below(g, 3));
    generate_call(g);
    add(g, ") catch Timeout as e -> e.kind");
    generate_await_end(g, true);
}

static void add_two_calls(Generator *g) {
    generate_call(g);
    add(g, ", ");
    generate_call(g);
    add(g, ")");
}

static void write_wait_first(Generator *g) {
    begin_line(g, "done, rest = await wait_first(");
    add_two_calls(g);
    add(g, "\n");
    generate_print_line(g, "", " + len(done)");
}

static void write_wait_all(Generator *g) {
    begin_line(g, "r = await wait_all(");
    add_two_calls(g);
    generate_await_end(g, true);
}

static void write_on_done(Generator *g) {
    begin_line(g, "on_done(");
    generate_call(g);
    add(g, ", fn(ending): print(");
    generate_label(g);
    add(g, " + ending.ok))\n");
}

static void write_until(Generator *g) {
    begin_line(g, "after(1, fn(): stop.cancel())\n");
    begin_line(g, "r = try await until(stop, ");
    generate_call(g);
    add(g, ") catch Cancelled as e -> e.kind");
    generate_await_end(g, true);
}

static void write_catch_by_kind(Generator *g) {
    static const char *const kinds[] = {"Refused", "Busy", "Cancelled", "Error"};
    bool is_star = g->features & GENERATE_ERROR_GROUPS && one_in(g, 3);
    begin_line(g, "try:\n");
    generate_block(g);
    if (one_in(g, 2))
        begin_line(g, one_in(g, 2) ? "  throw Busy(\"busy\")\n" : "  throw Refused(\"no\")\n");
    begin_line(g, is_star ? "catch* " : "catch ");
    text_printf(g->out, "%s as e:\n", kinds[below(g, COUNT_OF(kinds))]);
    generate_print_line(g, "  ", is_star ? " + e.errors" : " + e.kind");
    if (!is_star && one_in(g, 2)) {
        begin_line(g, "catch e:\n");
        generate_print_line(g, "  ", " + e.kind + e.message");
    }
}

static void write_value_use(Generator *g) {
    static const char *const uses[] = {"totals[\"a\"] = totals.get(\"a\", 0) + 1\n",
                                       "state.steps += 1\n",
                                       "print(f\"{state.steps:>3}\", totals)\n",
                                       "await sleep(choose(1, 2))\n", "await nap(label = \"z\")\n"};
    begin_line(g, uses[below(g, COUNT_OF(uses))]);
}

static void write_actor_call(Generator *g) {
    begin_line(g, one_in(g, 2) ? "await deposit(bank, " : "spawn deposit(bank, ");
    text_printf(g->out, "%u)\n", below(g, 2));
}

const Statement GENERATE_LIBRARY_STATEMENTS[] = {
    {write_queue_use, .weight = 30, .tasks = 1, .feature = GENERATE_QUEUES},
    {write_condition_use, .weight = 24, .feature = GENERATE_CONDITIONS},
    {write_fail_after, .weight = 10, .tasks = 1, .feature = GENERATE_VALUES},
    {write_wait_first, .weight = 10, .tasks = 2, .feature = GENERATE_WAIT_FIRST},
    {write_wait_all, .weight = 10, .tasks = 2, .feature = GENERATE_WAIT_ALL},
    {write_on_done, .weight = 10, .tasks = 2, .feature = GENERATE_ON_DONE},
    {write_until, .weight = 14, .tasks = 3, .feature = GENERATE_UNTIL | GENERATE_TOKENS},
    {write_catch_by_kind, .weight = 16, .feature = GENERATE_VALUES, .nests = true},
    {write_value_use, .weight = 12, .feature = GENERATE_VALUES},
    {write_actor_call, .weight = 30, .tasks = 1, .feature = GENERATE_ACTORS},
    {0},
};

const Declaration GENERATE_LIBRARY_DECLARATIONS[] = {
    {GENERATE_QUEUES, "jobs = queue(1)\n"},
    {GENERATE_CONDITIONS, "changed = condition()\n"},
    {GENERATE_VALUES, "error Refused\n"
                      "error Busy(Refused)\n"
                      "totals = {\"b\": 0}\n"
                      "state = {steps = 0}\n\n"
                      "async fn nap(seconds = 1, label = \"y\"):\n"
                      "  await sleep(seconds)\n"
                      "  print(label)\n\n"},
    {GENERATE_ACTORS, "bank = actor()\n"
                      "balance = 0\n\n"
                      "async fn deposit(isolated owner, seconds):\n"
                      "  seen = balance\n"
                      "  if seconds > 0: await sleep(seconds)\n"
                      "  balance = seen + 1\n"
                      "  print(\"balance\", balance)\n\n"},
    {0},
};
