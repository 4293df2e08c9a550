/* The grammar. Its tokens come from layout.c, and build.c makes its nodes. */

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {TOKEN_}
%define api.value.type union
%define api.location.type {Span}
%define parse.error custom
%locations
%param {Parser *parser}

%code requires {
#include "lang/syntax.h"
}

%code {
#include "base/memory.h"
#include "lang/build.h"
#include "lang/error_kinds.h"
#include "lang/format_string.h"
#include "lang/layout.h"

#define YYMALLOC memory_alloc
#define YYFREE free
#define YYMAXDEPTH (10 * TREE_MAX_DEPTH)

#define YYLLOC_DEFAULT(span, parts, count) \
    ((span) = (Span){YYRHSLOC(parts, (count) > 0 ? 1 : 0).at, YYRHSLOC(parts, count).last_line})

#define NODE(...) build_node(parser, (Node){__VA_ARGS__})
#define EMPTY ((NodeList){0})

static int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *parser);
static void grammar_error(const Span *span, Parser *parser, const char *message);
}

%token END 0
%token NEWLINE INDENT DEDENT INVALID
%token <Node *> NAME LITERAL FORMAT_TEXT FIELD_END
%token FORMAT_START FORMAT_END FIELD_START
%token <Operator> COMPARE UPDATE
%token ARROW TWO_TO_THE_63
%token AND AS ASSERT ASYNC AWAIT BREAK CANCEL CATCH CONTINUE DEFER DETACH ELIF ELSE FINALLY FN FOR
%token IF IN NOT OR PASS PRINT RETURN SPAWN THROW TRY WHILE WITH YIELD

/* Words that line.c tells apart by their neighbours. */
%token SCOPE ERROR_KIND ISOLATED PRINT_CALL PRINT_VALUE
%token <NodeKind> CALLED

%type <NodeList> statements block simple_line simples branches otherwise
%type <NodeList> expressions arguments parameters names targets scope named choices catches entries
%type <Node *> compound catch simple choice parameter formatted
%type <Node *> expression disjunction conjunction negation comparison sum product unary postfix primary
%type <Operator> comparator additive multiplicative
%type <bool> fn for with

%%

program: statements { parser->statements = $1; }

statements
  : %empty                  { $$ = EMPTY; }
  | statements compound     { $$ = build_append(parser, $1, $2); }
  | statements simple_line  { $$ = build_concatenate(parser, $1, $2); }
  | statements error_kind NEWLINE
  | statements skipped

error_kind
  : ERROR_KIND NAME               { error_kinds_declare(parser, $2, NULL); }
  | ERROR_KIND NAME '(' NAME ')'  { error_kinds_declare(parser, $2, $4); }

/* After an error the whole statement goes, but its blocks are still read for their own errors. */
skipped
  : skipped_line
  | skipped_line INDENT statements DEDENT
  | skipped clause block

skipped_line: error NEWLINE { yyerrok; }

clause: ELIF expression | ELSE | catch | FINALLY

block
  : ':' simple_line                       { $$ = $2; }
  | ':' NEWLINE INDENT statements DEDENT  { $$ = $4; }

compound
  : fn NAME '(' parameters ')' block  { $$ = build_declaration(parser, @$, $1, $2, $4, $6); }
  | branches otherwise                { $$ = NODE(NODE_IF, @1.at, .conditional = {$1, $2}); }
  | WHILE expression block            { $$ = NODE(NODE_WHILE, @1.at, .guarded = {$2, $3}); }
  | for targets IN expression block   { $$ = build_for(parser, @1.at, $1, $2, $4, $5); }
  | with expression block             { $$ = NODE(NODE_WITH, @1.at, .with = {$1, $2, $3}); }
  | scope block                       { $$ = NODE(NODE_SCOPE, @1.at, .scope = {NULL, $2, $1}); }
  | scope AS NAME block               { $$ = NODE(NODE_SCOPE, @1.at, .scope = {$3, $4, $1}); }
  | TRY block catches                 { $$ = build_try(parser, @1.at, $2, $3, NULL); }
  | TRY block catches FINALLY block   { $$ = build_try(parser, @1.at, $2, $3, &$5); }

fn:   FN   { $$ = false; } | ASYNC FN   { $$ = true; }
for:  FOR  { $$ = false; } | ASYNC FOR  { $$ = true; }
with: WITH { $$ = false; } | ASYNC WITH { $$ = true; }
scope: SCOPE { $$ = EMPTY; } | SCOPE '(' named ')' { $$ = $3; }

targets
  : NAME              { $$ = build_append(parser, EMPTY, $1); }
  | targets ',' NAME  { $$ = build_append(parser, $1, $3); }

branches
  : IF expression block
      { $$ = build_append(parser, EMPTY, NODE(NODE_BRANCH, @1.at, .guarded = {$2, $3})); }
  | branches ELIF expression block
      { $$ = build_append(parser, $1, NODE(NODE_BRANCH, @2.at, .guarded = {$3, $4})); }

otherwise
  : %empty      { $$ = EMPTY; }
  | ELSE block  { $$ = $2; }

