/*
 * A design space: every combination of the values of some settings, its axes. Each combination is
 * a cell. Cells that differ only in dimensions that do not apply are one design.
 */
#ifndef AWAITLAB_DESIGNS_SPACE_H
#define AWAITLAB_DESIGNS_SPACE_H

#include "base/array.h"
#include "base/text.h"
#include "models/settings.h"

enum { AXIS_MAX_VALUES = 8, SPACE_MAX_CELLS = 250000 };

typedef struct {
    Setting setting;
    uint32_t values[AXIS_MAX_VALUES];
    uint32_t count;
    uint32_t stride; /* between two cells that differ by one place on this axis */
} Axis;

/* A place is an index into the values of an axis. This has a bit for each. */
typedef uint8_t Places;

typedef ARRAY(Settings) Designs;

/* Zero it, set `base`, add the axes, then lay it out. */
typedef struct {
    Settings base;            /* gives every setting that is no axis */
    Axis axes[SETTING_COUNT]; /* in the order of the settings */
    size_t axis_count;

    uint32_t cell_count;
    uint32_t *design_of_cell;
    Designs designs;
    ARRAY(uint32_t) cell_of_design; /* the first cell that has each design */
} Space;

/* The axis with a setting's values: for a dimension those of the paper, and for a trait all of
 * them. A number, such as `workers`, gets its two lowest values and 4. */
Axis axis_of_setting(Setting setting);

static inline uint32_t axis_place(const Axis *axis, uint32_t cell) {
    return cell / axis->stride % axis->count;
}

static inline Places axis_all_places(const Axis *axis) {
    return (Places)((1U << axis->count) - 1);
}

/* Appends "eagerness = lazy", "eagerness != lazy" or "join = cancel/drop". */
void axis_add_test(Text *out, const Axis *axis, Places places);

/* Replaces an axis of the same setting, if there is one. */
void space_add_axis(Space *space, Axis axis);

/* Lists the cells and designs. Returns false if there are more than SPACE_MAX_CELLS. */
bool space_lay_out(Space *space);

/* The design that agrees with these settings on every axis, if there is one. */
bool space_find(const Space *space, const Settings *settings, uint32_t *design);

void space_free(Space *space);

/* A space with each design in a numbered group. */
typedef struct {
    const Space *space;
    const uint32_t *group_of_design;
} Grouping;

static inline uint32_t grouping_of_cell(Grouping grouping, uint32_t cell) {
    return grouping.group_of_design[grouping.space->design_of_cell[cell]];
}

#endif
