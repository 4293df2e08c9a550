#include "lang/foreign_syntax.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/suggest.h"
#include "lang/parser.h"

typedef struct {
    const char *spellings; /* separated by spaces */
    const char *advice;
} ForeignWords;

#define MAP_ADVICE "write `{\"key\": value}` for a map, or `{field = value}` for a record"
#define FORMAT_ADVICE "write a format string, as in `f\"n = {n}\"`"

/* Words that start a construct elsewhere, and so cause a syntax error at or just after them. */
static const ForeignWords KEYWORDS[] = {
    {"def function func fun", "write `fn`, as in `async fn name(a, b):`"},
    {"lambda", "write `fn(x): x + 1`"},
    {"except rescue", "write `catch e:`, or `catch Kind as e:`"},
    {"raise panic", "write `throw`"},
    {"let var const val mut auto", "a variable needs no declaration: write `x = 1`"},
    {"global nonlocal", "leave it out: an assignment reaches the outer variable"},
    {"elseif elsif", "write `elif`"},
    {"foreach of", "write `for x in list:`"},
    {"loop", "write `while true:`"},
    {"do then begin end", "a block is a `:` and then indented lines"},
    {"switch match case", "write `if` and `elif`"},
    {"import from use using require", "leave it out: the built-ins are always there"},
    {"class struct enum", "write a record, as in `{x = 1}`, or `error Name` for a kind of error"},
    {"pub public private static export void new move", "leave it out"},
    {"is", "write `==` or `!=`"},
    {"del delete", "write `drop(x)` for a variable, or `xs.pop(i)` for an item"},
    {"go", "write `spawn`"},
};

/* Names and methods of other languages' libraries. */
static const ForeignWords NAMES[] = {
    {"True TRUE", "write `true`"},
    {"False FALSE", "write `false`"},
    {"None null nil undefined NULL", "write `none`"},
    {"console log println printf puts echo WriteLine", "write `print(...)`"},
    {"create_task ensure_future start_soon addTask", "write `spawn f()`"},
    {"gather all WhenAll", "write `await join(a, b)`"},
    {"select WhenAny", "write `await race(a, b)`"},
    {"wait_for move_on_after", "write `await timeout(seconds, op)`"},
    {"allSettled", "write `await wait_all(a, b)`"},
    {"add_done_callback ContinueWith", "write `on_done(task, f)`"},
    {"Queue", "write `queue()`"},
    {"Condition", "write `condition()`"},
    {"qsize", "write `q.size()`"},
    {"exceptions InnerExceptions", "write `g.errors`"},
    {"random choice", "write `choose(a, b)`"},
    {"Delay Sleep", "write `await sleep(seconds)`"},
    {"setTimeout call_later", "write `after(seconds, f)`"},
    {"run", "the program starts at `main`, or at a top-level `block_on(f())`"},
    {"reject set_exception SetException", REJECT_ADVICE},
    {"catch finally", "await it in a `try`, as in `try await p catch e -> print(e)`"},
    {"abort", "write `cancel t`"},
    {"await result", "write `await` before its operand, as in `await x`"},
    {"push add Add", "write `list.append(x)`"},
    {"dict Map Object HashMap Dictionary", MAP_ADVICE},
    {"set Set HashSet", "there are no sets; use a map's keys, as in `seen[x] = true`"},
    {"has contains contains_key ContainsKey", "write `x in xs`"},
    {"length size count", "write `len(x)`"},
    {"toString to_string toFixed", "write `str(x)`, or a format string such as `f\"{x:.2f}\"`"},
    {"lock acquire release unlock", "write `async with m:` or `with m:`"},
    {"Exception RuntimeError ValueError",
     "write `throw \"boom\"`, or declare a kind with `error Boom` and `throw Boom(\"text\")`"},
    {"cancelled CancelledError", "write `catch Cancelled:`, or test `e.kind == \"Cancelled\"`"},
};

/* What other languages call the built-in kinds of error. */
static const ForeignWords ERROR_KINDS[] = {
    {"Exception Throwable", "Error"},
    {"cancelled canceled CancelledError CancellationError OperationCanceledException "
     "TaskCanceledException AbortError",
     "Cancelled"},
    {"TimeoutError TimeoutException TooSlowError Elapsed", "Timeout"},
    {"ExceptionGroup BaseExceptionGroup AggregateException AggregateError", "ErrorGroup"},
};

