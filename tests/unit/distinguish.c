/* Holds the pruned search for a distinguishing program to one that tries every program. */
#include "designs/distinguish.h"
#include "base/bits.h"
#include "base/names.h"
#include "designs/sketch.h"
#include "models/profile.h"
#include "tests/unit/sample.h"
#include "tests/unit/unit.h"

enum { MOST_LINES = 5 };

static size_t count_lines(const Text *text) {
    size_t lines = 0;
    for (size_t i = 0; i < text->length; i++)
        lines += text->bytes[i] == '\n';
    return lines;
}

static bool check_sketch(void *seen, const Sketch *sketch) {
    Text text = {0};
    unsigned probes = sketch_probe_count(sketch);
    sketch_write(&text, sketch, (Probes)bits_below(probes));
    uint32_t known = ((Names *)seen)->count;
    ck_assert_msg(names_intern(seen, text.bytes, text.length) == known &&
                      count_lines(&text) == sketch_lines(sketch) + probes,
                  "%s", text.bytes);
    Sample sample = sample_compile(&text);
    sample_free(&sample);
    text_free(&text);
    return true;
}

TEST(sketches_are_valid_and_distinct) {
    Names seen = {0};
    for (unsigned lines = SKETCH_MIN_LINES; lines <= MOST_LINES; lines++)
        ck_assert(sketch_each(lines, check_sketch, &seen));
    ck_assert_uint_gt(seen.count, 1000);
    names_free(&seen);
}

typedef struct {
    Lineup lineup;
    unsigned sharpness, lines; /* of the best so far */
} Oracle;

static bool try_every_probing(void *context, const Sketch *sketch) {
    Oracle *oracle = context;
    uint64_t all = bits_below(sketch_probe_count(sketch));
    for (Probes probes = 0; probes <= all; probes++) {
        unsigned lines = sketch_lines(sketch) + bits_count(probes);
        if (lines > MOST_LINES)
            continue;
        Text text = {0};
        sketch_write(&text, sketch, probes);
        unsigned sharpness = contrast_of(&text, &oracle->lineup, CONTRAST_NONE).sharpness;
        if (sharpness > oracle->sharpness ||
            (sharpness == oracle->sharpness && lines < oracle->lines)) {
            oracle->sharpness = sharpness;
            oracle->lines = lines;
        }
        text_free(&text);
    }
    return true;
}

static const struct {
    const char *profile, *change;
    unsigned sharpness;
} RIVALS[] = {
    {"js", "destruction=terminated", CONTRAST_DISJOINT},
    {"asyncio", "persistence=persistent", CONTRAST_DISJOINT},
    {"smol", "reference-strength=strong", CONTRAST_OVERLAPPING},
    {"js", "join=wait-all", CONTRAST_NONE},
};

TEST_EACH(the_search_finds_the_sharpest_and_shortest, RIVALS) {
    Profile profile = {0};
    Text error = {0};
    Oracle oracle = {.lineup = {.count = 2, .wanted = pairs_among(2)}};
    ck_assert(profile_find(&profile, RIVALS[_i].profile));
    oracle.lineup.designs[0] = profile.settings;
    ck_assert(profile_override(&profile, RIVALS[_i].change, &error));
    oracle.lineup.designs[1] = profile.settings;
    for (unsigned lines = SKETCH_MIN_LINES; lines <= MOST_LINES; lines++)
        sketch_each(lines, try_every_probing, &oracle);

    Distinction found;
    distinguish(&found, &oracle.lineup, (DistinguishBounds){MOST_LINES, UINT64_MAX});
    ck_assert(found.complete);
    ck_assert_uint_eq(oracle.sharpness, RIVALS[_i].sharpness);
    ck_assert_uint_eq(found.contrast.sharpness, oracle.sharpness);
    ck_assert_uint_eq(count_lines(&found.program), oracle.lines);
    text_free(&found.program);
    profile_free(&profile);
}
