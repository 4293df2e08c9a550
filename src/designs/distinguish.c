/* Tries sketches from the shortest up, in parallel batches, and keeps the best program so far. */
#include "designs/distinguish.h"

#include "base/bits.h"
#include "base/supervisor.h"
#include "designs/sketch.h"
#include "os/parallel.h"

enum { BATCH_SIZE = 256 };

typedef struct {
    Sketch sketch;
    Probes probes;
    Contrast contrast;
} Candidate;

/* `best` changes only between batches, so the threads that judge a batch can read it without a
 * lock. */
typedef struct {
    const Lineup *lineup;
    DistinguishBounds bounds;
    uint64_t sketches;
    Candidate best;
    Candidate batch[BATCH_SIZE];
    size_t batch_count;
} Search;

static unsigned lines_of(const Candidate *candidate) {
    return sketch_lines(&candidate->sketch) + bits_count(candidate->probes);
}

static Contrast contrast_with(const Search *search, const Sketch *sketch, Probes probes,
                              unsigned least) {
    Text text = {0};
    sketch_write(&text, sketch, probes);
    Contrast contrast = contrast_of(&text, search->lineup, least);
    text_free(&text);
    return contrast;
}

/* The least sharpness with which a program of this many lines beats the best. */
static unsigned sharpness_to_beat(const Search *search, unsigned lines) {
    return search->best.contrast.sharpness + (lines >= lines_of(&search->best));
}

static bool can_improve(const Search *search, unsigned lines) {
    return lines <= search->bounds.lines &&
           sharpness_to_beat(search, lines) <= contrast_sharpest(search->lineup);
}

/* Finds the fewest probes with which a sketch beats the best program. Removing a print never
 * sharpens a contrast, so the sketch with all of its probes shows the most that it can reach. */
static void judge(void *context, size_t thread, size_t index) {
    (void)thread;
    Search *search = context;
    Candidate *candidate = &search->batch[index];
    const Sketch *sketch = &candidate->sketch;
    unsigned lines = sketch_lines(sketch);
    unsigned least = sharpness_to_beat(search, lines);
    if (!can_improve(search, lines + 1)) {
        candidate->contrast = contrast_with(search, sketch, 0, least);
        return;
    }
    unsigned places = sketch_probe_count(sketch);
    unsigned most = contrast_with(search, sketch, (Probes)bits_below(places), least).sharpness;
    for (unsigned count = 0; count <= places && can_improve(search, lines + count); count++) {
        if (least < sharpness_to_beat(search, lines + count))
            least = sharpness_to_beat(search, lines + count);
        for (uint64_t probes = bits_below(count); probes <= bits_below(places) && least <= most;
             probes = bits_next_of_same_count(probes)) {
            Contrast contrast = contrast_with(search, sketch, (Probes)probes, least);
            if (contrast.sharpness >= least) {
                candidate->contrast = contrast;
                candidate->probes = (Probes)probes;
                least = contrast.sharpness + 1;
            }
        }
    }
}

static void judge_batch(Search *search) {
    parallel_for(search->batch_count, judge, search);
    for (size_t i = 0; i < search->batch_count; i++) {
        const Candidate *candidate = &search->batch[i];
        if (candidate->contrast.sharpness >= sharpness_to_beat(search, lines_of(candidate)))
            search->best = *candidate;
    }
    search->batch_count = 0;
}

static bool take_sketch(void *context, const Sketch *sketch) {
    Search *search = context;
    if (search->sketches == search->bounds.sketches)
        return false;
    if (search->batch_count == 0 && !supervisor_allows("programs", search->sketches))
        return false;
    search->sketches++;
    search->batch[search->batch_count++] = (Candidate){.sketch = *sketch};
    if (search->batch_count == BATCH_SIZE)
        judge_batch(search);
    return can_improve(search, sketch_lines(sketch));
}

void distinguish(Distinction *distinction, const Lineup *lineup, DistinguishBounds bounds) {
    Search search = {.lineup = lineup, .bounds = bounds};
    unsigned lines = SKETCH_MIN_LINES;
    for (; can_improve(&search, lines); lines++) {
        bool finished = sketch_each(lines, take_sketch, &search);
        judge_batch(&search);
        if (!finished)
            break;
    }
    *distinction = (Distinction){.contrast = search.best.contrast,
                                 .lines = lines_of(&search.best),
                                 .sketches = search.sketches,
                                 .searched_lines = lines - 1,
                                 .complete = !can_improve(&search, lines)};
    sketch_write(&distinction->program, &search.best.sketch, search.best.probes);
}