static const ForeignWords SYMBOLS[] = {
    {"&&", "write `and`"},
    {"||", "write `or`, or `fn(): f()` for a closure"},
    {"&", "there are no bit operators or references; for both of two conditions, write `and`"},
    {"|", "there are no bit operators; write `or`, or `fn(x): x + 1` for a closure"},
    {"~ << >>", "there are no bit operators"},
    {"^", "there are no bit operators, and no power operator"},
    {"...", "write `pass` for an empty block, and pass a list for any number of arguments"},
    {"!", "write `not` to negate, and call a function by its plain name"},
    {"===", "write `==`"},
    {"!==", "write `!=`"},
    {":=", "write `=`"},
    {"=>", "write `fn(x): x + 1` for a function, and `->` after `catch`"},
    {"++", "write `+= 1`"},
    {"**", "there is no power operator; multiply instead"},
    {"..", "write `range(start, end)`"},
    {"::", "there are no modules; write the function's plain name"},
    {"{ }", "a block is a `:` and then indented lines, without braces"},
    {"/* */ \"\"\" '''", "a comment starts with `//` or `#`, and a string stays on one line"},
    {"` $", FORMAT_ADVICE},
    {"?", "errors propagate by themselves, and a choice is an `if` statement"},
    {"@", "there are no decorators"},
};

static const char *const STATEMENT_WORDS[] = {
    "async", "await", "spawn",  "detach", "cancel", "print", "return", "throw", "catch", "finally",
    "defer", "while", "assert", "yield",  "elif",   "else",  "try",    "for",   "with",  "scope",
};

static bool lists(const char *spellings, const char *text, size_t length) {
    while (*spellings) {
        size_t size = strcspn(spellings, " ");
        if (size == length && memcmp(spellings, text, length) == 0)
            return true;
        spellings += size + strspn(spellings + size, " ");
    }
    return false;
}

static const char *find_advice(const ForeignWords *table, size_t count, const char *text,
                               size_t length) {
    for (size_t i = 0; i < count; i++)
        if (lists(table[i].spellings, text, length))
            return table[i].advice;
    return NULL;
}

const char *foreign_advice_for_word(const char *word) {
    const char *advice = find_advice(NAMES, COUNT_OF(NAMES), word, strlen(word));
    return advice ? advice : find_advice(KEYWORDS, COUNT_OF(KEYWORDS), word, strlen(word));
}

const char *foreign_error_kind(const char *name) {
    return find_advice(ERROR_KINDS, COUNT_OF(ERROR_KINDS), name, strlen(name));
}

bool foreign_is_error_type(const char *name) {
    return isupper((unsigned char)*name) || lists("cancelled canceled", name, strlen(name));
}

bool foreign_is_error_variable(const char *name) {
    return strlen(name) == 1 || *name == '_' ||
           lists("err error ex exc exception", name, strlen(name));
}

static bool explain_foreign(Parser *parser, const Token *token) {
    const char *advice = NULL;
    if (token->kind == TOKEN_NAME)
        advice = find_advice(KEYWORDS, COUNT_OF(KEYWORDS), token->text, token->length);
    else if (token->kind == TOKEN_INVALID)
        advice = find_advice(SYMBOLS, COUNT_OF(SYMBOLS), token->text, token->length);
    if (advice)
        syntax_error(parser, token->at, "`%.*s` is not part of this language; %s",
                     (int)token->length, token->text, advice);
    return advice != NULL;
}

static bool explain_misspelt_keyword(Parser *parser, const Token *token) {
    /* Too many short names are one letter from a keyword. */
    if (token->kind != TOKEN_NAME || token->length <= 3)
        return false;
    const char *word = token->node->name.text;
    const char *meant = suggest_closest(word, STATEMENT_WORDS, COUNT_OF(STATEMENT_WORDS));
    if (!meant || strcmp(meant, word) == 0)
        return false;
    syntax_error(parser, token->at, "`%s` is not a keyword; did you mean `%s`?", word, meant);
    return true;
}

/* Where the grammar stopped. A token before the line's start has the kind TOKEN_END. */
typedef struct {
    const Token *first, *second_last, *last, *refused;
    bool in_print; /* the innermost brackets follow `print` */
    bool in_brackets, in_call, in_braces;
    bool after_setting; /* the innermost brackets have had a `=` */
    bool after_colon;
} Place;

static Place find_place(const Line *line, size_t refused) {
    static const Token NOTHING = {.kind = TOKEN_END, .text = ""};
    const Token *tokens = line->tokens.items;
    Place place = {.first = tokens + (tokens->kind == TOKEN_ASYNC),
                   .second_last = refused > 1 ? &tokens[refused - 2] : &NOTHING,
                   .last = refused > 0 ? &tokens[refused - 1] : &NOTHING,
                   .refused = &tokens[refused]};
    for (size_t i = 0; i < refused; i++) {
        bool opens = tokens[i].kind == '(' || tokens[i].kind == '[' || tokens[i].kind == '{';
        if (opens && tokens[i].closer >= refused) {
            place.in_brackets = true;
            place.in_braces = tokens[i].kind == '{';
            place.after_setting = false;
            place.in_print = i > 0 && token_is(&tokens[i - 1], "print");
            place.in_call = i > 0 && !place.in_braces &&
                            (token_ends_operand(&tokens[i - 1]) || token_is_word(&tokens[i - 1])) &&
                            tokens[i - 1].kind != TOKEN_RETURN;
        }
        place.after_setting |= place.in_brackets && tokens[i].kind == '=';
        place.after_colon |= tokens[i].kind == ':';
    }
    return place;
}

