/* Steps run from left to right in their order. Only those with something to say get room. */
#include "render/timeline.h"

#include <math.h>

#include "render/label.h"
#include "render/words.h"

enum {
    MOST_LANES = 12,
    MOST_STEPS = 240,
    MOST_NOTES = 12,
    LABEL_COLUMNS = 28,
    OUTPUT_COLUMNS = 64
};
enum { MARGIN = 24, TOP = 86, LANE_HEIGHT = 84, BAR_HEIGHT = 14, LINE_DEPTH = 50, STEP_WIDTH = 12 };
enum { LEAST_SPAN = 760, MOST_SPAN = 6000, MOST_STRETCH = 3 };
enum { INK_RUNNING = 0x4A6F96, INK_SPAWN = 0x17753B, INK_WAKE = 0x0B63B6, INK_CANCEL = 0xC0281E };

#define NO_LANE MOST_LANES

static const Style small = {13, INK_FAINT, false, false};
static const Style plain = {14, INK_TEXT, false, false};
static const Style strong = {15, INK_TEXT, true, false};
static const Pen spawn_pen = {INK_SPAWN, 1.8, false};
static const Pen wake_pen = {INK_WAKE, 1.8, true};
static const Pen cancel_pen = {INK_CANCEL, 3, false};

typedef enum { LANE_UNBORN, LANE_READY, LANE_RUNNING, LANE_WAITING, LANE_OVER } LaneState;

typedef struct {
    Party party;
    double label_ends[2]; /* above the line, and below it */
    LaneState state;
    double since;
} Lane;

/* Where a step is drawn. */
typedef struct {
    double x;
    size_t note; /* its number, or 0 */
    bool is_below;
} Mark;

typedef struct {
    Canvas *canvas;
    const History *history;
    Lane lanes[MOST_LANES]; /* the first is the runtime's */
    size_t lane_count;
    ARRAY(Mark) marks;
    Card notes;
    size_t note_count;
    double left, right;
    Text text;
} Timeline;

static const Event *event_at(const Timeline *timeline, size_t index) {
    return &timeline->history->moments.items[index].event;
}

static size_t lane_of(const Timeline *timeline, Party party) {
    for (size_t lane = 0; lane < timeline->lane_count; lane++)
        if (timeline->lanes[lane].party.id == party.id)
            return lane;
    return NO_LANE;
}

static bool admit(Timeline *timeline, Party party) {
    if (lane_of(timeline, party) != NO_LANE)
        return true;
    if (timeline->lane_count == MOST_LANES)
        return false;
    timeline->lanes[timeline->lane_count++].party = party;
    return true;
}

static double line_of(size_t lane) {
    return TOP + (double)lane * LANE_HEIGHT + LINE_DEPTH - LANE_HEIGHT / 4.0;
}

/* A runtime acts with one inserted step after another. The first gets the note. */
static bool has_note(const Event *event) {
    return event->inserted && event->decision != NO_DECISION && event->rule != RULE_CANCEL;
}

static bool is_spawn(const Event *event) {
    return (event->rule == RULE_SPAWN || event->rule == RULE_ASYNC_APP) &&
           event->subject.id != NO_STRAND && event->decision != OWNER_IS_PROGRAM &&
           event->decision != OWNER_IS_SCOPE && event->decision != AWAITED_CALL_IS_TASK;
}

/* The step's words, which are empty where a bar or an arrow says it all. */
static Span label_of(Timeline *timeline, const Event *event) {
    Text *text = &timeline->text;
    Text phrase = {0};
    switch (event->rule) {
    case RULE_SCHEDULE:
    case RULE_SUSPEND:
    case RULE_WAKE:
    case RULE_OS_IO:
    case RULE_WARNING:
    case RULE_BLOCK_WAIT:
    case RULE_BLOCK_DONE:
    case RULE_TASK_DONE:
    case RULE_SPAWN:
    case RULE_DROP_HANDLE:
    case RULE_SCOPE_EXIT:
    case RULE_CANCEL:
    case RULE_CANCEL_UNSTARTED:
    case RULE_AWAIT: break;
    default:
        if (event->decision == NO_DECISION || event->rule != RULE_CANCEL_NOTICE ||
            decision_info(event->decision)->setting == SETTING_AWARENESS)
            words_add_phrase(&phrase, event);
    }
    text_clear(text);
    words_add_brief(text, text_string(&phrase), phrase.length, LABEL_COLUMNS);
    text_free(&phrase);
    return (Span){text_string(text), event->rule == RULE_PRINT ? strong : plain};
}

