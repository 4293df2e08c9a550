/*
 * Calls the shared library, for tests/commands/library.sh. It allocates nothing itself.
 *
 *     library-host REQUEST...           prints the answer to each
 *     library-host --stop N REQUEST     stops at the Nth report of progress, and logs each unit
 *     library-host --locale L REQUEST   calls under that locale
 *     library-host --at-once REQUEST... makes each call on a thread of its own, all at once
 */
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "library/awaitlab.h"

enum { MOST_THREADS = 64, STACK_SIZE = 1 << 20 };

static void show(char *answer) {
    fputs(answer, stdout);
    awaitlab_free(answer);
}

/* It also makes a call of its own, which must not disturb the one that is under way. */
static int count_down(void *reports_left, const char *unit, uint64_t count) {
    (void)count;
    awaitlab_free(awaitlab_call("{\"command\": \"examples\"}"));
    fprintf(stderr, "%s\n", unit);
    return --*(long *)reports_left > 0;
}

static void *call(void *request) {
    return awaitlab_call(request);
}

static int call_at_once(int count, char **requests) {
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    for (int i = 0; i < count; i++)
        if (i == MOST_THREADS || pthread_create(&threads[i], &attributes, call, requests[i]) != 0)
            return EXIT_FAILURE;
    for (int i = 0; i < count; i++) {
        void *answer;
        pthread_join(threads[i], &answer);
        show(answer);
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--at-once") == 0)
        return call_at_once(argc - 2, argv + 2);
    if (argc == 4 && strcmp(argv[1], "--stop") == 0) {
        long reports_left = strtol(argv[2], NULL, 10);
        show(awaitlab_call_with_progress(argv[3], count_down, &reports_left));
        return EXIT_SUCCESS;
    }
    if (argc == 4 && strcmp(argv[1], "--locale") == 0) {
        setlocale(LC_ALL, argv[2]);
        show(awaitlab_call(argv[3]));
        printf("%.1f\n", 0.5);
        return EXIT_SUCCESS;
    }
    for (int i = 1; i < argc; i++)
        show(awaitlab_call(argv[i]));
    return EXIT_SUCCESS;
}
