/* Builds the tree from the top, each time testing the axis that seems to need the fewest leaves. */
#include "designs/decision_tree.h"

/* The cells that reach a branch. They form a box: every combination of the places that the tests
 * above it allow. */
typedef ARRAY(uint32_t) Cells;

/* A test of one axis, with a set of places for each branch. Places share a set if changing from one
 * to the other never changes the group. */
typedef struct {
    Places sets[AXIS_MAX_VALUES];
    uint32_t count;
} Fork;

static bool places_agree(Grouping grouping, const Cells *cells, const Axis *axis, uint32_t first,
                         uint32_t later) {
    for (size_t i = 0; i < cells->count; i++) {
        uint32_t cell = cells->items[i];
        if (axis_place(axis, cell) == first &&
            grouping_of_cell(grouping, cell) !=
                grouping_of_cell(grouping, cell + (later - first) * axis->stride))
            return false;
    }
    return true;
}

/* Whether a branch above has tested the axis, which shows in that the box lacks some of its places.
 * Testing it again would tell nothing. */
static bool was_tested(const Cells *cells, const Axis *axis) {
    Places seen = 0;
    for (size_t i = 0; i < cells->count && seen != axis_all_places(axis); i++)
        seen |= 1U << axis_place(axis, cells->items[i]);
    return seen != axis_all_places(axis);
}

static Fork fork_on(Grouping grouping, const Cells *cells, const Axis *axis) {
    if (was_tested(cells, axis))
        return (Fork){.count = 1};
    Fork fork = {0};
    uint32_t firsts[AXIS_MAX_VALUES] = {0};
    for (uint32_t place = 0; place < axis->count; place++) {
        uint32_t set = 0;
        while (set < fork.count && !places_agree(grouping, cells, axis, firsts[set], place))
            set++;
        if (set == fork.count)
            firsts[fork.count++] = place;
        fork.sets[set] |= 1U << place;
    }
    return fork;
}

static Cells narrow(const Cells *cells, const Axis *axis, Places places) {
    Cells kept = {0};
    ARRAY_RESERVE(kept, cells->count);
    for (size_t i = 0; i < cells->count; i++)
        if (places >> axis_place(axis, cells->items[i]) & 1)
            ARRAY_PUSH(kept, cells->items[i]);
    return kept;
}

/* An upper bound on the leaves that the box needs: as many as if every path tested every axis that
 * matters in it. */
static size_t most_leaves(Grouping grouping, const Cells *cells) {
    size_t leaves = 1;
    for (size_t i = 0; i < grouping.space->axis_count; i++)
        leaves *= fork_on(grouping, cells, &grouping.space->axes[i]).count;
    return leaves;
}

static size_t most_leaves_after(Grouping grouping, const Cells *cells, const Axis *axis,
                                const Fork *fork) {
    size_t leaves = 0;
    for (uint32_t set = 0; set < fork->count; set++) {
        Cells part = narrow(cells, axis, fork->sets[set]);
        leaves += most_leaves(grouping, &part);
        ARRAY_FREE(part);
    }
    return leaves;
}

static bool applies_throughout(const Space *space, const Cells *cells, const Axis *axis) {
    for (size_t i = 0; i < cells->count; i++)
        if (!settings_apply(&space->designs.items[space->design_of_cell[cells->items[i]]],
                            axis->setting))
            return false;
    return true;
}

/*
 * The axis that promises the fewest leaves, or NULL if the box has one group. A dimension waits
 * until it applies to the whole box: reference strength means nothing under dynamic extent, so
 * extent is tested first.
 */
static const Axis *choose_axis(Grouping grouping, const Cells *cells) {
    const Axis *best = NULL;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < grouping.space->axis_count; i++) {
        const Axis *axis = &grouping.space->axes[i];
        Fork fork = fork_on(grouping, cells, axis);
        if (fork.count == 1 || !applies_throughout(grouping.space, cells, axis))
            continue;
        size_t leaves = most_leaves_after(grouping, cells, axis, &fork);
        if (leaves < fewest) {
            fewest = leaves;
            best = axis;
        }
    }
    return best;
}

static size_t count_designs(const Space *space, const Cells *cells) {
    size_t designs = 0;
    for (size_t i = 0; i < cells->count; i++)
        designs +=
            space->cell_of_design.items[space->design_of_cell[cells->items[i]]] == cells->items[i];
    return designs;
}

static void grow(DecisionTree *tree, Branch *branch, Grouping grouping, const Cells *cells) {
    branch->designs = count_designs(grouping.space, cells);
    const Axis *axis = choose_axis(grouping, cells);
    if (!axis) {
        branch->group = grouping_of_cell(grouping, cells->items[0]);
        tree->leaves++;
        return;
    }
    tree->matters[axis - grouping.space->axes] = true;
    Fork fork = fork_on(grouping, cells, axis);
    for (uint32_t set = 0; set < fork.count; set++) {
        Cells part = narrow(cells, axis, fork.sets[set]);
        ARRAY_PUSH(branch->branches, (Branch){.axis = axis, .places = fork.sets[set]});
        grow(tree, &ARRAY_LAST(branch->branches), grouping, &part);
        ARRAY_FREE(part);
    }
}

void decision_tree_build(DecisionTree *tree, Grouping grouping) {
    *tree = (DecisionTree){0};
    Cells cells = {0};
    ARRAY_RESERVE(cells, grouping.space->cell_count);
    for (; cells.count < grouping.space->cell_count; cells.count++)
        cells.items[cells.count] = (uint32_t)cells.count;
    grow(tree, &tree->root, grouping, &cells);
    ARRAY_FREE(cells);
}

static void free_branches(Branch *branch) {
    for (size_t i = 0; i < branch->branches.count; i++)
        free_branches(&branch->branches.items[i]);
    ARRAY_FREE(branch->branches);
}

void decision_tree_free(DecisionTree *tree) {
    free_branches(&tree->root);
}
