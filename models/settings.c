#include "models/settings.h"

#include "base/memory.h"

#define VALUE_ROW(constant, spelling, meaning) {spelling, meaning},
#define VALUE_TABLE(constant, field, ...) \
    static const SettingValue field##_values[] = {constant##_VALUES(VALUE_ROW)};
SETTINGS(VALUE_TABLE, SETTING_NOTHING)

const SettingInfo *setting_info(Setting setting) {
#define CHOICE_ROW(constant, field, type, key, group, question) \
    {key, question, group, field##_values, 0, COUNT_OF(field##_values) - 1},
#define NUMBER_ROW(constant, field, least, most, key, group, question) \
    {key, question, group, NULL, least, most},
    static const SettingInfo table[] = {SETTINGS(CHOICE_ROW, NUMBER_ROW)};
    return &table[setting];
}

uint32_t settings_get(const Settings *settings, Setting setting) {
#define GET_CASE(constant, field, ...) \
    case SETTING_##constant: return settings->field;
    switch (setting) {
        SETTINGS(GET_CASE, GET_CASE)
    case SETTING_COUNT: break;
    }
    return 0;
}

void settings_set(Settings *settings, Setting setting, uint32_t value) {
#define SET_CASE(constant, field, ...) \
    case SETTING_##constant: settings->field = value; break;
    switch (setting) {
        SETTINGS(SET_CASE, SET_CASE)
    case SETTING_COUNT: break;
    }
}

bool settings_apply(const Settings *settings, Setting setting) {
    switch (setting) {
    case SETTING_REFERENCE_STRENGTH: return settings->extent == EXTENT_INDEFINITE;
    case SETTING_DIRECTION: return settings->awareness != AWARENESS_NONE;
    case SETTING_PERSISTENCE: return settings->awareness == AWARENESS_AWARE;
    default: return true;
    }
}

static const Setting CORRECTIONS[] = {
    SETTING_TIMER_FLOOR,     SETTING_OVERDUE_TIMERS,     SETTING_AWAIT_VALUE,
    SETTING_RETURNED_TASK,   SETTING_WRAPPED_WAITS,      SETTING_WAITER_START,
    SETTING_DEADLINE_START,  SETTING_BLOCKING_AWAIT,     SETTING_NESTED_BLOCK_ON,
    SETTING_HELD_OPERAND,    SETTING_GROUP_CANCEL,       SETTING_CHANNEL_ROOM,
    SETTING_CLOSED_SEND,     SETTING_RECEIVER_CLOSE,     SETTING_CANCELLED_RECEIVE,
    SETTING_LOCK_OWNER,      SETTING_GENERATORS_AT_EXIT, SETTING_AFTER_START,
    SETTING_PROMISE_CANCEL,  SETTING_CANCELLED_GROUP,    SETTING_CLOSE_WAKES,
    SETTING_CONDITION_CANCEL};

bool settings_is_original(Setting setting) {
    for (size_t i = 0; i < COUNT_OF(CORRECTIONS); i++)
        if (setting == CORRECTIONS[i])
            return false;
    return setting != SETTING_FIRST_WRITE && setting != SETTING_POLL_TIME;
}

Settings settings_uncorrected(Settings settings) {
    for (size_t i = 0; i < COUNT_OF(CORRECTIONS); i++)
        settings_set(&settings, CORRECTIONS[i], 0);
    if (settings.generator_exit == GENERATOR_BY_REQUEST)
        settings.generator_exit = GENERATOR_BY_LOOP;
    if (settings.uncontended == UNCONTENDED_PROMPT)
        settings.then_start = THEN_AT_ONCE;
    return settings;
}

void settings_first_design(Settings *settings) {
    for (int dimension = 0; dimension < DIMENSION_COUNT; dimension++)
        settings_set(settings, (Setting)dimension, 0);
}

uint32_t settings_last_design_value(Setting setting) {
    return setting == SETTING_PROPAGATION ? PROPAGATION_DESTRUCTIVE : setting_info(setting)->most;
}

/* An odometer. Whether a dimension applies depends only on the slower wheels before it. */
bool settings_next_design(Settings *settings) {
    for (int wheel = DIMENSION_COUNT - 1; wheel >= 0; wheel--) {
        Setting dimension = (Setting)wheel;
        uint32_t value = settings_get(settings, dimension);
        bool turns =
            settings_apply(settings, dimension) && value < settings_last_design_value(dimension);
        settings_set(settings, dimension, turns ? value + 1 : 0);
        if (turns)
            return true;
    }
    return false;
}
