#ifndef AWAITLAB_BASE_INLINE_H
#define AWAITLAB_BASE_INLINE_H

/* For a function that must vanish into its caller, so that the caller's state stays in registers.
 */
#ifdef __GNUC__
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define UNLIKELY(condition) (condition)
#define ALWAYS_INLINE static inline
#endif

#endif
