/* Classes, private names and `super`. */
#include "lang/javascript/script.h"

static bool is_static(const Phrase *member) {
    return phrase_child(member, "static") || phrase_child(member, "static get");
}

static Phrase *name_of_member(const Phrase *member) {
    return phrase_field(member, phrase_is(member, "method_definition") ? "name" : "property");
}

static bool is_constructor(const Phrase *member) {
    const Phrase *name = name_of_member(member);
    return !is_static(member) &&
           (phrase_reads(name, "constructor") || phrase_reads(name, "'constructor'") ||
            phrase_reads(name, "\"constructor\""));
}

/* A private name is a variable of the class, which holds its key. */
Node *read_private_name(Script *script, const Phrase *name) {
    if (!local_named(script, name))
        return reject(script->reader, name, "no class around this declares `%s`",
                      text_of(script->reader, name));
    return read_variable(script, name);
}

static void declare_private_names(Script *script, const Phrase *members, NodeList *out) {
    Reader *reader = script->reader;
    FOR_EACH_PART(member, members) {
        const Phrase *name = name_of_member(member);
        if (!phrase_is(name, "private_property_identifier"))
            continue;
        const Local *other_half = local_named(script, name);
        if (other_half && other_half->block == script->block &&
            strcmp(method_half(member), "method") != 0)
            continue;
        const Local *local = declare_local(script, name, text_of(reader, name), DECLARED_VAR);
        list_add(reader, out,
                 make_assign(reader, name, local->symbol,
                             CALL(reader, name, "new_private_name",
                                  make_string(reader, name, local->name))));
    }
}

static Node *read_constructor(Script *script, const Phrase *members, const char *name, Home home) {
    Node *constructor = NULL;
    home.is_constructor = true;
    FOR_EACH_PART(member, members) {
        if (!is_constructor(member))
            continue;
        if (constructor || !phrase_is(member, "method_definition") ||
            member->first != name_of_member(member))
            return reject(script->reader, member,
                          "a class has one constructor, which is a plain method");
        constructor = read_function(script, member, name, &home);
    }
    return constructor ? constructor : make_none(script->reader, members);
}

/* Static fields and blocks run after all the methods have been defined, so they go to `last`. */
static void read_member(Script *script, Phrase *member, Home home, NodeList *out, NodeList *last) {
    Reader *reader = script->reader;
    const Phrase *at = member;
    home.is_static = is_static(member);
    Node *class = make_read(reader, at, home.class);
    if (phrase_child(member, "decorator"))
        refuse(reader, member, "a decorator");
    if (phrase_is(member, "class_static_block")) {
        add_effect(script, at,
                   CALL(reader, at, "call", read_function(script, member, "", &home), class,
                        make_list(reader, at, (NodeList){0})),
                   last);
        return;
    }
    Phrase *written = name_of_member(member);
    Node *value = read_key(script, written);
    const char *name = value->kind == NODE_STRING ? value->string.bytes
                       : phrase_is(written, "private_property_identifier")
                           ? text_of(reader, written)
                           : NULL;
    Symbol *key = hold(script, at, value, out);
    if (phrase_is(member, "method_definition")) {
        add_effect(script, at,
                   CALL(reader, at, "define_method", class,
                        make_boolean(reader, at, home.is_static), make_read(reader, at, key),
                        make_string(reader, at, method_half(member)),
                        read_method(script, member, key, name, &home)),
                   out);
        return;
    }
    Node *initializer = phrase_field(member, "value")
                            ? read_function(script, member, name ? name : "", &home)
                            : make_none(reader, at);
    add_effect(script, at,
               CALL(reader, at, home.is_static ? "initialize_field" : "add_field", class,
                    make_read(reader, at, key), initializer),
               home.is_static ? last : out);
}

Node *read_class(Script *script, Phrase *class, const char *name) {
    Reader *reader = script->reader;
    const Phrase *at = class;
    Phrase *own_name = phrase_field(class, "name");
    Phrase *heritage = phrase_child(class, "class_heritage");
    Phrase *members = phrase_field(class, "body");
    if (phrase_child(class, "decorator"))
        refuse(reader, class, "a decorator");
    bool was_strict = script->is_strict;
    script->is_strict = true;
    Block block;
    open_block(script, &block);
    if (own_name) {
        name = text_of(reader, own_name);
        declare_pattern(script, own_name, DECLARED_CONST, class);
    }
    Home home = {.class = declare_temporary(reader, at), .is_derived = heritage};
    NodeList steps = NODES(reader, make_rebind(reader, at, home.class, make_none(reader, at)));
    NodeList last = {0};
    Node *parent = heritage ? read_expression(script, phrase_first_part(heritage))
                            : make_named(reader, at, "pending");
    declare_private_names(script, members, &steps);
    list_add(reader, &steps,
             make_assign(reader, at, home.class,
                         CALL(reader, at, "new_class", make_string(reader, at, name), parent,
                              read_constructor(script, members, name, home))));
    FOR_EACH_PART(member, members)
        if (!is_constructor(member))
            read_member(script, member, home, &steps, &last);
    if (own_name)
        bind_pattern(script, own_name, make_read(reader, at, home.class), true, &steps);
    list_add_all(reader, &steps, last);
    script->is_strict = was_strict;
    return make_sequence(reader, at, close_block(script, at, steps),
                         make_read(reader, at, home.class));
}

Node *read_super_call(Script *script, Phrase *call) {
    Reader *reader = script->reader;
    const Home *home = &script->body->home;
    Phrase *arguments = phrase_field(call, "arguments");
    if (!home->is_constructor || !home->is_derived || !phrase_is(arguments, "arguments"))
        return reject(reader, call, "`super()` belongs in the constructor of a derived class");
    Symbol *this = find_local(script, "this")->symbol;
    Node *object = CALL(reader, call, "construct_parent", make_read(reader, call, home->class),
                        read_items(script, arguments),
                        make_read(reader, call, find_local(script, "new.target")->symbol),
                        make_read(reader, call, this));
    return make_sequence(reader, call, NODES(reader, make_assign(reader, call, this, object)),
                         make_read(reader, call, this));
}

Node *read_super_member(Script *script, Phrase *at, Node *key) {
    Reader *reader = script->reader;
    const Home *home = &script->body->home;
    if (!home->class)
        return refuse(reader, at, "`super` outside a class");
    return CALL(reader, at, "get_super", make_read(reader, at, home->class),
                make_boolean(reader, at, home->is_static), key, read_this(script, at));
}