static void add_note(Timeline *timeline, const Event *event, const Settings *settings, Mark *mark) {
    Text *text = &timeline->text;
    Setting setting = decision_info(event->decision)->setting;
    mark->note = ++timeline->note_count;
    if (mark->note > MOST_NOTES)
        return;
    text_clear(text);
    text_printf(text, "%zu  %s  ", mark->note, rule_info(event->rule)->name);
    card_add_line(&timeline->notes, text->bytes, (Style){15, INK_INSERTED, true, false});
    text_clear(text);
    if (event->at.line > 0)
        text_printf(text, "line %u: ", (unsigned)event->at.line);
    event_add_sentence(text, event, event->decision);
    text_add(text, " (");
    words_add_setting(text, setting, settings_get(settings, setting));
    text_add(text, ")");
    card_add_span(&timeline->notes, text->bytes, (Style){15, INK_TEXT, false, false});
}

/* A label goes above its lane's line, or below if that lets the step come sooner. */
static void place_label(Timeline *timeline, const Event *event, Mark *mark) {
    Lane *lane = &timeline->lanes[lane_of(timeline, event->actor)];
    double half = span_width(label_of(timeline, event)) / 2;
    if (half == 0)
        return;
    double above = fmax(mark->x, lane->label_ends[0] + half);
    double below = fmax(mark->x, lane->label_ends[1] + half);
    mark->is_below = below < above && lane != timeline->lanes;
    mark->x = mark->is_below ? below : above;
    lane->label_ends[mark->is_below] = mark->x + half + STEP_WIDTH;
}

static bool has_arrow(const Timeline *timeline, const Event *event) {
    bool is_cancel = event->rule == RULE_CANCEL && event->decision == NO_DECISION;
    bool is_wake = event->rule == RULE_WAKE && event->decision == NO_DECISION;
    size_t to = lane_of(timeline, event->subject);
    return to != 0 && to != lane_of(timeline, event->actor) &&
           (is_cancel || is_wake || is_spawn(event));
}

/* Keeps a vertical line clear of labels. It crosses the rows of labels from `first` to `last`. */
static void place_line(Timeline *timeline, size_t first, size_t last, Mark *mark) {
    for (size_t row = first; row <= last; row++)
        mark->x = fmax(mark->x, timeline->lanes[row / 2].label_ends[row % 2]);
    for (size_t row = first; row <= last; row++)
        timeline->lanes[row / 2].label_ends[row % 2] = mark->x + STEP_WIDTH / 2.0;
}

static void place_mark(Timeline *timeline, const Event *event, Mark *mark) {
    size_t from = lane_of(timeline, event->actor);
    size_t to = lane_of(timeline, event->subject);
    if (event->rule == RULE_SIGNAL && to != 0) /* makes way for the wake that follows */
        for (size_t row = 1; row <= 2 * to; row++)
            mark->x = fmax(mark->x, timeline->lanes[row / 2].label_ends[row % 2]);
    else if (event->rule == RULE_OS_IO)
        place_line(timeline, 0, 2 * MOST_LANES - 1, mark);
    else if (has_arrow(timeline, event))
        place_line(timeline, 2 * (from < to ? from : to) + 1, 2 * (from < to ? to : from), mark);
    place_label(timeline, event, mark);
}

static double room_before(const Event *event) {
    if (event->rule == RULE_OS_IO)
        return 3 * STEP_WIDTH;
    return has_note(event) ? 2 * STEP_WIDTH : STEP_WIDTH;
}