catches
  : %empty               { $$ = EMPTY; }
  | catches catch block  { $2->clause.body = $3; $$ = build_append(parser, $1, build_node(parser, *$2)); }

/* A lone name may yet turn out to be a kind: see error_kinds.c. */
catch
  : CATCH                   { $$ = NODE(NODE_CATCH, @1.at, .clause = {.variable = NULL}); }
  | CATCH NAME              { $$ = NODE(NODE_CATCH, @1.at, .clause = {.variable = $2}); }
  | CATCH NAME AS NAME      { $$ = NODE(NODE_CATCH, @1.at, .clause = {{$2, 0, false}, $4, EMPTY}); }
  | CATCH '*' NAME          { $$ = NODE(NODE_CATCH, @1.at, .clause = {{$3, 0, true}, NULL, EMPTY}); }
  | CATCH '*' NAME AS NAME  { $$ = NODE(NODE_CATCH, @1.at, .clause = {{$3, 0, true}, $5, EMPTY}); }

parameters: %empty { $$ = EMPTY; } | names | names ','

names
  : parameter            { $$ = build_append(parser, EMPTY, $1); }
  | names ',' parameter  { $$ = build_append(parser, $1, $3); }

parameter: NAME | choice | ISOLATED NAME { $$ = $2; $$->name.is_isolated = true; }

simple_line: simples NEWLINE | simples ';' NEWLINE

simples
  : simple              { $$ = build_append(parser, EMPTY, $1); }
  | simples ';' simple  { $$ = build_append(parser, $1, $3); }

simple
  : expressions                       { $$ = build_expression_statement(parser, @1.at, $1); }
  | expressions '=' expressions       { $$ = build_assignment(parser, @1.at, $1, $3); }
  | expression UPDATE expression      { $$ = build_update(parser, @1.at, $2, $1, $3); }
  | PASS                              { $$ = NODE(NODE_PASS, @1.at, .operand = NULL); }
  | BREAK                             { $$ = NODE(NODE_BREAK, @1.at, .operand = NULL); }
  | CONTINUE                          { $$ = NODE(NODE_CONTINUE, @1.at, .operand = NULL); }
  | RETURN                            { $$ = NODE(NODE_RETURN, @1.at, .operand = NULL); }
  | RETURN expression                 { $$ = NODE(NODE_RETURN, @1.at, .operand = $2); }
  | THROW expression                  { $$ = NODE(NODE_THROW, @1.at, .operand = $2); }
  | YIELD expression                  { $$ = NODE(NODE_YIELD, @1.at, .operand = $2); }
  | DEFER simple                      { $$ = NODE(NODE_DEFER, @1.at, .operand = $2); }
  | ASSERT expression                 { $$ = NODE(NODE_ASSERT, @1.at, .assertion = {$2, NULL}); }
  | ASSERT expression ',' expression  { $$ = NODE(NODE_ASSERT, @1.at, .assertion = {$2, $4}); }

arguments: %empty { $$ = EMPTY; } | expressions | expressions ','

named: choices | choices ','

choices
  : choice              { $$ = build_append(parser, EMPTY, $1); }
  | choices ',' choice  { $$ = build_append(parser, $1, $3); }

choice: NAME '=' expression { $$ = NODE(NODE_ASSIGN, @1.at, .assign = {.target = $1, .value = $3}); }

entries
  : expression ':' expression
      { $$ = build_append(parser, build_append(parser, EMPTY, $1), $3); }
  | entries ',' expression ':' expression
      { $$ = build_append(parser, build_append(parser, $1, $3), $5); }

formatted
  : FORMAT_START FORMAT_TEXT                    { $$ = $2; }
  | formatted FORMAT_TEXT                       { $$ = format_string_join(parser, $1, $2, NULL); }
  | formatted FIELD_START expression FIELD_END  { $$ = format_string_join(parser, $1, $3, $4); }

expressions
  : expression                  { $$ = build_append(parser, EMPTY, $1); }
  | expressions ',' expression  { $$ = build_append(parser, $1, $3); }

expression
  : disjunction
  | PRINT              { $$ = NODE(NODE_PRINT, @1.at, .list = EMPTY); }
  | PRINT expression   { $$ = NODE(NODE_PRINT, @1.at, .list = build_append(parser, EMPTY, $2)); }
  | CANCEL expression  { $$ = NODE(NODE_CANCEL, @1.at, .operand = $2); }
  | fn '(' parameters ')' ':' expression  { $$ = build_anonymous(parser, @$, $1, $3, $6); }
  | TRY expression catch ARROW expression { $$ = build_try_expression(parser, @1.at, $2, $3, $5); }

disjunction
  : conjunction
  | disjunction OR conjunction  { $$ = NODE(NODE_BINARY, @2.at, .binary = {OPERATOR_OR, $1, $3}); }

conjunction
  : negation
  | conjunction AND negation  { $$ = NODE(NODE_BINARY, @2.at, .binary = {OPERATOR_AND, $1, $3}); }

negation
  : comparison
  | NOT negation  { $$ = NODE(NODE_NOT, @1.at, .operand = $2); }

comparison
  : sum
  | comparison comparator sum  { $$ = build_comparison(parser, @2.at, $2, $1, $3); }