static const char *advise_on_header(Place place) {
    int refused = place.refused->kind;
    switch (place.first->kind) {
    case TOKEN_FN:
        return refused == TOKEN_ARROW || (refused == ':' && place.in_brackets)
                   ? "there are no type annotations; write `fn name(a, b):`"
                   : NULL;
    case TOKEN_FOR:
        if (refused == '(' || refused == TOKEN_AWAIT)
            return "write `for i in range(n):`, `for x in list:` or `async for x in stream:`";
        return NULL;
    case TOKEN_WITH:
        return refused == TOKEN_AS ? "`with` takes a lock and binds no name; for a group of tasks, "
                                     "write `scope as g:`"
                                   : NULL;
    case TOKEN_ASSERT:
        return refused == ',' && place.in_brackets && place.first[1].kind == '('
                   ? "`assert` is a statement; write `assert c, message`"
                   : NULL;
    case TOKEN_IF:
    case TOKEN_ELIF:
    case TOKEN_WHILE: return refused == '=' ? "`=` assigns; to compare, write `==`" : NULL;
    default: return NULL;
    }
}

/* The grammar stopped at the name of a `catch` or just after it, in a statement or an expression.
 */
static const char *advise_on_catch(Place place) {
    const Token *refused = place.refused;
    if (place.last->kind == TOKEN_CATCH && refused->kind == '(' && refused[1].kind == TOKEN_NAME &&
        refused[2].kind == ')' && !foreign_is_error_type(refused[1].node->name.text))
        return "the variable of a `catch` has no parentheses; write `catch e`";
    bool is_in_heading = place.last->kind == TOKEN_CATCH ||
                         (place.second_last->kind == TOKEN_CATCH && place.last->kind == TOKEN_NAME);
    bool ends_heading =
        refused->kind == TOKEN_NEWLINE || refused->kind == ':' || refused->kind == TOKEN_ARROW;
    return is_in_heading && !ends_heading ? FOREIGN_CATCH_ADVICE : NULL;
}

static const char *advise_on_setting(Place place) {
    bool opens_scope = place.first->kind == TOKEN_SCOPE ||
                       (token_is(place.first, "scope") && place.first[1].kind == TOKEN_NAME);
    if (opens_scope && !place.after_colon)
        return "write `scope:`, `scope as g:` or `scope(group_exit=\"abort\") as g:`";
    if (place.in_print && place.refused->kind == '=')
        return "`print` takes no argument by name, and always writes a whole line; build the line "
               "with `+` or a format string";
    if (place.in_call && place.after_setting && place.refused->kind != '=')
        return "arguments with a name come last";
    if (place.in_call && place.refused->kind == '=')
        return "arguments with a name come last; a setting has `_` in its name and its value in "
               "quotes, as in `race(a(), b(), poll_order=\"fair\")`";
    return NULL;
}

static const char *advise_on_keyword(Place place) {
    switch (place.refused->kind) {
    case TOKEN_ELIF:
    case TOKEN_ELSE:
        return "this clause must start a line, under an `if` at the same indentation; a loop or a "
               "`try` has none";
    case TOKEN_CATCH:
    case TOKEN_FINALLY:
        return "this clause must start a line, under a `try` at the same indentation; a `try` has "
               "its `catch` clauses first, and then at most one `finally`";
    case TOKEN_IF:
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_WITH:
        if (place.last->kind == TOKEN_ELSE && place.refused->kind == TOKEN_IF)
            return "write `elif`, not `else if`";
        if (token_ends_operand(place.last) && place.refused->kind == TOKEN_IF)
            return "there is no `a if c else b`; write an `if` statement, on a line of its own";
        if (place.in_brackets && place.refused->kind == TOKEN_FOR)
            return "there are no comprehensions; write a `for` loop that appends to a list";
        return "this keyword starts a block statement, which needs a line of its own";
    case TOKEN_PRINT:
    case TOKEN_CANCEL:
    case TOKEN_FN:
    case TOKEN_ASYNC:
    case TOKEN_TRY:
        return token_ends_operand(place.last) ? NULL : "as an operand, this needs parentheses";
    default: return NULL;
    }
}

