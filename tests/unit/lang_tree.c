/* The trees of valid programs. */
#include "tests/unit/outline.h"
#include "tests/unit/unit.h"

typedef struct {
    const char *source, *tree;
} Example;

/* Statements of `main`, where `a`, `b` and `c` are globals. */
static const Example STATEMENTS[] = {
    {"1 + 2 * 3 - 4 % 5 / 6", "(- (+ 1 (* 2 3)) (/ (% 4 5) 6))"},
    {"not a == 1 or b and 2 not in c", "(or (not (== a:g0 1)) (and b:g1 (not in 2 c:g2)))"},
    {"(1 < 2) != true", "(!= (< 1 2) true)"},
    {"await a + await b[0]()", "(+ (await a:g0) (await (call (index b:g1 0))))"},
    {"[-a, -1, 1_000, .5, 1e3, -9223372036854775808,]",
     "(list (negate a:g0) -1 1000 0.5 1000.0 -9223372036854775808)"},
    {"[(), none, pending, stdin, len]", "(list (none) (none) (pending) (stdin) len:b)"},
    {"'\\'\\u00e9\\\\' + \"# //\\t\"", "(+ <'é\\> <# //\t>)"},
    {"print; print(); print(())", "(print) (print) (print (none))"},
    {"print 1, 2; print(1, 2); print (1, 2)", "(print 1 2) (print 1 2) (print 1 2)"},
    {"print (1 + 2) * 3", "(print (* (+ 1 2) 3))"},
    {"cancel a; cancel(a); a.cancel();", "(cancel a:g0) (cancel a:g0) (cancel a:g0)"},
    {"spawn a(); spawn(a()); detach(a)", "(spawn (call a:g0)) (spawn (call a:g0)) (detach a:g0)"},
    {"spawn(a()).cancel()", "(cancel (spawn (call a:g0)))"},
    {"a.spawn(b); drop(a)", "(.spawn a:g0 b:g1) (drop a:g0)"},
    {"try await a catch e -> ()", "(try-> (await a:g0) e:v0 (none))"},
    {"x, a[0] = b; x, y = 1, 2", "(unpack x:v0 (index a:g0 0) b:g1) (unpack x:v0 y:v1 (list 1 2))"},
    {"a[0] *= 2; b -= 1", "(*= (index a:g0 0) 2) (-= b:g1 1)"},
    {"assert a; assert a, 'why'", "(assert a:g0) (assert a:g0 <why>)"},
    {"defer a = 1; yield 2; throw 3", "(defer (= a:g0 1)) (yield 2) (throw 3)"},
    {"if a: 1; 2\n elif b: 3\n else:\n  4", "(if (when a:g0 1 2) (when b:g1 3) 4)"},
    {"while a:\n  if b: break\n  continue", "(while a:g0 (if (when b:g1 (break))) (continue))"},
    {"try: 1\n catch: 2\n finally: 3", "(try 1 2 3)"},
    {"scope as g:\n  async for r in g: pass", "(scope g:v0 (async-for r:v1 g:v0 (pass)))"},
    {"with a:\n  async with b: return", "(with a:g0 (async-with b:g1 (return)))"},
    {"if a:\n  // nothing\n 1", "(if (when a:g0)) 1"},
    {"a(1,\n2, // two\n\n      3\n)", "(call a:g0 1 2 3)"},
    {"scope = 1; def = scope", "(= scope:v0 1) (= def:v1 scope:v0)"},
    {"token = token(); token.check()", "(= token:v0 (call token:b)) (.check token:v0)"},
    {"a.then(print)", "(.then a:g0 #2)\n[value] (return (print value:v0))"},
};

TEST_EACH(statement_has_its_tree, STATEMENTS) {
    Text source = {0};
    Text expected = {0};
    text_printf(&source, "a, b, c = 0, 0, 0\nasync fn main():\n %s\n", STATEMENTS[_i].source);
    text_printf(&expected, "] %s\n", STATEMENTS[_i].tree);
    char *tree = outline(source.bytes);
    ASSERT_CONTAINS(tree, expected.bytes);
    free(tree);
    text_free(&source);
    text_free(&expected);
}

