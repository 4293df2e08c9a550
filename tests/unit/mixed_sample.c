/*
 * Programs are made by filling in templates. A hole is a `$` and a letter:
 *
 *     $B  a block of statements, on the lines that follow     $D  a duration
 *     $O  an operation, such as a call or a sleep             $L  a label to print
 *     $C  a call of an earlier function                       $H  the function's task handle
 */
#include "tests/unit/mixed_sample.h"

#include <stdbool.h>

#include "base/memory.h"
#include "base/random.h"

enum { MOST_TEMPLATES = 8, MOST_THEMES = 3, MOST_NESTING = 2 };

/* Some globals, with the statements and operations that use them. */
typedef struct {
    const char *opening;
    const char *statements[MOST_TEMPLATES];
    const char *operations[MOST_TEMPLATES];
} Theme;

static const char *const STATEMENTS[] = {
    "print($L)",
    "print($L, await $O)",
    "await $O",
    "await sleep($D)",
    "await yield_now()",
    "defer print($L)",
    "throw $L",
    "return $L",
    "$H = spawn $C",
    "$H = spawn $O",
    "$H = detach $C",
    "spawn $C",
    "pending_call = $C",
    "kept = $O; await race(kept, $O)",
    "kept = $O; print(await timeout($D, kept, $L)); await $O; print(await kept)",
    "return $H",
    "if $H: print($L, await $H)",
    "if $H: cancel $H",
    "$H = spawn $C; await $O; cancel $H",
    "drop($H)",
    "print(try await $O catch e -> e)",
    "try:$B\ncatch e:\n  print($L, e)",
    "try:$B\nfinally:$B",
    "for i in range(2):$B",
    "if is_cancelled():$B\nelse: pass",
};

static const char *const OPERATIONS[] = {
    "$C",           "$C",           "sleep($D)",  "yield_now()", "timeout($D, $O)",
    "join($O, $O)", "race($O, $O)", "shield($O)", "$C",          "timeout($D, $C, $L)",
};

static const char *const DURATIONS[] = {"0", "1", "1", "1", "2", "2", "3"};

static const Theme THEMES[] = {
    {"count = 0; items = []\n",
     {"count += 1", "print(str(count), len(items))", "items.append($L)", "assert count < 1",
      "if items and not count: print(items.pop())", "count = int('1')",
      "for x in items:\n  if x == none or x in []: continue\n  elif true: print(x); break"},
     {0}},
    {"table = {'a': 0}; point = {x = 0}\n",
     {"table['a'] = table.get('a', 0) + 1", "table[$L] = 1; print(table.keys(), table.values())",
      "print(table.pop('a', 0), table.items())", "point.x += 1", "print(format(point.x, '>2'))",
      "if choose(true, false):$B"},
     {"sleep(choose(1, 2))"}},
    {"error Refused\n",
     {"throw Refused($L)", "try:$B\ncatch Cancelled:$B\ncatch Error as e: print(e.kind)",
      "try:\n  scope:\n    spawn $C; spawn $C\ncatch* Error as g: print(g.errors)"},
     {"fail_after($D, $O)"}},
    {"jobs = queue(1); change = condition()\n",
     {"jobs.task_done()", "async with change: await change.wait()",
      "async with change: change.notify()", "on_done($C, fn(ending): print(ending.ok))"},
     {"jobs.put($L)", "jobs.get()", "jobs.join()", "wait_all($O, $O)", "wait_first($C, $C)"}},
    {"tx, rx = channel(1)\n",
     {"tx.close()", "rx.close()", "drop(tx)", "async for x in rx:$B"},
     {"tx.send($L)", "rx.recv()"}},
    {"near, far = channel(0)\n", {"far.close()"}, {"near.send($L)", "far.recv()"}},
    {"lock = mutex()\n",
     {"async with lock:$B", "async with lock: await $O", "lock.release()"},
     {"lock.acquire()"}},
    {"permits = semaphore(2); quit = token()\n",
     {"async with permits:$B", "permits.release()", "quit.cancel()"},
     {"permits.acquire()", "permits.acquire(quit)"}},
    {"box = actor(); total = 0\nasync fn add(isolated a, op):\n  total += 1; await op; total += "
     "1\n  return total\n",
     {"print(await add(box, $O))"},
     {"add(box, sleep($D))", "add(box, yield_now())"}},
    {"plain = sync_mutex()\n", {"with plain:$B", "with plain: block($D)"}, {0}},
    {"signal = event()\n", {"signal.set()"}, {"signal.wait()"}},
    {"stop = token()\n", {"stop.cancel()", "stop.check()"}, {"stop.wait()", "sleep($D, stop)"}},
    {"", {"block($D)", "defer block(1)"}, {0}},
    {"fn work():\n  print('in'); print('out')\nfn slow():\n  block(1); print('slow')\n",
     {"$H = spawn_blocking(work)", "$H = spawn_blocking(slow)", "print(await spawn_blocking(work))",
      "await timeout($D, spawn_blocking(slow))"},
     {0}},
    {"",
     {"print(worker())", "print(try block_on($C) catch e -> 'inside')",
      "print(try block_on($O) catch e -> 'inside')"},
     {0}},
    {"", {"print(now())", "defer print(now())"}, {0}},
    {"", {"dump()", "defer dump()"}, {0}},
    {"async fn stuck():\n  defer print('lost')\n  await never()\n", {"spawn stuck()"}, {"never()"}},
    {"",
     {"scope:$B", "scope:\n  spawn $C$B", "scope as g:\n  g.spawn($O)$B\n  print(await g.next())",
      "scope as g:\n  g.spawn($C); g.spawn($C)$B\n  g.cancel()"},
     {0}},
    {"async fn numbers():\n  defer print('closed')\n  try: yield 1; await sleep(1); yield 2\n"
     "  finally: await yield_now()\nshared = numbers()\n",
     {"async for x in numbers():$B", "async for x in numbers(): break", "drop(shared)"},
     {"shared.next()", "numbers().next()"}},
    {"resolve, promised = promise()\n",
     {"resolve($L)", "resolve($H)", "$H = promised.then(fn(x): $H)",
      "$H = after($D, fn(): print($L))", "after($D, fn(): resolve())",
      "$H = promised.then(fn(x): print($L))", "print(await promised)"},
     {"promised"}},
    {"wakers = []\nfn poll(waker):\n  if wakers: return ready(1)\n  wakers.append(waker)\n"
     "  return pending\n",
     {"for waker in wakers: waker.wake()"},
     {"future(poll)"}},
    {"a, b = pipe()\n",
     {"a.close()", "drop(a)", "print(await stdin.read_line())"},
     {"a.write('x\\ny')", "b.read(2)", "b.read_line()"}},
    {"server = listen(0)\n",
     {"server.close()", "c = await connect('localhost', server.port()); await c.write('x')",
      "print(await (await server.accept()).read(1))"},
     {"server.accept()"}},
    {"done = false\nafter(2, fn(): finish())\nfn finish(): done = true\n",
     {"while not done: await yield_now()", "while not done: await sleep(0)", "done = true"},
     {0}},
    {"async fn busy(turns):\n  for i in range(turns): await yield_now()\n",
     {"start = now()\nwhile now() < start + 0.002: await yield_now()",
      "print(await timeout(0.001, busy(30), $L))", "await sleep(0.001); print($L)"},
     {"busy(30)", "sleep(0.002)"}},
};