static void lay_out(Timeline *timeline, const Settings *settings) {
    double x = 0;
    admit(timeline, (Party){.id = NO_STRAND, .task = NO_STRAND});
    for (size_t i = 0; i < timeline->history->moments.count && i < MOST_STEPS && x < MOST_SPAN;
         i++) {
        const Event *event = event_at(timeline, i);
        if (!admit(timeline, event->actor) || !admit(timeline, event->subject))
            break;
        bool is_signalled = i > 0 && event_at(timeline, i - 1)->rule == RULE_SIGNAL;
        Mark mark = {.x = x + (is_signalled && event->rule == RULE_WAKE ? 0 : room_before(event))};
        place_mark(timeline, event, &mark);
        if (has_note(event))
            add_note(timeline, event, settings, &mark);
        ARRAY_PUSH(timeline->marks, mark);
        x = mark.x +
            (event->rule == RULE_OS_IO ? 2 * STEP_WIDTH : has_note(event) * STEP_WIDTH / 2);
    }
    for (size_t i = 0; i < timeline->lane_count; i++) {
        const Lane *lane = &timeline->lanes[i];
        text_clear(&timeline->text);
        words_add_party(&timeline->text, lane->party);
        timeline->left = fmax(timeline->left, span_width((Span){timeline->text.bytes, strong}));
        x = fmax(x, fmax(lane->label_ends[0], lane->label_ends[1]));
    }
    timeline->left += 2 * MARGIN;
    double stretch = fmin(MOST_STRETCH, fmax(1, LEAST_SPAN / fmax(1, x)));
    for (size_t i = 0; i < timeline->marks.count; i++)
        timeline->marks.items[i].x *= stretch;
    timeline->right = timeline->left + x * stretch + MARGIN;
}

static void draw_stretch(Canvas *canvas, LaneState state, Point from, double to) {
    Point corner = {from.x, from.y - BAR_HEIGHT / 2.0};
    Point size = {to - from.x, BAR_HEIGHT};
    if (state == LANE_RUNNING)
        canvas->medium->box(canvas, corner, size, 0, INK_RUNNING, (Pen){INK_RUNNING, 1, false});
    else if (state == LANE_READY)
        canvas->medium->box(canvas, corner, size, 0, INK_PAPER, (Pen){INK_RUNNING, 1, false});
    else if (state == LANE_WAITING)
        canvas_line(canvas, from, (Point){to, from.y}, (Pen){INK_FAINT, 1.4, false});
}

static void enter(Timeline *timeline, size_t index, LaneState state, double x) {
    Lane *lane = &timeline->lanes[index];
    if (index == 0 || lane->state == state || lane->state == LANE_OVER)
        return;
    draw_stretch(timeline->canvas, lane->state, (Point){lane->since, line_of(index)}, x);
    lane->state = state;
    lane->since = x;
}

/* A task that has ended still takes the steps that tell others so. */
static double end_of_task(const Timeline *timeline, size_t index) {
    while (index + 1 < timeline->marks.count &&
           event_at(timeline, index + 1)->actor.id == event_at(timeline, index)->actor.id)
        index++;
    return timeline->left + timeline->marks.items[index].x;
}

static void draw_bars(Timeline *timeline) {
    for (size_t i = 0; i < timeline->marks.count; i++) {
        const Event *event = event_at(timeline, i);
        double x = timeline->left + timeline->marks.items[i].x;
        size_t actor = lane_of(timeline, event->actor);
        if (event->rule == RULE_SCHEDULE)
            enter(timeline, actor, LANE_RUNNING, x);
        else if (event->rule == RULE_SUSPEND)
            enter(timeline, actor, LANE_WAITING, x);
        else if (event->rule == RULE_TASK_DONE)
            enter(timeline, actor, LANE_OVER, end_of_task(timeline, i));
        else if (is_spawn(event) && event->subject.is_timer)
            enter(timeline, lane_of(timeline, event->subject), LANE_WAITING, x);
        else if (event->rule == RULE_WAKE || is_spawn(event))
            enter(timeline, lane_of(timeline, event->subject), LANE_READY, x);
    }
    for (size_t lane = 1; lane < timeline->lane_count; lane++)
        enter(timeline, lane, LANE_OVER, timeline->right - MARGIN / 2.0);
}

static void draw_arrow(Canvas *canvas, Point from, Point tip, Pen pen) {
    double length = hypot(tip.x - from.x, tip.y - from.y);
    double shaft = (length - 7) / length;
    canvas_line(canvas, from,
                (Point){from.x + (tip.x - from.x) * shaft, from.y + (tip.y - from.y) * shaft}, pen);
    canvas_arrowhead(canvas, from, tip, pen.ink);
}