static const Example PROGRAMS[] = {
    {"fn main(): sleep()\nfn sleep(): n += 1\nn = 0",
     "[] (= n:g0 0)\nmain[] (call sleep:f2)\nsleep[] (+= n:g0 1)\n"},
    {"fn main():\n fn f(p):\n  x = p; y = fn(): x\n x = 1",
     "[]\nmain[f x*] (declare f:v0 #2) (= x:v1 1)\nf[p y]{x:v1} (= x:c0 p:v0) (= y:v1 #3)\n"
     "[]{x:c0} (return x:c0)\n"},
    {"fn main():\n for i in []: fn(): fn(): i",
     "[]\nmain[i] (for i:v0 (list) #2)\n[]{=i:v0} (return #3)\n[]{i:c0} (return i:c0)\n"},
    {"fn main():\n for i in []: pass\n fn(): i",
     "[]\nmain[i*] (for i:v0 (list) (pass)) #2\n[]{i:v0} (return i:c0)\n"},
    {"fn main():\n fn f(): f(); fn(): f",
     "[]\nmain[f] (declare f:v0 #2)\nf[] (call f:s) #3\n[]{=f:s} (return f:c0)\n"},
    {"fn main():\n fn f(): f()\n fn g(): f = 1",
     "[]\nmain[f* g] (declare f:v0 #2) (declare g:v1 #3)\nf[]{f:v0} (call f:c0)\n"
     "g[]{f:v0} (= f:c0 1)\n"},
    {"e = 1\nfn main():\n try: pass\n catch e: e",
     "[] (= e:g0 1)\nmain[e] (try (pass) e:v0 e:v0)\n"},
    {"for i in []: i\nfn main(): i = 1", "[i] (for i:v0 (list) i:v0)\nmain[i] (= i:v0 1)\n"},
    {"i = 0\nfor i in []: i = 1\ni\nfn main(): i",
     "[i] (= i:g0 0) (for i:v0 (list) (= i:v0 1)) i:g0\nmain[] i:g0\n"},
    {"fn main(): job = spawn job(); job\nfn job(): pass",
     "[]\nmain[job] (= job:v0 (spawn (call job:f2))) job:v0\njob[] (pass)\n"},
    {"if true:\n fn f(): f()\nfn main(): pass",
     "[] (if (when true (declare f:g0 #1)))\nf[] (call f:g0)\nmain[] (pass)\n"},
};

TEST_EACH(names_have_their_bindings, PROGRAMS) {
    char *tree = outline(PROGRAMS[_i].source);
    ck_assert_str_eq(tree, PROGRAMS[_i].tree);
    free(tree);
}

TEST(entry_is_the_given_name_then_block_on_then_main) {
    Program *program = parse_valid("fn main(): pass\nfn other(): pass", NULL);
    ck_assert_str_eq(program->entry->name, "main");
    program_free(program);

    const char *source = "fn main(): pass\nblock_on(other())\nasync fn other(): pass";
    program = parse_valid(source, NULL);
    ck_assert_ptr_null(program->entry);
    ck_assert_str_eq(program->block_on->call.callee->name.text, "other");
    ck_assert_uint_eq(program->top_level->body.count, 0);
    program_free(program);

    program = parse_valid(source, "main");
    ck_assert_str_eq(program->entry->name, "main");
    ck_assert_ptr_null(program->block_on);
    program_free(program);
}

TEST(functions_record_what_they_do_and_where_they_end) {
    Program *program = parse_valid("async fn leave():\n"
                                   "  t = spawn main()\n"
                                   "  // return without awaiting\n"
                                   "\n"
                                   "// The entry.\n"
                                   "fn main():\n"
                                   "  async fn numbers(): yield spawn main()\n"
                                   "  if true:\n"
                                   "    print(1,\n"
                                   "          2)\n\n",
                                   NULL);
    Function **functions = program->functions.items;
    ck_assert(functions[1]->is_async && functions[1]->has_spawn && !functions[1]->is_generator);
    ck_assert(!functions[2]->is_async && !functions[2]->has_spawn && !functions[2]->is_generator);
    ck_assert(functions[3]->is_generator && functions[3]->parent == functions[2]);
    ck_assert_uint_eq(functions[1]->last_line, 3);
    ck_assert_uint_eq(functions[2]->last_line, 10);
    ck_assert_uint_eq(functions[3]->last_line, 7);
    ck_assert_uint_eq(functions[1]->body.items[0]->assign.value->at.column, 7);
    ck_assert_str_eq(program->comments.items[1].text, " The entry.");
    program_free(program);
}

TEST(format_strings_and_named_arguments_are_desugared) {
    char *tree = outline("fn f(a, b = 2, c = 3): pass\nfn main(): f(c = f'x{1}{2:>3}', a = 0)");
    ASSERT_CONTAINS(tree, "(call f:f1 0 2 (+ (+ <x> 1) (call format:b 2 <>3>)))");
    free(tree);
}

TEST(only_the_library_functions_that_are_used_are_linked) {
    Program *program = parse_valid("fn queue(): pass\nasync fn main():\n  queue()\n"
                                   "  await fail_after(1, main()); await fail_after(2, main())",
                                   NULL);
    size_t linked = 0;
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = program->functions.items[i];
        if (function->is_library && !function->parent) {
            ck_assert_str_eq(function->name, "fail_after");
            linked++;
        }
    }
    ck_assert_uint_eq(linked, 1);
    ck_assert_uint_eq(program->uses[FEATURE_LIBRARY].at.line, 4);
    program_free(program);
}