static const char *advise_on_punctuation(Place place) {
    if (place.in_braces && place.refused->kind < TOKEN_NEWLINE &&
        strchr(",:=}", place.refused->kind))
        return MAP_ADVICE;
    switch (place.refused->kind) {
    case ',':
        return place.in_call                    ? NULL
               : token_ends_operand(place.last) ? "there are no tuples; write a list, `[a, b]`"
                                                : NULL;
    case '=':
        if (place.in_brackets)
            return "an assignment is a statement of its own";
        return token_ends_operand(place.last) ? "write each assignment as a statement of its own"
                                              : NULL;
    case ':':
        if (place.in_brackets)
            return "there are no slices, and an argument's name is followed by `=`";
        if (place.last == place.first && place.refused[1].kind == TOKEN_NAME)
            return "there are no type annotations; write `x = 1`";
        return place.last->kind == TOKEN_DEFER ? "`defer` takes one statement: write `defer f()`"
                                               : NULL;
    case TOKEN_TWO_TO_THE_63: return "this integer does not fit in 64 bits";
    case ';':
    case TOKEN_NEWLINE:
        if (place.last->kind == TOKEN_THROW)
            return "`throw` needs a value; to throw again, write `catch e:` and then `throw e`";
        if (place.last->kind == TOKEN_YIELD)
            return "`yield` needs a value; to give way, write `await yield_now()`";
        if (place.last->kind == '-' && place.second_last->kind == '-')
            return "there is no `--`; write `-= 1`";
        return place.last->kind == ':' ? "an anonymous function is one expression, on the same "
                                         "line; for a block, write a named `fn`"
                                       : NULL;
    default: return NULL;
    }
}

static bool is_keyword(const Token *token) {
    return token_is_word(token) && token->kind != TOKEN_NAME && token->kind != TOKEN_FORMAT_START;
}

/* `cancel = 1`, `fn spawn():` and `fn f(print):` all take a keyword for a name. */
static const Token *keyword_as_name(Place place) {
    if (is_keyword(place.last) && place.refused->kind == '=')
        return place.last;
    bool wants_name = place.last->kind == TOKEN_FN || place.last->kind == TOKEN_AS ||
                      (place.first->kind == TOKEN_FN && place.in_brackets);
    if (is_keyword(place.refused) && (wants_name || place.refused[1].kind == '='))
        return place.refused;
    return NULL;
}

static bool explain_shape(Parser *parser, Place place) {
    const Token *token = keyword_as_name(place);
    if (token) {
        syntax_error(parser, token->at, "`%.*s` is a keyword, so it cannot be a name",
                     (int)token->length, token->text);
        return true;
    }
    const char *advice = NULL;
    token = place.last;
    if (token->kind == TOKEN_NAME && place.refused->kind == TOKEN_LITERAL &&
        tokens_touch(token, place.refused) && lists("F r b", token->text, token->length)) {
        advice = "there are no raw strings or byte strings, and a format string starts with `f`";
    } else {
        token = place.refused;
        advice = advise_on_catch(place);
        advice = advice ? advice : advise_on_header(place);
        advice = advice ? advice : advise_on_setting(place);
        advice = advice ? advice : advise_on_keyword(place);
        advice = advice ? advice : advise_on_punctuation(place);
    }
    if (advice)
        syntax_error(parser, token->at, "%s", advice);
    return advice != NULL;
}

/* `{` also follows the name of a struct, and `!` also ends a macro's name, so their usual advice
 * may not fit. */
static const char *advise_on_symbol(Place place) {
    const Token *symbol = place.refused;
    if (token_is(symbol, "{") && place.last->kind == TOKEN_NAME &&
        place.first->kind == TOKEN_NAME && symbol[1].kind == TOKEN_NAME && symbol[2].kind == ':')
        return "a record has no type's name; write `{field = value}`";
    if (token_is(symbol, "!") && token_is_word(place.last) && tokens_touch(place.last, symbol) &&
        (symbol[1].kind == '(' || symbol[1].kind == '['))
        return "there are no macros; write `print(...)`, `assert c` or `[a, b]`";
    return NULL;
}

bool foreign_explain_line(Parser *parser, size_t refused) {
    Place place = find_place(&parser->line, refused);
    if (place.second_last->kind == '.' && token_is(place.last, "await")) {
        syntax_error(parser, place.last->at,
                     "`await` goes before its operand: write `await x`, not `x.await`");
        return true;
    }
    const char *advice = advise_on_symbol(place);
    if (advice) {
        syntax_error(parser, place.refused->at, "%s", advice);
        return true;
    }
    /* A word that the next token uses as a variable is no other language's keyword. */
    bool last_may_be_keyword = place.refused->kind != '=';
    return (last_may_be_keyword && explain_foreign(parser, place.last)) ||
           (place.refused->kind == ':' && place.last->kind == ')' &&
            explain_foreign(parser, place.first)) ||
           explain_foreign(parser, place.refused) || explain_shape(parser, place) ||
           (last_may_be_keyword && explain_misspelt_keyword(parser, place.last));
}
