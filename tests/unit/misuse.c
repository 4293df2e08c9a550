/* Every built-in, method and construct, given every kind of value. The run must end in order. */
#include "explore/outcome.h"
#include "lang/builtins.h"
#include "lang/lang.h"
#include "models/profile.h"
#include "tests/unit/unit.h"

static const char *const VALUES[] = {
    "none",
    "true",
    "0",
    "-1",
    "9223372036854775807",
    "1e300",
    "0.5",
    "'é'",
    "[]",
    "[1, [2]]",
    "{'é': [0], 0: 1}",
    "{x = [], pop = plain, wait = work, acquire = work, release = plain}",
    "Timeout('>3')",
    "plain",
    "work",
    "len",
    "work()",
    "spawn work()",
    "channel(1)[0]",
    "channel(1)[1]",
    "mutex()",
    "sync_mutex()",
    "event()",
    "queue()",
    "token()",
    "promise()[0]",
    "promise()[1]",
    "pipe()[0]",
    "listen(0)",
    "items()",
    "group",
    "ready(1)",
    "pending",
    "sleep(1)",
};

static const char *const CONSTRUCTS[] = {
    "print(a + b)",
    "print(a - b, a * b)",
    "print(a / b)",
    "print(a % b)",
    "print(a < b)",
    "print(a == b, a in b)",
    "print(-a, not b)",
    "print(a[b])",
    "a[b] = a",
    "a, b = b",
    "print(a(b))",
    "print(await a())",
    "print(await a, await b)",
    "cancel a; cancel b",
    "spawn a; detach b",
    "throw a",
    "print({a: b}, f'{a:>4}{b:+.1f}')",
    "a.x = b; print(b.x, b.message, {x = a}.errors)",
    "try: throw a\n    catch* Error as g: throw [g, b]\n    catch* Timeout: pass",
    "try:\n      scope: throw a\n    catch ErrorGroup as g: print(g + b, g == b, g in b, g[b])",
    "print(await fail_after(a, b))",
    "print(await wait_first(a), await wait_all(b))",
    "on_done(a, b); print(await until(a, b))",
    "q = queue(a); await q.put(b); print(await q.get())",
    "c = condition()\n    async with c: c.notify(a); await c.wait_for(b)",
    "for x in a: print(x)",
    "async for x in a: print(x)",
    "with a: await b",
    "async with a: await b",
};

static void run_soundly(const Bytecode *bytecode, const Settings *settings, const char *text) {
    Limits limits = {.steps = 2000, .memory = 1U << 18, .output = 1U << 14, .depth = 100};
    Machine *machine = machine_create(bytecode, settings, limits);
    Outcome outcome = {0};
    Text report = {0};
    outcome_of_run(&outcome, machine);
    if (outcome.ending != ENDING_LIMIT && !machine_check_heap(machine, &report))
        ck_abort_msg("%.500s in:\n%s", text_string(&report), text);
    text_free(&report);
    outcome_free(&outcome);
    machine_destroy(machine);
}

/* Returns whether the program compiles. */
static bool try_statement(const char *statement, size_t a, size_t b, const Settings *settings) {
    Text text = {0};
    Source source;
    Diagnostics diagnostics = {0};
    text_printf(&text,
                "fn plain(): return 1\nasync fn work(): await sleep(1)\nasync fn items(): yield 1\n"
                "async fn main():\n  scope as group:\n    a = %s; b = %s\n    %s\n",
                VALUES[a], VALUES[b], statement);
    source_init(&source, "misuse.aw", text.bytes, text.length);
    Program *program = lang_parse(&source, NULL, &diagnostics);
    Bytecode *bytecode = program ? compile_program(program, &diagnostics) : NULL;
    bool compiles = bytecode != NULL;
    if (compiles)
        run_soundly(bytecode, settings, text.bytes);
    bytecode_free(bytecode);
    program_free(program);
    diagnostics_free(&diagnostics);
    source_free(&source);
    text_free(&text);
    return compiles;
}

/* Each pair of values gets one of the profiles, in turn. */
static void try_every_pair(const char *statement) {
    Profiles profiles = {0};
    profiles_add_defaults(&profiles);
    size_t compiled = 0;
    for (size_t a = 0; a < COUNT_OF(VALUES); a++)
        for (size_t b = 0; b < COUNT_OF(VALUES); b++)
            compiled +=
                try_statement(statement, a, b, &profiles.items[(a + b) % profiles.count].settings);
    ck_assert_msg(compiled > COUNT_OF(VALUES), "`%s` does not compile", statement);
    profiles_free(&profiles);
}

static void try_call(const char *receiver, const Signature *signature) {
    static const char *const arguments[] = {"", "b", "b, a"};
    size_t most = COUNT_OF(arguments) - 1;
    Text statement = {0};
    text_printf(&statement, "print(%s%s%s(%s))", signature->awaitable ? "await " : "", receiver,
                signature->spelling,
                arguments[signature->max_arguments < most ? signature->max_arguments : most]);
    try_every_pair(statement.bytes);
    text_free(&statement);
}

/* `block_on` is refused before the run, since the statement is inside a task. */
TEST_REPEATED(a_builtin_survives_any_arguments, BUILTIN_COUNT) {
    if (_i != BUILTIN_BLOCK_ON && !name_is_private(builtin_signature((Builtin)_i)->spelling))
        try_call("", builtin_signature((Builtin)_i));
}

TEST_REPEATED(a_method_survives_any_receiver_and_argument, METHOD_COUNT) {
    try_call("a.", method_signature((Method)_i));
}

TEST_EACH(a_construct_survives_any_operands, CONSTRUCTS) {
    try_every_pair(CONSTRUCTS[_i]);
}
