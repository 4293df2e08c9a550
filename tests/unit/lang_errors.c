/* Each mistake gets one message, at its place, that names its cause. */
#include "tests/unit/outline.h"
#include "tests/unit/unit.h"

typedef struct {
    const char *source, *place, *cause;
} Mistake;

#define MAIN "async fn main():\n  "

static const Mistake MISTAKES[] = {
    {"async def main():\n  await sleep(1)", "1:7", "write `fn`"},
    {"func main():\n  pass", "1:1", "write `fn`"},
    {"async fn main() {\n  await never()", "1:17", "without braces"},
    {"async fn main()\n  await never()", "1:16", "expected `:`"},
    {"fn main() -> int: pass", "1:11", "no type annotations"},
    {MAIN "try: pass\n  except E as e: pass\n  finally: pass", "3:3", "write `catch e:`"},
    {MAIN "try: pass\n  print 1", "2:3", "needs a `catch` or a `finally`"},
    {MAIN "try: pass\n  catch ValueError: pass", "3:9", "with `error ValueError`"},
    {MAIN "try: pass\n  catch Exception: print 1", "3:9", "did you mean `Error`?"},
    {MAIN "try: pass\n  catch cancelled: pass", "3:9", "did you mean `Cancelled`?"},
    {MAIN "try: pass\n  catch timeout: pass", "3:9", "not a filter"},
    {MAIN "try: pass\n  catch main: pass", "3:9", "not a filter"},
    {MAIN "try: throw boom\n  catch boom: pass\n  throw boom\nboom = 1", "3:9", "not a filter"},
    {MAIN "print(try 1 catch TypeError -> 2)", "2:21", "unknown kind of error"},
    {MAIN "try: pass\n  catch asyncio.TimeoutError: pass", "3:16", "write `catch Kind as e`"},
    {MAIN "try: pass\n  catch ValueError as e: pass", "3:9", "unknown kind of error"},
    {MAIN "try: pass\n  catch (KeyError, OSError): pass", "3:9", "write `catch Kind as e`"},
    {MAIN "try: pass\n  catch (Exception): pass", "3:9", "write `catch Kind as e`"},
    {MAIN "try: pass\n  catch 'boom': pass", "3:9", "write `catch Kind as e`"},
    {MAIN "print(try 1 catch KeyError as e -> 2)", "2:21", "with `error KeyError`"},
    {MAIN "try: pass\n  catch (e): pass", "3:9", "has no parentheses"},
    {MAIN "print(try 1 catch (e) -> 2)", "2:21", "has no parentheses"},
    {MAIN "try: pass\n  catch e: throw", "3:17", "then `throw e`"},
    {MAIN "print({1, 2})", "2:11", "for a map, or"},
    {MAIN "x = {\n    'a': {b: 1},\n    'c': 2\n  }\n  print x", "3:11",
     "write `{b = ...}` for a record"},
    {MAIN "x = Point { y: 1 }", "2:13", "write `{field = value}`"},
    {MAIN "x = dict()", "2:7", "for a map, or"},
    {MAIN "print {a = 1, a = 2}", "2:17", "two fields are named `a`"},
    {MAIN "print {count = 1}.cuont", "2:21", "did you mean `count`?"},
    {MAIN "print [].length", "2:12", "write `len(x)`"},
    {MAIN "print [].pop", "2:12", "needs its `()`"},
    {MAIN "main().await", "2:10", "write `await` before its operand"},
    {MAIN "console.log(1)", "2:11", "write `print(...)`"},
    {MAIN "print {a = 1}.a(n = 1)", "2:19", "leave out `n=`"},
    {MAIN "print f'{1'", "2:11", "never closed"},
    {MAIN "print f'}'", "2:11", "write `}}`"},
    {MAIN "print f'{}'", "2:12", "expected an expression"},
    {MAIN "print f'{1 2}'", "2:14", "expected `}`"},
    {MAIN "print f'{4 // 2}'", "2:14", "no backslash, comment"},
    {MAIN "print f'{1:.2}'", "2:14", "a format is like"},
    {MAIN "fn f(a = []): pass", "2:12", "a default is"},
    {MAIN "fn f(a = 1, b): pass", "2:15", "needs a default"},
    {MAIN "fn f(a, b = 1): pass\n  f()", "3:3", "takes 1 or 2 arguments"},
    {MAIN "fn f(a, b = 1): pass\n  f(b = 2)", "3:3", "is not given its `a`"},
    {MAIN "fn f(a): pass\n  f(1, a = 2)", "3:8", "given twice"},
    {MAIN "fn f(name): pass\n  f(nmae = 2)", "3:5", "did you mean `name`?"},
    {MAIN "fn f(isolated a): pass", "2:17", "only an async function"},
    {MAIN "async fn f(isolated a, isolated b): pass", "2:35", "only one `isolated`"},
    {MAIN "error A", "2:9", "at top level"},
    {MAIN "pass\nerror A(B)", "3:9", "declare a parent before"},
    {MAIN "pass\nerror A\nerror A", "4:7", "already defined, on line 3"},
    {MAIN "pass\nerror Timeout", "3:7", "is built in"},
    {MAIN "pass\nerror main", "3:7", "also the name of a function"},
    {MAIN "throw Timeout", "2:9", "not a value"},
    {MAIN "throw ErrorGroup()", "2:9", "only a scope"},
    {MAIN "try: pass\n  catch e: pass\n  catch Error: pass", "3:3", "must be the last"},
    {MAIN "try: pass\n  catch* Timeout: pass\n  catch: pass", "4:3", "both `catch` and"},
    {MAIN "try: pass\n  catch* Timeout: return", "3:19", "cannot leave a `catch*`"},
    {MAIN "print(try 1 catch* Error -> 2)", "2:15", "needs a `try` statement"},
    {MAIN "print('a', end = '')", "2:18", "always writes a whole line"},
    {MAIN "print f'{1=}'", "2:13", "write `x={x}`"},
    {MAIN "fn f(a, b): pass\n  f(b = 1, 2)", "3:12", "with a name come last\n"},
    {MAIN "main().catch(print)", "2:10", "await it in a `try`"},
    {MAIN "print {'a': 1}.key", "2:18", "is read with `m[\"key\"]`"},
    {MAIN "for r in await wait_all([]): print r.status", "2:40", "has `ok`, `value` and `error`"},
    {MAIN "queue(maxsize = 2)", "2:9", "it has `n`"},
    {MAIN "queue(1, 2)", "2:3", "takes 0 or 1 arguments"},
    {MAIN "qeueu()", "2:3", "did you mean `queue`?"},
    {MAIN "_is_done(1)", "2:3", "unknown name"},
    {MAIN "f = fn(x) { x }", "2:13", "without braces"},
    {MAIN "spawn { main() }", "2:9", "without braces"},
    {MAIN "println!('a')", "2:10", "no macros; write `print(...)`"},
    {MAIN "assert!(true)", "2:9", "no macros"},
    {MAIN "print r'a'", "2:9", "raw strings"},
    {MAIN "print 1 << 2", "2:11", "no bit operators"},
    {MAIN "...", "2:3", "write `pass`"},
    {MAIN "x: int = 1", "2:4", "no type annotations"},
    {MAIN "', '.join([])", "2:8", "`+` for text"},
    {MAIN "x = 1; x--; print x", "2:13", "write `-= 1`"},
    {MAIN "raise 'x'", "2:3", "write `throw`"},
    {MAIN "raise('x')", "2:3", "write `throw`"},
    {MAIN "main().await?", "2:10", "write `await x`"},
    {MAIN "let x = 1\n  print x", "2:3", "write `x = 1`"},
    {MAIN "print True", "2:9", "write `true`"},
    {MAIN "print null", "2:9", "write `none`"},
    {MAIN "print 1 && 2", "2:11", "write `and`"},
    {MAIN "if 1: pass\n  else if 2: pass\n  else: pass", "3:8", "write `elif`"},
    {MAIN "if 1 = 2: pass", "2:8", "write `==`"},
    {MAIN "else: pass", "2:3", "under an `if`"},
    {MAIN "print f'{x}'", "2:12", "unknown name `x`"},
    {MAIN "f = lambda x: x", "2:7", "write `fn(x): x + 1`"},
    {MAIN "await asyncio.sleep(1)", "2:17", "write `sleep(...)`"},
    {MAIN "[].apend(1)", "2:6", "did you mean `append`?"},
    {MAIN "await sleep(100ms)", "2:15", "number of seconds"},
    {MAIN "retrun 1", "2:3", "did you mean `return`?"},
    {MAIN "count = 1; print cuont", "2:20", "did you mean `count`?"},
    {MAIN "count += 1", "2:3", "unknown name `count`"},
    {MAIN "cancel = 1", "2:3", "is a keyword"},
    {MAIN "print 1 < 2 <= 3", "2:15", "write `a < b and b <= c`"},
    {MAIN "x = 1 if true else 2", "2:9", "no `a if c else b`"},
    {MAIN "x = [i for i in [1]]", "2:10", "no comprehensions"},
    {MAIN "assert(true, 1)", "2:14", "write `assert c, message`"},
    {MAIN "x = (1, 2)", "2:9", "no tuples"},
    {MAIN "a, b = 1, 2, 3", "2:10", "3 values cannot be assigned to 2"},
    {MAIN "main() = 1", "2:3", "only a name"},
    {MAIN "main += 1", "2:3", "is a function"},
    {MAIN "spawn async fn(): 1", "2:9", "needs parentheses"},
    {MAIN "print(1\n  print(2)", "2:8", "never closed"},
    {MAIN "print 'a", "2:9", "no closing '"},
    {MAIN "print 'a\\q'", "2:11", "unknown escape"},
    {MAIN "print '\\ud800'", "2:10", "unknown escape"},
    {MAIN "print 9223372036854775808", "2:9", "64 bits"},
    {MAIN "print 1 - 9223372036854775808", "2:13", "64 bits"},
    {MAIN "print 1e999", "2:9", "too large"},
    {MAIN "main(1)", "2:3", "takes no arguments, but is given 1"},
    {MAIN "fn f(a): pass\n  f()", "3:3", "takes 1 argument, but is given 0"},
    {MAIN "range()", "2:3", "takes 1 to 3 arguments"},
    {MAIN "join()", "2:3", "at least 1 argument"},
    {MAIN "[].append()", "2:6", "takes 1 argument"},
    {MAIN "drop([])", "2:8", "needs a variable"},
    {MAIN "fn f(): await never()", "2:11", "write `async fn f(...)`"},
    {MAIN "while true: fn(): (yield 1)", "2:22", "expected an expression"},
    {MAIN "while true:\n    fn f(): break", "3:13", "outside a loop"},
    {MAIN "defer print await never()", "2:15", "cannot `await`"},
    {MAIN "while true: defer continue", "2:21", "cannot `continue`"},
    {MAIN "defer return", "2:9", "cannot `return`"},
    {MAIN "scope: yield 1", "2:10", "inside a `scope` block"},
    {MAIN "pass\nawait main()", "3:1", "outside an async function"},
    {MAIN "pass\nreturn", "3:1", "outside a function"},
    {MAIN "pass\nmain = 1", "3:1", "is a function"},
    {MAIN "pass\nfn main(): pass", "3:4", "already defined, on line 1"},
    {MAIN "fn f(a, a): pass", "2:11", "two parameters"},
    {MAIN "print i\nfor i in []: pass", "2:9", "unknown name `i`"},
    {"fn main(a): pass", "1:9", "cannot have parameters"},
    {"fn mian(): pass", "", "did you mean `mian`?"},
    {"", "", "no entry"},
    {"fn main():\npass", "1:10", "expected an indented block"},
    {MAIN "pass\n    pass\n    pass", "3:5", "does not end in `:`"},
    {MAIN "if 1:\n      pass\n    pass\n    pass", "4:5", "matches no block"},
    {"  fn main(): pass\nfn f(): pass", "2:1", "less than the program's first line"},
    {MAIN "pass\n\tpass", "3:2", "tabs and spaces"},
    {MAIN "print(“a”)", "2:9", "curly quote"},
    {MAIN "print(\"a”)", "2:11", "curly quote"},
    {MAIN "print\xC2\xA0(1)", "2:8", "no-break space"},
    {"fn main():\n\xC2\xA0\xC2\xA0pass", "2:1", "no-break space"},
    {MAIN "print 1 \u2212 1", "2:11", "typographic minus; type a plain `-` (U+2212)"},
    {MAIN "print\u2003 1", "2:8", "special space"},
    {MAIN "print 1\u200E", "2:10", "invisible character"},
    {MAIN "print \x1B", "2:9", "control character"},
    {MAIN "print \u2192", "2:9", "only in a string or a comment"},
    {MAIN "print（1）", "2:8", "full-width"},
    {MAIN "print 'caf\xE9'", "2:13", "0xE9 is not valid UTF-8"},
    {"\xFF\xFE"
     "f",
     "", "UTF-16"},
};

