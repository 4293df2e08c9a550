/* Numbers the cells of a design space, and finds the distinct designs among them. */
#include "designs/space.h"

#include "base/bits.h"
#include "base/memory.h"
#include "models/spelling.h"

enum { SEVERAL = 4 };

Axis axis_of_setting(Setting setting) {
    const SettingInfo *info = setting_info(setting);
    if (!info->values)
        return (Axis){setting, {info->least, info->least + 1, SEVERAL}, .count = 3};
    Axis axis = {.setting = setting};
    for (; axis.count <= settings_last_design_value(setting); axis.count++)
        axis.values[axis.count] = axis.count;
    return axis;
}

void axis_add_test(Text *out, const Axis *axis, Places places) {
    Places others = axis_all_places(axis) & ~places;
    bool negated = bits_count(places) > 1 && bits_count(others) == 1;
    text_printf(out, "%s %s", setting_info(axis->setting)->key, negated ? "!=" : "=");
    const char *separator = " ";
    for (uint32_t place = 0; place < axis->count; place++) {
        if (!((negated ? others : places) >> place & 1))
            continue;
        Settings settings = {0};
        settings_set(&settings, axis->setting, axis->values[place]);
        text_add(out, separator);
        spelling_add_value(out, &settings, axis->setting);
        separator = "/";
    }
}

void space_add_axis(Space *space, Axis axis) {
    size_t at = 0;
    while (at < space->axis_count && space->axes[at].setting < axis.setting)
        at++;
    if (at == space->axis_count || space->axes[at].setting != axis.setting)
        for (size_t i = space->axis_count++; i > at; i--)
            space->axes[i] = space->axes[i - 1];
    space->axes[at] = axis;
}

/* Gives the cell its design. Cells that differ only in a dimension that does not apply, such as
 * reference strength under dynamic extent, share the design of the first of them. */
static void add_cell(Space *space, uint32_t cell) {
    Settings settings = space->base;
    uint32_t first = cell;
    for (size_t i = 0; i < space->axis_count; i++) {
        const Axis *axis = &space->axes[i];
        settings_set(&settings, axis->setting, axis->values[axis_place(axis, cell)]);
        if (!settings_apply(&settings, axis->setting))
            first -= axis_place(axis, cell) * axis->stride;
    }
    if (first != cell) {
        space->design_of_cell[cell] = space->design_of_cell[first];
        return;
    }
    space->design_of_cell[cell] = (uint32_t)space->designs.count;
    ARRAY_PUSH(space->designs, settings);
    ARRAY_PUSH(space->cell_of_design, cell);
}

bool space_lay_out(Space *space) {
    space->cell_count = 1;
    for (size_t i = space->axis_count; i-- > 0;) {
        space->axes[i].stride = space->cell_count;
        space->cell_count *= space->axes[i].count;
        if (space->cell_count > SPACE_MAX_CELLS)
            return false;
    }
    space->design_of_cell = memory_alloc(space->cell_count * sizeof(uint32_t));
    for (uint32_t cell = 0; cell < space->cell_count; cell++)
        add_cell(space, cell);
    return true;
}

bool space_find(const Space *space, const Settings *settings, uint32_t *design) {
    uint32_t cell = 0;
    for (size_t i = 0; i < space->axis_count; i++) {
        const Axis *axis = &space->axes[i];
        uint32_t place = 0;
        while (place < axis->count && axis->values[place] != settings_get(settings, axis->setting))
            place++;
        if (place == axis->count)
            return false;
        cell += place * axis->stride;
    }
    *design = space->design_of_cell[cell];
    return true;
}

void space_free(Space *space) {
    free(space->design_of_cell);
    ARRAY_FREE(space->designs);
    ARRAY_FREE(space->cell_of_design);
    *space = (Space){0};
}