static void draw_link_between_lanes(const Timeline *timeline, const Event *event, double x) {
    bool is_cancel = event->rule == RULE_CANCEL;
    size_t from = lane_of(timeline, event->actor);
    size_t to = lane_of(timeline, event->subject);
    if (!has_arrow(timeline, event))
        return;
    double edge = (to > from ? 1 : -1) * BAR_HEIGHT / 2.0;
    draw_arrow(timeline->canvas, (Point){x, line_of(from) + (from > 0 ? edge : 0)},
               (Point){x, line_of(to) - edge},
               is_cancel         ? cancel_pen
               : is_spawn(event) ? spawn_pen
                                 : wake_pen);
}

static void draw_badge(Timeline *timeline, Point centre, size_t number) {
    Canvas *canvas = timeline->canvas;
    text_clear(&timeline->text);
    if (number > 0)
        text_printf(&timeline->text, number > MOST_NOTES ? "»" : "%zu", number);
    canvas->medium->box(canvas, (Point){centre.x - 11, centre.y - 11}, (Point){22, 22}, 10,
                        INK_HIGHLIGHT, (Pen){INK_INSERTED, 1.6, false});
    canvas_label(canvas, (Point){centre.x, centre.y + 5}, ANCHOR_MIDDLE,
                 text_string(&timeline->text), (Style){14, INK_INSERTED, true, false});
}

static Ink shade_of(size_t lane) {
    return lane % 2 ? INK_SHADE : INK_PAPER;
}

static void draw_step(Timeline *timeline, size_t index, size_t run_number) {
    Canvas *canvas = timeline->canvas;
    const Event *event = event_at(timeline, index);
    Mark mark = timeline->marks.items[index];
    size_t lane = lane_of(timeline, event->actor);
    Point at = {timeline->left + mark.x, line_of(lane)};
    text_clear(&timeline->text);
    text_printf(&timeline->text, "%zu:%zu", run_number, index + 1);
    canvas->medium->begin_link(canvas, timeline->text.bytes);
    canvas->medium->box(canvas, (Point){at.x - STEP_WIDTH / 2.0, at.y - BAR_HEIGHT},
                        (Point){STEP_WIDTH, 2 * BAR_HEIGHT}, 3, INK_NONE, (Pen){0});
    Span label = label_of(timeline, event);
    if (*label.text) {
        double side = mark.is_below ? 1 : -1;
        canvas_line(canvas, (Point){at.x, at.y - side * BAR_HEIGHT / 2},
                    (Point){at.x, at.y + side * 13}, (Pen){INK_TEXT, 1.6, false});
        canvas->medium->text(canvas, (Point){at.x, at.y + side * 23 + 5}, ANCHOR_MIDDLE, &label, 1);
    }
    if (mark.note)
        draw_badge(timeline, at, mark.note);
    canvas->medium->end_link(canvas);
}

static double bottom_of(const Timeline *timeline) {
    return line_of(timeline->lane_count - 1) + LANE_HEIGHT / 2.0;
}

static void draw_instant(Timeline *timeline, double x, Time time) {
    text_clear(&timeline->text);
    event_add_seconds(&timeline->text, time);
    text_add(&timeline->text, " s");
    canvas_line(timeline->canvas, (Point){x, TOP}, (Point){x, bottom_of(timeline)},
                (Pen){INK_RULE, 1.4, false});
    canvas_label(timeline->canvas, (Point){x, TOP - 6}, ANCHOR_MIDDLE, timeline->text.bytes, plain);
}

static void draw_grid(Timeline *timeline) {
    Canvas *canvas = timeline->canvas;
    for (size_t lane = 0; lane < timeline->lane_count; lane++) {
        canvas->medium->box(canvas, (Point){MARGIN / 2.0, line_of(lane) - LANE_HEIGHT / 2.0},
                            (Point){timeline->right - MARGIN / 2.0, LANE_HEIGHT}, 0, shade_of(lane),
                            (Pen){0});
        text_clear(&timeline->text);
        words_add_party(&timeline->text, timeline->lanes[lane].party);
        canvas_label(canvas, (Point){MARGIN, line_of(lane) + 5}, ANCHOR_START, timeline->text.bytes,
                     lane > 0 ? strong : small);
    }
    draw_instant(timeline, timeline->left, 0);
    for (size_t i = 0; i < timeline->marks.count; i++)
        if (event_at(timeline, i)->rule == RULE_OS_IO)
            draw_instant(timeline, timeline->left + timeline->marks.items[i].x,
                         event_at(timeline, i)->time);
}