static size_t count_errors(const char *messages) {
    size_t count = 0;
    for (const char *at = messages; (at = strstr(at, ": error: ")); at++)
        count++;
    return count;
}

TEST_EACH(mistake_is_explained_once, MISTAKES) {
    const Mistake *mistake = &MISTAKES[_i];
    char *messages = outline(mistake->source);
    Text heading = {0};
    text_printf(&heading, "t.aw%s%s: error: ", *mistake->place ? ":" : "", mistake->place);
    ASSERT_CONTAINS(messages, heading.bytes);
    ASSERT_CONTAINS(messages, mistake->cause);
    ck_assert_msg(count_errors(messages) == 1, "%s", messages);
    text_free(&heading);
    free(messages);
}

/* Each is close to one of the mistakes, and means what it says. */
static const char *const LOOKALIKES[] = {
    MAIN "try: pass\n  catch E: pass",
    MAIN "try: pass\n  catch Problem: print(Problem)",
    MAIN "try: pass\n  catch Problem: pass\n  print(Problem)",
    MAIN "try: pass\n  catch Problem: after(1, fn(): print(Problem))",
    MAIN "try: pass\n  catch cancelled: throw cancelled",
    MAIN "try: pass\n  catch ignored: pass",
    MAIN "try: pass\n  catch error: pass\nerror = 1",
    MAIN "n = 4\n  print(n) // 4\n  m = n // n is even\n  k = len([]) // always 0",
};

