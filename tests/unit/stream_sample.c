#include "tests/unit/stream_sample.h"

#include "base/memory.h"
#include "base/random.h"

static const char *const OPENINGS[] = {
    "  a, b = pipe()\n",
    "  l = listen(0); a = await connect('localhost', l.port()); b = await l.accept()\n",
    "  l = listen(0); a = connect('localhost', l.port()); b = await l.accept(); drop(l)\n",
};

static const char *const OPERATIONS[] = {
    "await s.write('xy')",
    "await s.write('z\\n')",
    "await s.read(1)",
    "await s.read(9)",
    "await s.read_line()",
    "await timeout(1, s.read(9))",
    "await race(s.read_line(), sleep(1))",
    "await sleep(1)",
    "await yield_now()",
    "s.close()",
};

static size_t pick(uint64_t *random, size_t count) {
    return (size_t)(random_next(random) % count);
}

void stream_sample_generate(uint64_t seed, Text *out) {
    size_t tasks = 2 + pick(&seed, 2);
    for (size_t task = 0; task < tasks; task++) {
        text_printf(out, "async fn t%zu(s):\n  seen = []\n", task);
        for (size_t left = 1 + pick(&seed, tasks == 2 ? 3 : 2); left > 0; left--)
            text_printf(out, "  seen.append(try %s catch e -> e)\n",
                        OPERATIONS[pick(&seed, COUNT_OF(OPERATIONS))]);
        text_printf(out, "  print(%zu, seen)\n", task);
    }
    text_printf(out, "async fn main():\n%s", OPENINGS[pick(&seed, COUNT_OF(OPENINGS))]);
    for (size_t task = 0; task < tasks; task++)
        text_printf(out, "  h%zu = spawn t%zu(%c)\n", task, task, "aba"[task]);
    text_add(out, pick(&seed, 2) ? "  drop(b)\n" : "");
    text_add(out, pick(&seed, 4) ? "" : "  await sleep(1); cancel h0\n");
    text_add(out, "  await sleep(9); a.close(); await sleep(9)\n");
}
