/* Literals: numbers, strings, templates, arrays and objects. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "lang/javascript/script.h"

#define LARGEST_EXACT_INTEGER 9007199254740992.0

static int radix_of(const char *digits) {
    int letter = digits[0] == '0' ? tolower((unsigned char)digits[1]) : 0;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

Node *read_number(Script *script, Phrase *number) {
    Reader *reader = script->reader;
    char *digits = pool_alloc_bytes(&reader->pool, number->length + 1);
    for (size_t i = 0, kept = 0; i < number->length; i++)
        if (number->text[i] != '_')
            digits[kept++] = number->text[i];
    if (digits[0] == '0' && isdigit((unsigned char)digits[1]))
        return refuse(reader, number, "a number with a leading 0");
    int radix = radix_of(digits);
    bool is_big = number->text[number->length - 1] == 'n';
    errno = 0;
    int64_t integer = strtoll(digits + (radix == 10 ? 0 : 2), NULL, radix);
    if (errno && (is_big || radix != 10))
        return refuse(reader, number, "an integer beyond 64 bits");
    if (is_big)
        return CALL(reader, number, "new_bigint", make_integer(reader, number, integer));
    double real = radix == 10 ? strtod(digits, NULL) : (double)integer;
    if (real <= LARGEST_EXACT_INTEGER && real == (double)(int64_t)real)
        return make_integer(reader, number, (int64_t)real);
    return make_float(reader, number, real);
}

/* Strings. */

typedef struct {
    const char *next, *end;
} Scan;

enum { NOT_A_CHARACTER = 0x110000 };

static bool takes(Scan *scan, const char *text) {
    size_t length = strlen(text);
    bool matches = (size_t)(scan->end - scan->next) >= length && !memcmp(scan->next, text, length);
    scan->next += matches ? length : 0;
    return matches;
}