TEST_EACH(lookalike_is_accepted, LOOKALIKES) {
    char *messages = outline(LOOKALIKES[_i]);
    ck_assert_msg(!strstr(messages, "t.aw:"), "%s", messages);
    free(messages);
}

TEST(syntax_and_name_errors_come_together_in_order) {
    char *messages = outline(MAIN "print(nope, 1)\n  x = 1 +\n  print x\n  if x\n    y = ]\n");
    ck_assert_uint_eq(count_errors(messages), 4);
    ck_assert_ptr_eq(strstr(messages, "t.aw:2:9: error: unknown name `nope`"), messages);
    ASSERT_CONTAINS(messages, "t.aw:6:9:");
    free(messages);
}

TEST(errors_are_capped) {
    Text source = {0};
    for (int i = 0; i < 1000; i++)
        text_add(&source, "let x\n");
    char *messages = outline(source.bytes);
    ck_assert_uint_eq(count_errors(messages), DIAGNOSTICS_MAX);
    ASSERT_CONTAINS(messages, "There are more");
    free(messages);
    text_free(&source);
}

TEST(caret_stands_under_tabs_and_wide_characters) {
    char *messages = outline("fn main():\n\tprint('世界\033', x)");
    ck_assert_str_eq(messages, "t.aw:2:15: error: unknown name `x`\n"
                               "    2 |     print('世界\xEF\xBF\xBD', x)\n"
                               "      |                    ^\n");
    free(messages);
}

TEST(huge_line_is_clipped_around_the_caret) {
    Text source = {0};
    text_printf(&source, "fn main(): print('%*s', x, '%*s')", 100000, "", 100000, "");
    char *messages = outline(source.bytes);
    ck_assert_uint_lt(strlen(messages), 500);
    ASSERT_CONTAINS(messages, "', x, '");
    free(messages);
    text_free(&source);
}

TEST(floor_division_gets_a_warning) {
    char *messages = outline("fn main():\n  n = 4  // 4\n  half = n // 2");
    ck_assert_ptr_eq(strstr(messages, "t.aw:3:12: warning: `//` starts a comment"), messages);
    ASSERT_CONTAINS(messages, "main[n half]");
    free(messages);
}

static const char *const DIVISIONS[] = {
    MAIN "n = 4; m = (n + 1) // 2",
    MAIN "n = 4; m = n // 2 + 1",
    MAIN "n = 4; m = 9 // n",
    MAIN "return len([]) // 2",
};

TEST_EACH(floor_division_of_any_operands_gets_a_warning, DIVISIONS) {
    char *messages = outline(DIVISIONS[_i]);
    ASSERT_CONTAINS(messages, "warning: `//` starts a comment");
    free(messages);
}
