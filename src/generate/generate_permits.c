/* The generator's statements that take permits, pass tokens to waits, or block on a task. */
#include "generate/generator.h"

static void write_permit_block(Generator *g) {
    begin_line(g, "async with gate:\n");
    g->depth++;
    generate_print(g);
    generate_pause(g);
    g->depth--;
}

/* Half of these leak their permit if they are cancelled. */
static void write_acquire_and_release(Generator *g) {
    const char *name = g->features & GENERATE_LOCKS && one_in(g, 2) ? "lock" : "gate";
    bool is_guarded = one_in(g, 2);
    begin_line(g, "");
    text_printf(g->out, "await %s.acquire()\n", name);
    if (is_guarded)
        begin_line(g, "try:\n");
    g->depth += is_guarded;
    generate_print(g);
    generate_pause(g);
    g->depth -= is_guarded;
    begin_line(g, is_guarded ? "finally: " : "");
    text_printf(g->out, "%s.release()\n", name);
}

static void write_lone_permit(Generator *g) {
    if (one_in(g, 2))
        begin_line(g, "gate.release()\n");
    else
        generate_bounded_wait(g, "gate.acquire()");
}

static void write_token_wait(Generator *g) {
    static const struct {
        GenerateFeature feature;
        const char *wait;
    } waits[] = {{GENERATE_CHANNELS, "tx.send(\"sent\", stop)"},
                 {GENERATE_CHANNELS, "rx.recv(stop)"},
                 {GENERATE_EVENTS, "signal.wait(stop)"},
                 {GENERATE_SEMAPHORES, "gate.acquire(stop)"}};
    uint32_t index = below(g, COUNT_OF(waits));
    begin_line(g, "after(1, fn(): stop.cancel())\n");
    begin_line(g, "r = try await ");
    add(g, g->features & waits[index].feature ? waits[index].wait : "sleep(2, stop)");
    add(g, " catch e -> e");
    generate_await_end(g, true);
}

static void write_blocking_wait(Generator *g) {
    begin_line(g, "r = try block_on(");
    generate_call(g);
    add(g, ") catch e -> e");
    generate_await_end(g, true);
}

const Statement GENERATE_PERMIT_STATEMENTS[] = {
    {write_permit_block, .weight = 20, .feature = GENERATE_SEMAPHORES},
    {write_acquire_and_release, .weight = 20, .feature = GENERATE_SEMAPHORES},
    {write_lone_permit, .weight = 14, .tasks = 1, .feature = GENERATE_SEMAPHORES},
    {write_token_wait, .weight = 30, .tasks = 1, .feature = GENERATE_TOKEN_WAITS | GENERATE_TOKENS},
    {write_blocking_wait, .weight = 14, .tasks = 1, .feature = GENERATE_BLOCK_ON},
    {0},
};
