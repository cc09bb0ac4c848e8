/* The loops round pygame-ce's C routines, so that no Python runs while they are timed. */
#include <stddef.h>

typedef int (*routine)(const void *, const void *, int, int);

/* Each query is four ints: two indices into `masks`, and the second mask's offset. */
long total(routine answer, int is_test, const void **masks, const int *queries, size_t count) {
    long sum = 0;
    for (const int *query = queries; query < queries + 4 * count; query += 4) {
        int value = answer(masks[query[0]], masks[query[1]], query[2], query[3]);
        sum += is_test ? value != 0 : value;
    }
    return sum;
}