/* So many digits; or with 0, all that there are. */
static uint32_t take_hexadecimal(Scan *scan, int count) {
    uint32_t code = 0;
    int taken = 0;
    for (; scan->next < scan->end && isxdigit((unsigned char)*scan->next) &&
           (count == 0 || taken < count) && code < NOT_A_CHARACTER;
         taken++) {
        int digit = tolower((unsigned char)*scan->next++);
        code = code * 16 + (uint32_t)(isdigit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return taken == 0 || taken < count ? NOT_A_CHARACTER : code;
}

/* After `\u`. Two halves of a surrogate pair make one character, and a lone half none. */
static uint32_t take_unicode(Scan *scan) {
    bool is_braced = takes(scan, "{");
    uint32_t code = take_hexadecimal(scan, is_braced ? 0 : 4);
    if (is_braced && !takes(scan, "}"))
        return NOT_A_CHARACTER;
    if (code < 0xD800 || code > 0xDFFF)
        return code;
    uint32_t low = code < 0xDC00 && takes(scan, "\\u") ? take_hexadecimal(scan, 4) : 0;
    if (low < 0xDC00 || low > 0xDFFF)
        return NOT_A_CHARACTER;
    return 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
}

/* After the backslash. Returns false for an escape that is malformed or octal. */
static bool add_escape(Text *text, Scan *scan) {
    static const char letters[] = "bfnrtv0", meanings[] = "\b\f\n\r\t\v";
    if (takes(scan, "\r\n") || takes(scan, "\n") || takes(scan, "\r") ||
        takes(scan, "\xE2\x80\xA8") || takes(scan, "\xE2\x80\xA9"))
        return true;
    if (scan->next == scan->end)
        return false;
    char letter = *scan->next++;
    if (letter == 'x' || letter == 'u') {
        uint32_t code = letter == 'x' ? take_hexadecimal(scan, 2) : take_unicode(scan);
        utf8proc_uint8_t bytes[4];
        if (code < NOT_A_CHARACTER)
            text_append(text, (const char *)bytes,
                        (size_t)utf8proc_encode_char((utf8proc_int32_t)code, bytes));
        return code < NOT_A_CHARACTER;
    }
    const char *known = letter ? strchr(letters, letter) : NULL;
    text_append(text, known ? &meanings[known - letters] : &letter, 1);
    bool digit_follows = scan->next < scan->end && isdigit((unsigned char)*scan->next);
    return letter == '0' ? !digit_follows : !isdigit((unsigned char)letter);
}

static Node *decode(Script *script, const Phrase *at, Scan scan, bool is_raw) {
    Text text = {0};
    bool is_valid = true;
    while (scan.next < scan.end && is_valid) {
        if (!is_raw && takes(&scan, "\\"))
            is_valid = add_escape(&text, &scan);
        else if (takes(&scan, "\r\n") || takes(&scan, "\r"))
            text_add(&text, "\n");
        else
            text_append(&text, scan.next++, 1);
    }
    Node *node = is_valid ? make_text(script->reader, at, &text)
                          : refuse(script->reader, at, "an octal escape or half a surrogate pair");
    text_free(&text);
    return node;
}

Node *read_string(Script *script, Phrase *string) {
    return decode(script, string, (Scan){string->text + 1, string->text + string->length - 1},
                  false);
}

/* The texts around the substitutions. */
static NodeList template_texts(Script *script, Phrase *template, bool is_raw) {
    NodeList texts = {0};
    const char *start = template->text + 1;
    FOR_EACH_PART(part, template) {
        if (!phrase_is(part, "template_substitution"))
            continue;
        list_add(script->reader, &texts, decode(script, part, (Scan){start, part->text}, is_raw));
        start = part->text + part->length;
    }
    Scan last = {start, template->text + template->length - 1};
    list_add(script->reader, &texts, decode(script, template, last, is_raw));
    return texts;
}

Node *read_template(Script *script, Phrase *template) {
    Reader *reader = script->reader;
    NodeList texts = template_texts(script, template, false);
    NodeList pieces = NODES(reader, texts.items[0]);
    uint32_t next = 1;
    FOR_EACH_PART(part, template) {
        if (!phrase_is(part, "template_substitution"))
            continue;
        list_add(reader, &pieces,
                 CALL(reader, part, "to_string", read_expression(script, phrase_first_part(part))));
        list_add(reader, &pieces, texts.items[next++]);
    }
    if (pieces.count == 1)
        return pieces.items[0];
    return CALL(reader, template, "_concat", make_list(reader, template, pieces),
                make_string(reader, template, ""));
}

Node *read_tagged_items(Script *script, Phrase *template) {
    Reader *reader = script->reader;
    NodeList items =
        NODES(reader, CALL(reader, template, "template_object",
                           make_list(reader, template, template_texts(script, template, false)),
                           make_list(reader, template, template_texts(script, template, true))));
    FOR_EACH_PART(part, template)
        if (phrase_is(part, "template_substitution"))
            list_add(reader, &items, read_expression(script, phrase_first_part(part)));
    return make_list(reader, template, items);
}

/* Arrays and objects. */

static Node *join_lists(Reader *reader, const Phrase *at, Node *first, Node *second) {
    return first ? make_binary(reader, at, OPERATOR_ADD, first, second) : second;
}

static bool is_gap(const Phrase *child) {
    return child->is_token && !phrase_is(child, "]") && phrase_is(child->next, ",");
}

Node *read_items(Script *script, Phrase *list) {
    Reader *reader = script->reader;
    Node *done = NULL;
    NodeList items = {0};
    for (Phrase *child = list->first; child; child = child->next) {
        if (is_gap(child) && !phrase_is(list, "array")) {
            reject(reader, child->next, "an argument is missing");
        } else if (is_gap(child)) {
            list_add(reader, &items, make_named(reader, child, "pending"));
        } else if (phrase_is(child, "spread_element")) {
            Node *spread =
                CALL(reader, child, "list_of", read_expression(script, phrase_first_part(child)),
                     make_none(reader, child));
            if (items.count > 0)
                done = join_lists(reader, child, done, make_list(reader, list, items));
            done = join_lists(reader, child, done, spread);
            items = (NodeList){0};
        } else if (!child->is_token) {
            list_add(reader, &items, read_expression(script, child));
        }
    }
    return done && items.count == 0
               ? done
               : join_lists(reader, list, done, make_list(reader, list, items));
}

Node *read_key(Script *script, Phrase *name) {
    Reader *reader = script->reader;
    if (phrase_is(name, "computed_property_name"))
        return CALL(reader, name, "to_key", read_expression(script, phrase_first_part(name)));
    if (phrase_is(name, "private_property_identifier"))
        return read_private_name(script, name);
    if (phrase_is(name, "string"))
        return read_string(script, name);
    if (phrase_is(name, "number"))
        return CALL(reader, name, "to_string", read_number(script, name));
    if (memchr(name->text, '\\', name->length))
        return refuse(reader, name, "an escape in a name");
    return make_string(reader, name, text_of(reader, name));
}

static const char *name_in(const Node *key) {
    return key->kind == NODE_STRING ? key->string.bytes : NULL;
}

/* Adds the key and the value. */
static void read_property(Script *script, Phrase *property, NodeList *out) {
    Reader *reader = script->reader;
    bool is_method = phrase_is(property, "method_definition");
    Phrase *name = property->first ? phrase_field(property, is_method ? "name" : "key") : property;
    Phrase *value = is_method ? property : bare(phrase_field(property, "value"));
    if (phrase_is(name, "private_property_identifier") ||
        (is_method && phrase_child(property, "static")))
        reject(reader, name, "this belongs in a class");
    Node *key = read_key(script, name);
    const char *known = name_in(key);
    if (known && strcmp(known, "__proto__") == 0)
        refuse(reader, name, "`__proto__`");
    if (known || !(is_method || (is_function_phrase(value) && !phrase_field(value, "name")))) {
        list_add(reader, out, key);
        list_add(reader, out,
                 !value      ? read_variable(script, property)
                 : is_method ? read_method(script, property, NULL, known, NULL)
                             : read_named(script, value, known ? known : ""));
        return;
    }
    NodeList steps = {0};
    Symbol *held = hold(script, name, key, &steps);
    list_add(reader, out, make_sequence(reader, name, steps, make_read(reader, name, held)));
    list_add(reader, out, read_method(script, value, held, NULL, NULL));
}

static bool is_data_property(const Phrase *property) {
    return !phrase_is(property, "spread_element") && (!phrase_is(property, "method_definition") ||
                                                      strcmp(method_half(property), "method") == 0);
}

static Node *add_property(Script *script, Phrase *property, Symbol *object) {
    Reader *reader = script->reader;
    const Phrase *at = property;
    Node *target = make_read(reader, at, object);
    if (phrase_is(property, "spread_element"))
        return CALL(reader, at, "copy_properties", target,
                    read_expression(script, phrase_first_part(property)),
                    make_list(reader, at, (NodeList){0}));
    NodeList pair = {0};
    read_property(script, property, &pair);
    Node *no_attributes = make_string(reader, at, "");
    if (is_data_property(property))
        return CALL(reader, at, "define", target, pair.items[0], pair.items[1], no_attributes);
    return CALL(reader, at, "define_accessor", target, pair.items[0],
                make_string(reader, at, method_half(property)), pair.items[1], no_attributes);
}

/* The properties up to the first spread or accessor make one map. */
Node *read_object(Script *script, Phrase *literal) {
    Reader *reader = script->reader;
    for (const Phrase *child = literal->first; child; child = child->next)
        if (is_gap(child))
            reject(reader, child->next, "a property is missing");
    NodeList pairs = {0}, steps = {0};
    Phrase *property = phrase_first_part(literal);
    for (; property && is_data_property(property); property = phrase_next_part(property))
        read_property(script, property, &pairs);
    Node *start = CALL(reader, literal, "object_with",
                       make(reader, literal, (Node){NODE_MAP, .list = pairs}));
    if (!property)
        return start;
    Symbol *object = hold(script, literal, start, &steps);
    for (; property; property = phrase_next_part(property))
        add_effect(script, property, add_property(script, property, object), &steps);
    return make_sequence(reader, literal, steps, make_take(reader, literal, object));
}
