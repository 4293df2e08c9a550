/* The settings that one use of a construct chooses, as in `join(a, b, join="wait-all")`. */
#include <string.h>

#include "base/memory.h"
#include "compile/builder.h"
#include "models/spelling.h"

enum { MOST_SETTINGS_OF_A_CONSTRUCT = 5 };

typedef struct {
    const char *name;
    size_t count;
    Setting settings[MOST_SETTINGS_OF_A_CONSTRUCT];
} Construct;

static const Construct CONSTRUCTS[] = {
    {"join", 3, {SETTING_JOIN, SETTING_OPERAND_NOTICE, SETTING_POLL_ORDER}},
    {"race", 4, {SETTING_RACE, SETTING_OPERAND_NOTICE, SETTING_POLL_ORDER, SETTING_HELD_OPERAND}},
    {"timeout", 3, {SETTING_TIMEOUT, SETTING_OPERAND_NOTICE, SETTING_HELD_OPERAND}},
    {"shield", 1, {SETTING_SHIELD}},
    {"scope",
     4,
     {SETTING_GROUP_EXIT, SETTING_GROUP_FAILURE, SETTING_GROUP_CANCEL, SETTING_OPERAND_NOTICE}},
    {"sleep", 1, {SETTING_SLEEP_ZERO}},
    {"channel",
     5,
     {SETTING_CHANNEL_WAKE, SETTING_CHANNEL_ROOM, SETTING_CLOSED_SEND, SETTING_RECEIVER_CLOSE,
      SETTING_CANCELLED_RECEIVE}},
    {"mutex", 2, {SETTING_LOCK_WAKE, SETTING_LOCK_OWNER}},
    {"semaphore", 1, {SETTING_LOCK_WAKE}},
    {"event", 2, {SETTING_WAITER_START, SETTING_WAKE_ORDER}},
    {"promise", 2, {SETTING_WAITER_START, SETTING_PROMISE_CANCEL}},
};

static const Construct *find_construct(const char *name) {
    for (size_t i = 0; i < COUNT_OF(CONSTRUCTS); i++)
        if (strcmp(name, CONSTRUCTS[i].name) == 0)
            return &CONSTRUCTS[i];
    return NULL;
}

/* A key is written as a name is, with `_` for `-`. */
static void add_keys(Text *out, const Construct *construct) {
    for (size_t i = 0; i < construct->count; i++) {
        text_add(out, i == 0 ? "" : i + 1 < construct->count ? ", " : " and ");
        for (const char *letter = setting_info(construct->settings[i])->key; *letter; letter++)
            text_append(out, *letter == '-' ? "_" : letter, 1);
    }
}

static bool read_key(const Construct *construct, const char *name, Setting *setting, Text *error) {
    char *key = memory_copy_string(name);
    spelling_normalise(key);
    size_t i = 0;
    while (i < construct->count && strcmp(key, setting_info(construct->settings[i])->key) != 0)
        i++;
    free(key);
    if (i < construct->count) {
        *setting = construct->settings[i];
        return true;
    }
    text_printf(error, "`%s` has no setting `%s`; it has ", construct->name, name);
    add_keys(error, construct);
    return false;
}

static bool read_value(Setting setting, const Node *node, uint32_t *value, Text *error) {
    if (node->kind != NODE_STRING || strlen(node->string.bytes) != node->string.length) {
        text_printf(error, "a setting's value is a word in quotes, such as \"%s\"",
                    setting_info(setting)->values[0].spelling);
        return false;
    }
    char *word = memory_copy_string(node->string.bytes);
    spelling_normalise(word);
    bool is_valid = spelling_read_value(setting, word, value, error);
    free(word);
    return is_valid;
}

/* Returns the node that is at fault, or NULL. */
static const Node *choose(Variant *variant, const Construct *construct, const Node *choice,
                          Text *error) {
    const Node *key = choice->assign.target;
    Setting setting;
    uint32_t value;
    if (!read_key(construct, key->name.text, &setting, error))
        return key;
    if (variant->is_chosen[setting]) {
        text_printf(error, "`%s` is given twice", key->name.text);
        return key;
    }
    if (!read_value(setting, choice->assign.value, &value, error))
        return choice->assign.value;
    variant->is_chosen[setting] = true;
    variant->values[setting] = (uint8_t)value;
    return NULL;
}

static uint8_t intern(Builder *builder, const Variant *variant) {
    Bytecode *bytecode = builder->out;
    size_t index = 0;
    while (index < bytecode->variants.count &&
           memcmp(&bytecode->variants.items[index], variant, sizeof *variant) != 0)
        index++;
    if (index == UINT8_MAX)
        builder_error(builder, "a program may choose at most 255 different variants");
    else if (index == bytecode->variants.count)
        ARRAY_PUSH(bytecode->variants, *variant);
    return (uint8_t)(index + 1);
}

uint8_t compile_variant(Builder *builder, const char *name, NodeList choices) {
    if (choices.count == 0)
        return 0;
    const Construct *construct = find_construct(name);
    Variant variant = {0};
    Text error = {0};
    const Node *fault = construct ? NULL : choices.items[0];
    if (!construct)
        text_printf(&error, "`%s` takes no argument by name", name);
    for (uint32_t i = 0; construct && !fault && i < choices.count; i++)
        fault = choose(&variant, construct, choices.items[i], &error);
    if (fault) {
        builder->at = fault->at;
        builder_error(builder, error.bytes);
    }
    text_free(&error);
    return fault ? 0 : intern(builder, &variant);
}