enum { KEY_SAMPLE = 30, KEY_WIDTH = 860 };

static void draw_key_name(Canvas *canvas, Point *at, const char *name) {
    canvas_label(canvas, (Point){at->x + KEY_SAMPLE + 7, at->y + 5}, ANCHOR_START, name, small);
    at->x += KEY_SAMPLE + span_width((Span){name, small}) + MARGIN + 4;
}

static void draw_key(Timeline *timeline, Point at) {
    static const char *const states[] = {"ready", "running", "waiting"};
    static const char *const arrows[] = {"spawn", "wake", "cancel"};
    const Pen pens[] = {spawn_pen, wake_pen, cancel_pen};
    Canvas *canvas = timeline->canvas;
    for (LaneState state = LANE_READY; state <= LANE_WAITING; state++) {
        draw_stretch(canvas, state, at, at.x + KEY_SAMPLE);
        draw_key_name(canvas, &at, states[state - LANE_READY]);
    }
    for (size_t i = 0; i < sizeof pens / sizeof *pens; i++) {
        draw_arrow(canvas, at, (Point){at.x + KEY_SAMPLE, at.y}, pens[i]);
        draw_key_name(canvas, &at, arrows[i]);
    }
    draw_badge(timeline, (Point){at.x + KEY_SAMPLE - 11, at.y}, 0);
    draw_key_name(canvas, &at, "a step that the runtime inserts");
}

static void write_title(Card *title, const History *history, const TracedRun *run, size_t shown) {
    Text text = {0};
    label_add(&text, run, LABEL_COLUMNS * 2);
    card_add_line(title, text.bytes, (Style){20, INK_TEXT, true, false});
    text_clear(&text);
    words_add_output(&text, &history->outcome, history->outcome.line_starts.count, OUTPUT_COLUMNS);
    card_add_span(title, history_is_cut(history) ? "  has so far printed  " : "  prints  ", plain);
    card_add_span(title, text.bytes, (Style){18, INK_TEXT, true, true});
    text_clear(&text);
    if (history->outcome.ending != ENDING_OK && !history_is_cut(history)) {
        text_add(&text, "    Ending: ");
        words_add_ending(&text, &history->outcome);
    }
    if (shown < history->moments.count || history_is_cut(history))
        text_printf(&text, "    Only the first %zu steps are drawn.", shown);
    card_add_span(title, text_string(&text), strong);
    text_free(&text);
}

bool timeline_draw(Canvas *canvas, const History *history, const TracedRun *run,
                   size_t run_number) {
    Timeline timeline = {.canvas = canvas, .history = history};
    Card title = {0};
    lay_out(&timeline, &run->profile->settings);
    write_title(&title, history, run, timeline.marks.count);
    double width = fmax(fmax(KEY_WIDTH, title.size.x), timeline.notes.size.x) + MARGIN;
    double key = bottom_of(&timeline) + MARGIN;
    timeline.right = fmax(timeline.right, width);

    canvas->medium->begin(
        canvas, (Point){timeline.right + MARGIN / 2.0, key + timeline.notes.size.y + 1.5 * MARGIN},
        "The tasks of one run, over time");
    card_draw(&title, canvas, (Point){MARGIN, MARGIN}, ANCHOR_START);
    draw_grid(&timeline);
    draw_bars(&timeline);
    for (size_t i = 0; i < timeline.marks.count; i++)
        draw_link_between_lanes(&timeline, event_at(&timeline, i),
                                timeline.left + timeline.marks.items[i].x);
    for (size_t i = 0; i < timeline.marks.count; i++)
        draw_step(&timeline, i, run_number);
    draw_key(&timeline, (Point){MARGIN, key});
    card_draw(&timeline.notes, canvas, (Point){MARGIN, key + MARGIN}, ANCHOR_START);
    canvas->medium->end(canvas);

    bool is_whole = timeline.marks.count == history->moments.count && !history_is_cut(history);
    ARRAY_FREE(timeline.marks);
    card_free(&timeline.notes);
    card_free(&title);
    text_free(&timeline.text);
    return is_whole;
}
