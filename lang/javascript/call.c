/* Calls, `new`, members and optional chains. */
#include "lang/javascript/script.h"

/* A run of members and calls. Each `?.` in it adds a test that ends it early. */
typedef struct {
    Script *script;
    Node *is_cut_short; /* NULL if there is no `?.` */
} Chain;

static Node *read_link(Chain *chain, Phrase *link);

static Phrase *inner_link(const Phrase *link) {
    return phrase_is(link, "call_expression") ? phrase_field(link, "function")
                                              : phrase_field(link, "object");
}

bool is_link(const Phrase *phrase) {
    return phrase_is(phrase, "call_expression") || phrase_is(phrase, "member_expression") ||
           phrase_is(phrase, "subscript_expression");
}

bool is_optional_chain(const Phrase *expression) {
    while (is_link(expression) && !phrase_child(expression, "optional_chain"))
        expression = inner_link(expression);
    return is_link(expression);
}

/* Gives the value again. If the link is optional, the chain has tested it by then. */
static Node *guard(Chain *chain, const Phrase *link, Node *value) {
    Reader *reader = chain->script->reader;
    if (!phrase_child(link, "optional_chain"))
        return value;
    NodeList steps = {0};
    Symbol *held = hold(chain->script, link, value, &steps);
    Node *test = make_sequence(reader, link, steps,
                               CALL(reader, link, "is_nullish", make_read(reader, link, held)));
    chain->is_cut_short = chain->is_cut_short
                              ? make_binary(reader, link, OPERATOR_OR, chain->is_cut_short, test)
                              : test;
    return make_take(reader, link, held);
}

/* If `this` is not NULL, it gets a node that gives the object once the member has been read. */
static Node *read_member(Chain *chain, Phrase *member, Node **this) {
    Script *script = chain->script;
    Reader *reader = script->reader;
    Phrase *owner = phrase_field(member, "object");
    Phrase *index = phrase_field(member, "index");
    Phrase *property = phrase_field(member, "property");
    const Phrase *at = index ? index : property;
    if (phrase_is(owner, "super")) {
        if (this)
            *this = read_this(script, owner);
        return read_super_member(
            script, owner, index ? read_expression(script, index) : read_key(script, property));
    }
    Node *object = guard(chain, member, read_link(chain, owner));
    if (this) {
        NodeList steps = {0};
        Symbol *held = hold(script, owner, object, &steps);
        object = make_sequence(reader, owner, steps, make_read(reader, owner, held));
        *this = make_take(reader, owner, held);
    }
    if (index)
        return CALL(reader, at, "get_item", object, read_expression(script, index));
    return CALL(reader, at, phrase_is(property, "property_identifier") ? "get" : "get_private",
                object, read_key(script, property));
}

/* Direct calls. */

static bool is_untouched_global(const Script *script, const Phrase *name) {
    return phrase_is(name, "identifier") && !local_named(script, name) &&
           !is_among(&script->changed, name) &&
           names_find(&script->changed, "globalThis", strlen("globalThis")) == NAMES_ABSENT;
}

static bool is_untouched_member(const Script *script, const Phrase *member) {
    const Phrase *object = phrase_field(member, "object");
    return phrase_is(member, "member_expression") && is_untouched_global(script, object) &&
           !is_among(&script->escaped, object) &&
           !is_among(&script->changed, phrase_field(member, "property"));
}

bool is_builtin_member(const Script *script, const Phrase *expression, const char *object,
                       const char *member) {
    return is_untouched_member(script, expression) &&
           phrase_reads(phrase_field(expression, "object"), object) &&
           phrase_reads(phrase_field(expression, "property"), member);
}

/* The name in the library of a built-in function such as `setTimeout` or `console.log`, or NULL. */
static const char *builtin_name(Script *script, const Phrase *callee) {
    Reader *reader = script->reader;
    if (is_untouched_global(script, callee))
        return text_format(reader, "global__%s", text_of(reader, callee));
    if (!is_untouched_member(script, callee))
        return NULL;
    const char *object = text_of(reader, phrase_field(callee, "object"));
    const char *member = text_of(reader, phrase_field(callee, "property"));
    bool is_global = library_offers(reader, text_format(reader, "global__%s", object));
    return is_global && member[0] != '_' ? text_format(reader, "%s__%s", object, member) : NULL;
}

