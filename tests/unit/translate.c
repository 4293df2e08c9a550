/* The translator, without any real runtime. tests/commands/verify.sh runs what it writes. */
#include <string.h>

#include "generate/generate.h"
#include "models/profile.h"
#include "tests/unit/outline.h"
#include "tests/unit/unit.h"
#include "translate/forms.h"
#include "translate/support.h"
#include "translate/translate.h"

/* The file, or else the first refusal as "LINE: MESSAGE". The caller frees it. */
static char *translate(const char *target, const char *source) {
    Program *program = parse_valid(source, NULL);
    Translation *translation = translation_create(target_find(target), TRANSLATE_PLAIN);
    Diagnostics refusals = {0};
    Text out = {0};
    if (translation_add(translation, program, &refusals))
        translation_write(translation, &out);
    else
        text_printf(&out, "%u: %s", refusals.list.items[0].at.line, refusals.list.items[0].message);
    diagnostics_free(&refusals);
    translation_destroy(translation);
    program_free(program);
    return text_take(&out);
}

TEST(the_form_with_the_most_fitting_tags_wins) {
    Forms forms = {0};
    ck_assert(forms_load(&forms, "# comment\nf = plain\nf async = one\nf async throws? = two\n"
                                 "f probe:\n    first\n\n    second\nf async = later\n"));
    ck_assert_str_eq(forms_find(&forms, "f", TAG_THROWS)->template, "plain");
    ck_assert_str_eq(forms_find(&forms, "f", TAG_ASYNC)->template, "later");
    ck_assert(forms_find(&forms, "f", TAG_ASYNC | TAG_THROWS)->can_fail);
    ck_assert_str_eq(forms_find(&forms, "f", ~(Tags)0)->template, "first\n\nsecond");
    ck_assert_ptr_null(forms_find(&forms, "g", 0));
    ck_assert(!forms_load(&forms, "f misspelt = x\n"));
    forms_free(&forms);
}

TEST(support_is_taken_only_where_code_names_it) {
    Support support = {0};
    support_load(&support, "//: import c\nuse c\n//: a\na calls b\n//: b\nb calls c\n//: d\nd\n"
                           "//: a with d\nboth\n//: a without d\nonly\n");
    const char code[] = "a(x.d, \"d \\\" d\") // d";
    support_require(&support, code, strlen(code));
    Text imports = {0}, definitions = {0};
    support_write(&support, "", &imports, &definitions);
    ck_assert_str_eq(text_string(&imports), "use c\n");
    ck_assert_str_eq(text_string(&definitions), "a calls b\nb calls c\nonly\n");
    text_free(&imports);
    text_free(&definitions);
    support_free(&support);
}

TEST(a_section_may_have_several_names) {
    Support support = {0};
    support_load(&support, "//: a or b\neither\n");
    support_require(&support, "b", 1);
    Text definitions = {0};
    support_write(&support, "", &definitions, &definitions);
    ck_assert_str_eq(text_string(&definitions), "either\n");
    text_free(&definitions);
    support_free(&support);
}

TEST(every_builtin_profile_is_a_target) {
    Profiles profiles = {0};
    profiles_add_builtins(&profiles);
    ck_assert_uint_gt(profiles.count, 0);
    for (size_t i = 0; i < profiles.count; i++)
        ck_assert_ptr_nonnull(target_find(profiles.items[i].name));
    profiles_free(&profiles);
}

