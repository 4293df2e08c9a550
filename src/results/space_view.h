/* The result of `space`, as people and programs read it. */
#ifndef AWAITLAB_RESULTS_SPACE_VIEW_H
#define AWAITLAB_RESULTS_SPACE_VIEW_H

#include "designs/decision_tree.h"
#include "results/grouped_designs.h"

typedef struct {
    uint32_t group;
    size_t designs; /* none if only a profile, by its other settings, is in the group */
} SpaceRow;

typedef struct {
    const GroupedDesigns *grouped;
    ARRAY(SpaceRow) rows; /* the largest group first */
    DecisionTree tree;
    size_t most_outcomes;
    bool colour;
} SpaceView;

/* The place of a group among the rows. */
size_t space_view_row(const SpaceView *view, uint32_t group);

void space_view_add_tables(Text *out, const SpaceView *view);

#endif
