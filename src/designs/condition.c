/*
 * Finds a short condition in the way of the Espresso logic minimiser: for each cell of the group
 * that no term covers yet, make a term as wide as the group allows. Then drop the terms that the
 * others make needless.
 */
#include "designs/condition.h"

#include "base/bits.h"
#include "base/memory.h"

typedef struct {
    Grouping grouping;
    uint32_t group;
    uint32_t *covers; /* by cell: how many of the chosen terms hold there */
    size_t tally;
} Cover;

/* Returning false stops the walk. */
typedef bool (*CellVisitor)(Cover *cover, uint32_t cell);

static bool walk_from(Cover *cover, const Term *term, CellVisitor visit, size_t index,
                      uint32_t cell) {
    const Space *space = cover->grouping.space;
    if (index == space->axis_count)
        return visit(cover, cell);
    const Axis *axis = &space->axes[index];
    for (uint32_t place = 0; place < axis->count; place++)
        if (term->places[index] >> place & 1 &&
            !walk_from(cover, term, visit, index + 1, cell + place * axis->stride))
            return false;
    return true;
}

static bool every_cell(Cover *cover, const Term *term, CellVisitor visit) {
    return walk_from(cover, term, visit, 0, 0);
}

static bool is_in_group(Cover *cover, uint32_t cell) {
    return grouping_of_cell(cover->grouping, cell) == cover->group;
}

static bool is_covered_twice(Cover *cover, uint32_t cell) {
    return cover->covers[cell] > 1;
}

static bool tally_uncovered(Cover *cover, uint32_t cell) {
    cover->tally += cover->covers[cell] == 0;
    return true;
}

static bool add_cover(Cover *cover, uint32_t cell) {
    cover->covers[cell]++;
    return true;
}

static bool remove_cover(Cover *cover, uint32_t cell) {
    cover->covers[cell]--;
    return true;
}

static void widen_if_true(Cover *cover, Term *term, size_t index, Places places) {
    Term added = *term;
    added.places[index] = places & ~term->places[index];
    if (every_cell(cover, &added, is_in_group))
        term->places[index] |= places;
}

/*
 * Widens the term that holds for just this cell, as far as it stays inside the group. It first
 * tries to stop testing each axis, and then to allow single values. Axes take turns, starting with
 * `first`.
 */
static Term grow(Cover *cover, uint32_t cell, size_t first) {
    const Space *space = cover->grouping.space;
    size_t count = space->axis_count;
    Term term = {0};
    for (size_t i = 0; i < count; i++)
        term.places[i] = (Places)(1U << axis_place(&space->axes[i], cell));
    for (size_t i = first; i < first + count; i++)
        widen_if_true(cover, &term, i % count, axis_all_places(&space->axes[i % count]));
    for (size_t i = first; i < first + count; i++)
        for (uint32_t place = 0; place < space->axes[i % count].count; place++)
            widen_if_true(cover, &term, i % count, (Places)(1U << place));
    return term;
}

static Term best_term(Cover *cover, uint32_t cell) {
    Term best = {0};
    size_t most = 0;
    for (size_t first = 0; first < cover->grouping.space->axis_count; first++) {
        Term term = grow(cover, cell, first);
        cover->tally = 0;
        every_cell(cover, &term, tally_uncovered);
        if (cover->tally > most) {
            most = cover->tally;
            best = term;
        }
    }
    return best;
}

static size_t cells_of(const Term *term) {
    size_t cells = 1;
    for (size_t i = 0; i < SETTING_COUNT && term->places[i]; i++)
        cells *= bits_count(term->places[i]);
    return cells;
}

static void insert_by_size(Condition *condition, Term term) {
    ARRAY_PUSH(*condition, term);
    size_t at = condition->count - 1;
    for (; at > 0 && cells_of(&condition->items[at - 1]) < cells_of(&term); at--)
        condition->items[at] = condition->items[at - 1];
    condition->items[at] = term;
}

/* Drops each term whose cells are all covered by other terms, trying the smallest terms first. */
static void drop_needless_terms(Condition *condition, Cover *cover) {
    for (size_t i = condition->count; i-- > 0;) {
        if (!every_cell(cover, &condition->items[i], is_covered_twice))
            continue;
        every_cell(cover, &condition->items[i], remove_cover);
        condition->count--;
        for (size_t j = i; j < condition->count; j++)
            condition->items[j] = condition->items[j + 1];
    }
}

void condition_of_group(Condition *condition, Grouping grouping, uint32_t group) {
    uint32_t cells = grouping.space->cell_count;
    Cover cover = {grouping, group, memory_alloc(cells * sizeof *cover.covers), 0};
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (cover.covers[cell] > 0 || !is_in_group(&cover, cell))
            continue;
        Term term = best_term(&cover, cell);
        every_cell(&cover, &term, add_cover);
        insert_by_size(condition, term);
    }
    drop_needless_terms(condition, &cover);
    free(cover.covers);
}

static void add_term(Text *out, const Term *term, const Space *space) {
    size_t start = out->length;
    for (size_t i = 0; i < space->axis_count; i++) {
        if (term->places[i] == axis_all_places(&space->axes[i]))
            continue;
        text_add(out, out->length > start ? ", " : "");
        axis_add_test(out, &space->axes[i], term->places[i]);
    }
    if (out->length == start)
        text_add(out, "always");
}

void condition_add(Text *out, const Condition *condition, const Space *space, size_t most) {
    for (size_t i = 0; i < condition->count && i < most; i++) {
        text_add(out, i > 0 ? "\nor " : "");
        add_term(out, &condition->items[i], space);
    }
    if (condition->count > most)
        text_printf(out, "\nor %zu more", condition->count - most);
}
