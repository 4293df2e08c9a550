#include "models/decision.h"

const DecisionInfo *decision_info(Decision decision) {
#define DECISION_ROW(constant, question, setting, value, sentence) \
    {#question, SETTING_##setting, value, sentence},
    static const DecisionInfo table[] = {DECISIONS(DECISION_ROW)};
    return &table[decision];
}
