/* A decision tree that leads from the axes of a space to the group of a design. */
#ifndef AWAITLAB_DESIGNS_DECISION_TREE_H
#define AWAITLAB_DESIGNS_DECISION_TREE_H

#include "designs/space.h"

/* A design takes a branch if its value on the axis is among the branch's places. The branch either
 * names a group or has further branches. */
typedef struct Branch Branch;
struct Branch {
    const Axis *axis; /* NULL for the root */
    Places places;
    size_t designs;
    uint32_t group; /* if it has no branches */
    ARRAY(Branch) branches;
};

typedef struct {
    Branch root;
    bool matters[SETTING_COUNT]; /* by axis: changing it alone changes some design's group */
    size_t leaves;
} DecisionTree;

/* The tree tests only axes that matter, and a dimension only where it applies. */
void decision_tree_build(DecisionTree *tree, Grouping grouping);
void decision_tree_free(DecisionTree *tree);

#endif