static bool is_named(const Node *parameter, const char *name) {
    return strcmp(parameter->name.text, name) == 0;
}

/* False if there is no such function, or it is a method or a getter. */
static bool find_builtin_shape(Reader *reader, const char *name, Shape *shape) {
    const Function *function =
        name && library_offers(reader, name) ? library_function(reader, name) : NULL;
    if (!function)
        return false;
    NodeList parameters = function->parameters;
    shape->takes_all =
        parameters.count > 0 && is_named(parameters.items[parameters.count - 1], "arguments");
    shape->count = parameters.count - shape->takes_all;
    return parameters.count == 0 ||
           (!is_named(parameters.items[0], "this") && !is_named(parameters.items[0], "owner"));
}

/* The arguments as the callee takes them. Where that is not as they are written, they are all
 * evaluated first, by the first of them or else by `steps`. */
static NodeList fit_arguments(Script *script, const Phrase *at, NodeList given, Shape shape,
                              NodeList *steps) {
    Reader *reader = script->reader;
    NodeList fitted = {0}, all = {0};
    bool is_plain = shape.takes_all ? shape.count == 0 : given.count <= shape.count;
    if (shape.takes_this)
        list_add(reader, &fitted, make_none(reader, at));
    for (uint32_t i = 0; i < given.count || i < shape.count; i++) {
        Node *value = i < given.count ? given.items[i] : make_none(reader, at);
        Symbol *held = is_plain || i >= given.count ? NULL : hold(script, at, value, steps);
        if (i < shape.count)
            list_add(reader, &fitted, held ? make_read(reader, at, held) : value);
        if (i < given.count && shape.takes_all)
            list_add(reader, &all, held ? make_take(reader, at, held) : value);
    }
    if (shape.takes_all)
        list_add(reader, &fitted, make_list(reader, at, all));
    if (fitted.count > 0) {
        fitted.items[0] = make_sequence(reader, at, *steps, fitted.items[0]);
        *steps = (NodeList){0};
    }
    return fitted;
}

static bool has_plain_arguments(const Phrase *call) {
    const Phrase *arguments = phrase_field(call, "arguments");
    return phrase_is(arguments, "arguments") && !phrase_child(arguments, "spread_element") &&
           !phrase_child(call, "optional_chain");
}

static Node *call_directly(Script *script, Phrase *call, Node *callee, Shape shape) {
    Node *given = read_items(script, phrase_field(call, "arguments"));
    NodeList steps = {0};
    NodeList arguments = fit_arguments(script, call, given->list, shape, &steps);
    return make_sequence(script->reader, call, steps,
                         make_call(script->reader, call, callee, arguments));
}

static const Local *known_callee(const Script *script, const Phrase *call) {
    if (!phrase_is(call, "call_expression") || !has_plain_arguments(call))
        return NULL;
    const Phrase *callee = phrase_field(call, "function");
    const Local *local = phrase_is(callee, "identifier") ? local_named(script, callee) : NULL;
    return local && local->function ? local : NULL;
}

bool is_async_call(const Script *script, Phrase *expression) {
    const Local *callee = known_callee(script, bare(expression));
    return callee && phrase_child(callee->function, "async") &&
           !phrase_child(callee->function, "*");
}

/* `Math.floor(Math.random() * 6)` has few results, so a search can try them all. Or else NULL. */
static Node *read_random_integer(Script *script, Phrase *call) {
    const Phrase *arguments = phrase_field(call, "arguments");
    if (!is_builtin_member(script, phrase_field(call, "function"), "Math", "floor") ||
        phrase_count_parts(arguments) != 1)
        return NULL;
    Phrase *product = phrase_first_part(arguments);
    if (!phrase_is(product, "binary_expression") || !phrase_child(product, "*") ||
        !is_random_call(script, phrase_field(product, "left")))
        return NULL;
    return CALL(script->reader, call, "random_integer",
                read_expression(script, phrase_field(product, "right")));
}

