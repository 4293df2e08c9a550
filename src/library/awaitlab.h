/*
 * awaitlab as a library: a request in JSON goes in, and an answer in JSON comes out.
 *
 *     char *answer = awaitlab_call("{\"command\": \"diff\", \"source\": \"fn main(): print(1)\"}");
 *     puts(answer);
 *     awaitlab_free(answer);
 *
 * Any number of threads may call at once. A call never exits, prints, reads a file, starts a
 * process or handles a signal. The manual's page library.md describes the requests and the answers.
 */
#ifndef AWAITLAB_H
#define AWAITLAB_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define AWAITLAB_API __attribute__((visibility("default")))
#else
#define AWAITLAB_API
#endif

/* Returns what the command prints with --json, or an object with "error" and "cause". Both strings
 * are UTF-8. The answer is never NULL, even without memory. Release it with awaitlab_free. */
AWAITLAB_API char *awaitlab_call(const char *request);

/*
 * Hears that the run or search in hand has got through `count` of a unit: "steps", "states",
 * "designs" or "programs". It returns nonzero to go on, or 0 to stop. It is called only on the
 * thread that made the call, and must return: it may not throw or longjmp.
 */
typedef int AwaitlabProgress(void *context, const char *unit, uint64_t count);

/* As awaitlab_call, but calls `progress` now and then, unless it is NULL. A call that it stops
 * answers with what was found so far, and with "stopped": true. */
AWAITLAB_API char *awaitlab_call_with_progress(const char *request, AwaitlabProgress *progress,
                                               void *context);

/* Takes an answer, or NULL. */
AWAITLAB_API void awaitlab_free(char *answer);

/* The release, such as "0.1.0". Do not free it. */
AWAITLAB_API const char *awaitlab_version(void);

#ifdef __cplusplus
}
#endif

#endif