typedef struct {
    Text *out;
    uint64_t random;
    const Theme *themes[MOST_THEMES];
    size_t theme_count;
    size_t function; /* the number of the one being written, which calls only those before it */
    size_t indent, nesting, labels;
} Writer;

static size_t pick(Writer *w, size_t count) {
    return (size_t)(random_next(&w->random) % count);
}

/* One of a theme's templates, or NULL if it has none. */
static const char *pick_listed(Writer *w, const char *const *templates) {
    size_t count = 0;
    while (count < MOST_TEMPLATES && templates[count])
        count++;
    return count ? templates[pick(w, count)] : NULL;
}

static const char *pick_statement(Writer *w) {
    if (pick(w, 5) < 2)
        return pick_listed(w, w->themes[pick(w, w->theme_count)]->statements);
    return STATEMENTS[pick(w, COUNT_OF(STATEMENTS))];
}

static const char *pick_operation(Writer *w) {
    const char *themed = pick_listed(w, w->themes[pick(w, w->theme_count)]->operations);
    if (themed && pick(w, 3) > 0)
        return themed;
    return w->nesting > MOST_NESTING ? "sleep($D)" : OPERATIONS[pick(w, COUNT_OF(OPERATIONS))];
}

static void fill(Writer *w, const char *template);

static void new_line(Writer *w) {
    text_add(w->out, "\n");
    text_repeat(w->out, ' ', 2 * w->indent);
}

static void write_block(Writer *w, size_t statements) {
    w->indent++;
    while (statements-- > 0) {
        new_line(w);
        fill(w, w->nesting > MOST_NESTING ? "print($L)" : pick_statement(w));
    }
    w->indent--;
}

static void fill_hole(Writer *w, char letter) {
    if (letter == 'B')
        write_block(w, 1 + pick(w, 2));
    else if (letter == 'O')
        fill(w, pick_operation(w));
    else if (letter == 'D')
        text_add(w->out, DURATIONS[pick(w, COUNT_OF(DURATIONS))]);
    else if (letter == 'L')
        text_printf(w->out, "'L%zu'", w->labels++);
    else if (letter == 'H')
        text_printf(w->out, "h%zu", pick(w, 2));
    else if (w->function > 0)
        text_printf(w->out, "f%zu()", pick(w, w->function));
    else
        fill(w, "sleep($D)");
}

static void fill(Writer *w, const char *template) {
    w->nesting++;
    for (const char *next = template; *next; next++) {
        if (*next == '$')
            fill_hole(w, *++next);
        else if (*next == '\n')
            new_line(w);
        else
            text_append(w->out, next, 1);
    }
    w->nesting--;
}

static void choose_themes(Writer *w) {
    size_t next = pick(w, COUNT_OF(THEMES));
    for (size_t wanted = 1 + pick(w, MOST_THEMES); w->theme_count < wanted;) {
        w->themes[w->theme_count++] = &THEMES[next];
        text_add(w->out, THEMES[next].opening);
        next = (next + 1 + pick(w, (COUNT_OF(THEMES) - 1) / (MOST_THEMES - 1))) % COUNT_OF(THEMES);
    }
}

void mixed_sample_generate(uint64_t seed, Text *out) {
    Writer w = {.out = out, .random = seed};
    choose_themes(&w);
    for (size_t functions = 1 + pick(&w, 3); w.function < functions; w.function++) {
        text_printf(out, "async fn f%zu():\n  h0, h1 = none, none", w.function);
        write_block(&w, 1 + pick(&w, 3));
        text_add(out, "\n");
    }
    fill(&w, pick(&w, 2) ? "async fn main():\n  h0, h1 = spawn $C, none"
                         : "async fn main():\n  h0, h1 = spawn $C, spawn $C");
    write_block(&w, 1 + pick(&w, 4));
    text_add(out, pick(&w, 2) ? "\n" : "\n  await sleep(4)\n");
}