comparator: COMPARE | IN { $$ = OPERATOR_IN; } | NOT IN { $$ = OPERATOR_NOT_IN; }

sum
  : product
  | sum additive product  { $$ = NODE(NODE_BINARY, @2.at, .binary = {$2, $1, $3}); }

additive: '+' { $$ = OPERATOR_ADD; } | '-' { $$ = OPERATOR_SUBTRACT; }

product
  : unary
  | product multiplicative unary  { $$ = NODE(NODE_BINARY, @2.at, .binary = {$2, $1, $3}); }

multiplicative
  : '*'  { $$ = OPERATOR_MULTIPLY; }
  | '/'  { $$ = OPERATOR_DIVIDE; }
  | '%'  { $$ = OPERATOR_REMAINDER; }

unary
  : postfix
  | '-' unary          { $$ = build_negation(parser, @1.at, $2); }
  | '-' TWO_TO_THE_63  { $$ = NODE(NODE_INTEGER, @1.at, .integer = INT64_MIN); }
  | AWAIT unary        { $$ = NODE(NODE_AWAIT, @1.at, .operand = $2); }
  | SPAWN unary        { $$ = NODE(NODE_SPAWN, @1.at, .operand = $2); }
  | DETACH unary       { $$ = NODE(NODE_DETACH, @1.at, .operand = $2); }

postfix
  : primary
  | postfix '(' arguments ')'              { $$ = build_call(parser, @1.at, $1, $3, EMPTY); }
  | postfix '(' named ')'                  { $$ = build_call(parser, @1.at, $1, EMPTY, $3); }
  | postfix '(' expressions ',' named ')'  { $$ = build_call(parser, @1.at, $1, $3, $5); }
  | postfix '[' expression ']'             { $$ = NODE(NODE_INDEX, @1.at, .index = {$1, $3}); }
  | postfix '.' NAME                       { $$ = build_field(parser, @1.at, $1, $3); }

primary
  : NAME
  | LITERAL
  | '(' ')'                       { $$ = NODE(NODE_NONE, @1.at, .operand = NULL); }
  | '(' expression ')'            { $$ = $2; $$->parenthesised = true; }
  | '[' arguments ']'             { $$ = NODE(NODE_LIST, @1.at, .list = $2); }
  | '{' '}'                       { $$ = NODE(NODE_MAP, @1.at, .list = EMPTY); }
  | '{' entries '}'               { $$ = NODE(NODE_MAP, @1.at, .list = $2); }
  | '{' entries ',' '}'           { $$ = NODE(NODE_MAP, @1.at, .list = $2); }
  | '{' named '}'                 { $$ = build_record(parser, @1.at, $2); }
  | formatted FORMAT_END          { $$ = $1; $$->parenthesised = true; }
  | PRINT_CALL '(' arguments ')'  { $$ = NODE(NODE_PRINT, @1.at, .list = $3); }
  | PRINT_VALUE                   { $$ = build_print_function(parser, @1); }
  | CALLED '(' expression ')'     { $$ = NODE($1, @1.at, .operand = $3); }

%%

static int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *parser) {
    Token token = layout_next(parser);
    *span = (Span){token.at, token.at.line};
    if (token.kind == TOKEN_NAME || token.kind == TOKEN_LITERAL ||
        token.kind == TOKEN_FORMAT_TEXT || token.kind == TOKEN_FIELD_END)
        value->TOKEN_NAME = token.node;
    else if (token.kind == TOKEN_COMPARE || token.kind == TOKEN_UPDATE)
        value->TOKEN_COMPARE = token.op;
    else if (token.kind == TOKEN_CALLED)
        value->TOKEN_CALLED = token.makes;
    return token.kind;
}

/* Bison calls this only when its stack is full. */
static void grammar_error(const Span *span, Parser *parser, const char *message) {
    (void)message;
    syntax_too_deep(parser, span->at);
}

/* Of all the tokens that would fit, names the one that a reader most likely left out. */
static const char *describe_expected(const yypcontext_t *context) {
    static const struct {
        int token;
        const char *description;
    } LIKELIEST[] = {
        {TOKEN_WHILE, "a statement"}, {TOKEN_LITERAL, "an expression"}, {TOKEN_NAME, "a name"},
        {':', "`:`"},                 {')', "`)`"},                     {']', "`]`"},
        {'}', "`}`"},                 {TOKEN_FIELD_END, "`}`"},
        {TOKEN_NEWLINE, "the end of the statement"}, {TOKEN_CATCH, "`catch`"},
        {TOKEN_ARROW, "`->`"},        {TOKEN_IN, "`in`"},               {'(', "`(`"},
        {TOKEN_FN, "`fn`"},
    };
    yysymbol_kind_t expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    for (size_t i = 0; i < COUNT_OF(LIKELIEST); i++)
        for (int j = 0; j < count; j++)
            if (expected[j] == YYTRANSLATE(LIKELIEST[i].token))
                return LIKELIEST[i].description;
    return NULL;
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    (void)yysymbol_name;
    syntax_refuse_token(parser, describe_expected(context));
    return 0;
}
