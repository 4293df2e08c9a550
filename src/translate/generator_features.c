#include "base/memory.h"
#include "generate/generate.h"
#include "translate/translate.h"

uint32_t target_generator_features(const Target *target) {
    static const struct {
        GenerateFeature feature;
        const char *form;
    } needs[] = {{GENERATE_CANCEL, "cancel"},
                 {GENERATE_CHANNELS, "channel()"},
                 {GENERATE_LOCKS, "mutex()"},
                 {GENERATE_EVENTS, "event()"},
                 {GENERATE_TOKENS, "token()"},
                 {GENERATE_GROUPS, "group"},
                 {GENERATE_GENERATORS, "yield"},
                 {GENERATE_PIPES, "pipe()"},
                 {GENERATE_ADOPTION, "promises-are-adopted"},
                 {GENERATE_SEMAPHORES, "semaphore()"},
                 {GENERATE_TOKEN_WAITS, "waits-take-tokens"},
                 {GENERATE_BLOCK_ON, "block_on()"},
                 {GENERATE_ACTORS, "actor()"},
                 {GENERATE_ERROR_GROUPS, "kind-ErrorGroup"},
                 {GENERATE_QUEUES, "queue()"},
                 {GENERATE_CONDITIONS, "condition()"},
                 {GENERATE_WAIT_FIRST, "op-wait_first()"},
                 {GENERATE_WAIT_ALL, "wait_all()"},
                 {GENERATE_ON_DONE, "on_done()"},
                 {GENERATE_UNTIL, "op-until()"},
                 {GENERATE_LOST_TASKS, "tasks-are-collected"}};
    Translation *translation = translation_create(target, TRANSLATE_PLAIN);
    uint32_t features = GENERATE_EVERYTHING | GENERATE_CONDITIONS;
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (!translation_offers(translation, needs[i].form))
            features &= ~(uint32_t)needs[i].feature;
    if (translation_offers(translation, "workers-follow-cores"))
        features &= ~(uint32_t)GENERATE_BLOCKING;
    if (translation_offers(translation, "next-cannot-overlap"))
        features &= ~(uint32_t)GENERATE_OVERLAPS;
    if (translation_offers(translation, "tasks-cannot-block"))
        features &= ~(uint32_t)GENERATE_BLOCK_ON;
    translation_destroy(translation);
    return features;
}
