#include "cli/graphviz.h"

#include <errno.h>
#include <string.h>

#include "os/folder.h"
#include "os/process.h"
#include "results/output.h"

bool graphviz_is_installed(void) {
    return process_is_on_path("dot");
}

bool graphviz_lay_out(Figure *figure) {
    static const char *const words[] = {"dot", "-Tplain", "figure.dot", NULL};
    Text folder = {0};
    Text text = {0};
    figure_add_layout_request(&text, figure);
    process_hold_signals();
    bool done =
        (folder_make_temporary(&folder) && folder_write(folder.bytes, words[2], &text, false)) ||
        fail("cannot write a temporary file for Graphviz: %s", strerror(errno));
    text_clear(&text);
    bool has_run = done && process_run(words, folder.bytes, 60 * TIME_SECOND, &text);
    if (folder.length > 0)
        folder_remove(folder.bytes);
    process_release_signals();
    if (done && !(has_run && figure_read_layout(figure, text_string(&text))))
        done = fail("Graphviz's `dot` did not lay out the figure: %.200s", text_string(&text));
    text_free(&folder);
    text_free(&text);
    return done;
}
