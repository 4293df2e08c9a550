#include "lang/reader/reader.h"

#include "lang/linker.h"

static Node *report(Reader *reader, const Phrase *at, const char *ending, const char *format,
                    va_list arguments) PRINTF_LIKE(4, 0);

static Node *report(Reader *reader, const Phrase *at, const char *ending, const char *format,
                    va_list arguments) {
    if (!diagnostics_full(reader->diagnostics)) {
        Text message = {0};
        text_vprintf(&message, format, arguments);
        diagnostics_error(reader->diagnostics, at->at, "%s%s", text_string(&message), ending);
        text_free(&message);
    }
    return make_none(reader, at);
}

Node *refuse(Reader *reader, const Phrase *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Node *none = report(reader, at, " is not supported", format, arguments);
    va_end(arguments);
    return none;
}

Node *reject(Reader *reader, const Phrase *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Node *none = report(reader, at, "", format, arguments);
    va_end(arguments);
    return none;
}

Node *refuse_phrase(Reader *reader, const Phrase *phrase) {
    if (phrase->is_token)
        return refuse(reader, phrase, "`%s`", phrase->type);
    char *words = pool_copy_string(&reader->pool, phrase->type, strlen(phrase->type));
    for (char *gap = words; (gap = strchr(gap, '_'));)
        *gap = ' ';
    return refuse(reader, phrase, "%s %s", strchr("aeiou", words[0]) ? "an" : "a", words);
}

const char *text_of(Reader *reader, const Phrase *phrase) {
    return pool_copy_string(&reader->program->pool, phrase->text, phrase->length);
}

const char *text_format(Reader *reader, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *kept = pool_copy_string(&reader->program->pool, text_string(&text), text.length);
    text_free(&text);
    return kept;
}

bool library_offers(const Reader *reader, const char *name) {
    return linker_has(reader->program, name);
}

const Function *library_function(Reader *reader, const char *name) {
    Binding binding;
    bool is_function = !linker_has_global(reader->program, name) &&
                       linker_link(reader->program, reader->diagnostics, name, &binding);
    return is_function ? reader->program->functions.items[binding.index] : NULL;
}

void mention_member(Reader *reader, const char *name) {
    linker_mention(reader->program, name);
}
