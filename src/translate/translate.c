/* Assembles a file from its programs, their support code and the entry. */
#include "translate/translate.h"

#include <string.h>

#include "translate/translator.h"

struct Translation {
    const Target *target;
    Tags mode;
    Forms forms;
    Support support;
    Names reserved;
    Text definitions, entries;
    uint32_t program_count;
};

static void load_layer(Translation *translation, const char *layer) {
    const char *parts[] = {
        "", "_values", "_toolkit", "_streams", translation->mode ? "_probe" : NULL, NULL};
    if (!forms_load(&translation->forms, target_file("%s.forms", layer)->bytes))
        abort(); /* the files are built in, and the tests load them all */
    for (size_t i = 0; parts[i]; i++) {
        const EmbeddedFile *support =
            target_file("%s%s%s", layer, parts[i], translation->target->toolchain->extension);
        if (support)
            support_load(&translation->support, support->bytes);
    }
}

static void reserve_words(Translation *translation) {
    support_add_capitals(&translation->support, &translation->reserved);
    for (const char *word = forms_find(&translation->forms, "reserved", 0)->template; *word;) {
        size_t length = strcspn(word, " \n");
        names_intern(&translation->reserved, word, length);
        word += length + (word[length] != '\0');
    }
}

Translation *translation_create(const Target *target, TranslateMode mode) {
    Translation *translation = memory_alloc(sizeof *translation);
    translation->target = target;
    translation->mode = mode == TRANSLATE_PROBE ? TAG_PROBE : 0;
    load_layer(translation, "common");
    for (const char *const *layer = target->layers; *layer; layer++)
        load_layer(translation, *layer);
    reserve_words(translation);
    return translation;
}

void translation_destroy(Translation *translation) {
    forms_free(&translation->forms);
    support_free(&translation->support);
    names_free(&translation->reserved);
    text_free(&translation->definitions);
    text_free(&translation->entries);
    free(translation);
}

bool translation_offers(const Translation *translation, const char *form) {
    return forms_find(&translation->forms, form, ~(Tags)0) != NULL;
}

static Translator translator_for(Translation *translation) {
    return (Translator){.target_name = translation->target->name,
                        .forms = &translation->forms,
                        .mode = translation->mode,
                        .support = &translation->support,
                        .reserved = &translation->reserved,
                        .prefix = ""};
}

static void translator_free(Translator *t) {
    pool_free(&t->lasting);
    pool_free(&t->pool);
    ARRAY_FREE(t->routines);
    ARRAY_FREE(t->open_blocks);
    names_free(&t->made_for);
    names_free(&t->global_names);
    names_free(&t->own_fields);
    diagnostics_free(&t->refusals);
}

/* The form that a target must have for each feature. With none, no target has the feature. */
static const char *const FEATURE_FORMS[FEATURE_COUNT] = {
    [FEATURE_ERROR_VALUE] = "error",
    [FEATURE_CATCH_BY_KIND] = "error",
    [FEATURE_CATCH_STAR] = "kind-ErrorGroup",
    [FEATURE_MAP] = "map",
    [FEATURE_RECORD] = "record",
    [FEATURE_FIELD] = "field",
    [FEATURE_FORMAT] = "text",
    [FEATURE_ARGUMENT_ORDER] = "spill",
    [FEATURE_LIBRARY] = "kind-Timeout",
    [FEATURE_CHOOSE] = "choose()",
    [FEATURE_ISOLATED] = "actor()",
};

/* Reports the first construct of the program that the target has no way to write. */
static bool has_every_feature(const Translation *translation, const Program *program,
                              Diagnostics *diagnostics) {
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const FeatureUse *use = &program->uses[feature];
        const char *form = FEATURE_FORMS[feature];
        if (!use->name || (form && translation_offers(translation, form)))
            continue;
        diagnostics_error(diagnostics, use->at, "%s has no translation for %s", use->name,
                          translation->target->name);
        return false;
    }
    return true;
}

bool translation_add(Translation *translation, const Program *program, Diagnostics *diagnostics) {
    if (program_is_foreign(program)) {
        diagnostics_error(diagnostics, (Position){1, 1},
                          "a Python or JavaScript file has no translation");
        return false;
    }
    if (program->first_choice) {
        diagnostics_error(diagnostics, program->first_choice->at,
                          "a construct that chooses `%s` for itself has no translation",
                          program->first_choice->assign.target->name.text);
        return false;
    }
    if (!has_every_feature(translation, program, diagnostics))
        return false;
    Translator t = translator_for(translation);
    Text prefix = {0};
    if (translation->mode)
        text_printf(&prefix, "p%u_", translation->program_count);
    t.prefix = text_string(&prefix);
    t.program = program;
    bool added =
        translate_program(&t, translation->program_count, &translation->definitions, diagnostics);
    if (added) {
        text_printf(&translation->entries, "%s%s", translation->program_count ? "\n" : "",
                    t.entry.text);
        translation->program_count++;
    }
    translator_free(&t);
    text_free(&prefix);
    return added;
}

static Code trimmed(Text *text) {
    while (text->length > 0 && text->bytes[text->length - 1] == '\n')
        text_truncate(text, text->length - 1);
    return code_word(text_string(text));
}

/* Appends text that has no more blank lines in a row than the target's style allows. */
static void add_tidied(Text *out, const char *text, size_t most_newlines) {
    for (text += strspn(text, "\n"); *text;) {
        size_t length = strcspn(text, "\n"), newlines = strspn(text + length, "\n");
        text_append(out, text, length);
        text += length + newlines;
        text_repeat(out, '\n',
                    !*text || *text == '}'     ? 1
                    : newlines < most_newlines ? newlines
                                               : most_newlines);
    }
}

void translation_write(Translation *translation, Text *out) {
    Translator t = translator_for(translation);
    const char *template = forms_find(t.forms, "file", t.mode)->template;
    support_require(t.support, template, strlen(template));
    support_require(t.support, text_string(&translation->definitions),
                    translation->definitions.length);
    support_require(t.support, text_string(&translation->entries), translation->entries.length);
    bool wide = code_has_form(&t, "wide-gaps", 0);
    Text imports = {0}, support = {0};
    support_write(t.support, wide ? "\n\n" : "\n", &imports, &support);
    Code file = FORM(&t, "file", 0, trimmed(&imports), trimmed(&translation->definitions),
                     trimmed(&support), trimmed(&translation->entries));
    add_tidied(out, file.text, wide ? 3 : 2);
    text_free(&imports);
    text_free(&support);
    translator_free(&t);
}

bool translation_has_section(const Translation *translation, const char *name) {
    return support_is_needed(&translation->support, name);
}