static const struct {
    const char *target, *source, *expected;
} TRANSLATIONS[] = {
    /* Types. */
    {"tokio", "fn f(a, b): return a + b\nfn main(): print(f(\"x\", 1))",
     "fn f(a: String, b: i64) -> String"},
    {"tokio", "fn f(a): print(a)\nfn main(): f(1); f(\"x\")", "fn f(a: Value)"},
    {"swift", "async fn f(d): await sleep(d)\nasync fn main(): await f(1); await f(0.5)",
     "func f(_ d: Double) async throws"},
    {"csharp", "fn f(x):\n  if x: return 1\nfn main(): f(true)", "static object f(bool x)"},
    {"smol", "fn f(): throw \"x\"\nfn g(): f()\nfn main(): g()", "fn g() -> Result<(), Error>"},
    /* Names and text. */
    {"asyncio", "fn main():\n  class = 1; class_ = 2\n  print(class + class_)", "class__ + class_"},
    {"tokio", "fn main(): print(\"{a}\\n\" + 1)", "println!(\"{{a}}\\n{}\", 1);"},
    {"js", "fn main(): print(\"a\xe2\x80\xa8\")", "\"a\\u2028\""},
    {"csharp",
     "// a\xe2\x80\xa8"
     "Exit();\nfn main(): pass",
     "// a Exit();"},
    /* Lifetimes. */
    {"smol", "async fn f(): pass\nasync fn main():\n  defer print(1)\n  t = spawn f()",
     "Handle::default();\n        let _guard"},
    {"trio", "async fn f(): pass\nfn g(): spawn f()\nasync fn main(): g()", "def g(nursery):"},
    {"tokio", "async fn f(n):\n  if n: await f(n - 1)\nasync fn main(): await f(1)",
     "fn f(n: i64) -> BoxFuture<'static, ()>"},
    {"asyncio", "async fn g():\n  yield 1\n  return 2\nfn main(): g()", "    yield 1\n\n"},
    /* The runtime's own primitives, with nothing around them. */
    {"js", "async fn f(): pass\nasync fn g(): return f()\nasync fn main(): await g()",
     "    return f();"},
    {"js", "async fn main(): await race(sleep(1), never())",
     "Promise.race([sleep(1), new Promise(() => {})])"},
    {"js", "fn main(): after(1, fn(): 1)", "setTimeout(() => 1n, milliseconds(1));"},
    {"asyncio", "fn f(): pass\nfn main(): after(1, f)", ".call_later(1, f)"},
    {"asyncio", "async fn main(): spawn join(sleep(1), sleep(2))", "create_task(join_op_1())"},
    {"asyncio", "async fn main(): await queue(1).get()", "await asyncio.Queue(1).get()"},
    {"trio", "fn f(): pass\nasync fn main(): await spawn_blocking(f)",
     "await trio.to_thread.run_sync(f)"},
    {"tokio", "async fn main():\n  nap = sleep(1)\n  await race(nap, never())",
     "borrowed(nap.clone())"},
    {"csharp", "error E\nfn main():\n  try: throw E()\n  catch E as e: print(e)", "catch (E e)"},
    {"swift", "async fn f(isolated a): pass\nasync fn main(): await f(actor())",
     "func f(_ a: isolated Isolation) async"},
    /* Refusals. */
    {"js", "fn main():\n  semaphore(1)", "2: `semaphore()` has no translation for js"},
    {"smol", "fn main():\n  semaphore(1, 1)", "2: a semaphore with a bound"},
    {"asyncio", "fn main():\n  semaphore(0, 1)", "2: a semaphore that may start below its bound"},
    {"trio", "async fn main():\n  await event().wait(token())", "2: `.wait()` with a token"},
    {"tokio", "fn main():\n  print(block_on(sleep(1)))", "2: `block_on()` that may run outside"},
    {"swift", "fn main():\n  q = queue()", "2: `queue()` has no translation for swift"},
    {"csharp", "fn main():\n  try: pass\n  catch* Error: pass", "3: `catch*` has no translation"},
    {"js", "fn main():\n  print(f\"{1:x}\")", "2: a format other than"},
    {"asyncio", "fn main():\n  r = {close = fn(): 1}\n  r.close()",
     "3: a method that has the name"},
    {"trio", "fn f(): spawn sleep(1)\nasync fn main():\n  scope: f()",
     "3: starting a task through a plain function inside `scope`"},
    {"js", "async fn main():\n  tx, rx = channel(1)\n  drop(tx)\n  await rx.recv()",
     "2: a channel or stream that closes with its last reference"},
    {"js", "async fn main():\n  tx, rx = channel(1)\n  tx.close(); drop(tx)\n  await rx.recv()",
     "newChannel(1n)"},
    {"js", "async fn f(): pass\nasync fn main():\n  cancel spawn f()",
     "3: `cancel` has no translation for js"},
    {"trio", "async fn main():\n  dump()", "2: `dump()` has no translation for trio"},
};

TEST_EACH(translations_have, TRANSLATIONS) {
    char *text = translate(TRANSLATIONS[_i].target, TRANSLATIONS[_i].source);
    ASSERT_CONTAINS(text, TRANSLATIONS[_i].expected);
    free(text);
}

TEST(a_long_chain_of_calls_against_the_walk_still_settles) {
    Text source = {0};
    text_add(&source, "fn f0(x): return x\n");
    for (int i = 1; i <= 200; i++)
        text_printf(&source, "fn f%d(x): return f%d(x)\n", i, i - 1);
    text_add(&source, "fn main(): print(f200(1))\n");
    char *text = translate("csharp", source.bytes);
    ASSERT_CONTAINS(text, "static object f0(object x)");
    free(text);
    text_free(&source);
}

TEST_REPEATED(generated_programs_translate_for_every_target, 20) {
    Text source = {0};
    generate_program(&(GenerateOptions){(uint64_t)_i, GENERATE_DEFAULT_SIZE, 0, GENERATE_GLOBALS},
                     &source);
    for (size_t i = 0; i < target_count(); i++) {
        char *text = translate(target_at(i)->name, source.bytes);
        ck_assert_msg(!strstr(text, "no translation"), "%s\n%s", text, source.bytes);
        free(text);
    }
    text_free(&source);
}