/* `console.log` of one string needs none of the code that formats values. Or else NULL. */
static Node *read_plain_log(Script *script, Phrase *call) {
    const Phrase *arguments = phrase_field(call, "arguments");
    Phrase *text = phrase_first_part(arguments);
    if (!is_builtin_member(script, phrase_field(call, "function"), "console", "log") || !text ||
        text != arguments->first->next || !phrase_is(text->next, ")") ||
        !(phrase_is(text, "string") || phrase_is(text, "template_string")))
        return NULL;
    return CALL(script->reader, call, "print_line", read_expression(script, text));
}

/* NULL unless the callee is surely known. */
static Node *read_direct_call(Script *script, Phrase *call) {
    Reader *reader = script->reader;
    Phrase *callee = phrase_field(call, "function");
    const Local *local = known_callee(script, call);
    if (local) {
        Node *code = local->constant
                         ? make_function(reader, callee, local->constant)
                         : make_field(reader, callee, read_variable(script, callee), "code");
        return call_directly(script, call, code, shape_of(local->function));
    }
    if (!has_plain_arguments(call))
        return NULL;
    Phrase *first = phrase_first_part(phrase_field(call, "arguments"));
    if (phrase_reads(callee, "require") && !script->is_module && !local_named(script, callee) &&
        first)
        return read_module(script, first);
    Node *special = read_plain_log(script, call);
    if (special || (special = read_random_integer(script, call)))
        return special;
    const char *name = builtin_name(script, callee);
    Shape shape = {0};
    return find_builtin_shape(reader, name, &shape)
               ? call_directly(script, call, make_named(reader, call, name), shape)
               : NULL;
}

static Node *read_call(Chain *chain, Phrase *call) {
    Script *script = chain->script;
    Reader *reader = script->reader;
    Phrase *callee = phrase_field(call, "function");
    if (phrase_is(callee, "super"))
        return read_super_call(script, call);
    if (phrase_is(callee, "import"))
        return refuse(reader, call, "`import()`");
    Node *direct = read_direct_call(script, call);
    if (direct)
        return direct;
    Phrase *member = is_optional_chain(bare(callee)) ? callee : bare(callee);
    if (member != bare(callee))
        refuse(reader, callee, "a call of an optional chain in parentheses");
    Node *this = make_none(reader, call);
    Node *function = phrase_field(member, "object") ? read_member(chain, member, &this)
                                                    : read_link(chain, callee);
    function = guard(chain, call, function);
    Phrase *list = phrase_field(call, "arguments");
    Node *arguments =
        phrase_is(list, "arguments") ? read_items(script, list) : read_tagged_items(script, list);
    const Phrase *at =
        phrase_is(member, "member_expression") ? phrase_field(member, "property") : call;
    return CALL(reader, at, "_apply",
                CALL(reader, at, "bind", function, this, arguments, describe(script, callee)));
}

static Node *read_link(Chain *chain, Phrase *link) {
    if (!is_link(link))
        return read_expression(chain->script, link);
    return phrase_is(link, "call_expression") ? read_call(chain, link)
                                              : read_member(chain, link, NULL);
}

Node *read_chain(Script *script, Phrase *expression) {
    Reader *reader = script->reader;
    Chain chain = {.script = script};
    Node *value = read_link(&chain, expression);
    if (!chain.is_cut_short)
        return value;
    return make_choice(reader, expression, chain.is_cut_short, make_none(reader, expression),
                       value);
}

Node *read_new(Script *script, Phrase *expression) {
    Reader *reader = script->reader;
    Phrase *class = phrase_field(expression, "constructor");
    Phrase *list = phrase_field(expression, "arguments");
    Node *constructor = read_expression(script, class);
    Node *arguments =
        list ? read_items(script, list) : make_list(reader, expression, (NodeList){0});
    return CALL(reader, expression, "construct", constructor, arguments, describe(script, class));
}
