// What the command line spends, with 1 GB of address space, on input past a limit and on ten times
// the usual. An argument picks the cases whose names hold it.
#include "limits/cases.h"

#include <sys/resource.h>
#include <unistd.h>

#define REFUSAL_SECONDS_MAX 1.0
#define GROWTH_MAX 15.0 // tenfold, with room for sorting and for a larger share of cache misses
#define DOCUMENT_BYTES 4100000
#define TAKE_BYTES 134000000

typedef struct cost {
    int status;
    double seconds, megabytes; // of processor time; resident at the peak
    const char *message;
} cost;

static const char *wanted = "";

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

// By way of time(1), since a child's peak would start from the size of this process.
static cost run_once(const limit_case *one) {
    struct rusage before, after;
    getrusage(RUSAGE_CHILDREN, &before);
    test_run run = test_shell(
        "ulimit -v 1000000; ulimit -t 20; EARSHOT_CACHE=off env time -q -o .peak -f %%M earshot %s",
        limit_case_command(one));
    getrusage(RUSAGE_CHILDREN, &after);
    return (cost){run.status,
                  seconds_of(after.ru_utime) + seconds_of(after.ru_stime) -
                      seconds_of(before.ru_utime) - seconds_of(before.ru_stime),
                  strtod(test_read(".peak", NULL), NULL) / 1000, run.err};
}

static cost measure(const limit_case *one, size_t count) {
    limit_case_write(one, count, test_text("%s %zu", one->name, count));
    cost first = run_once(one), second = first.seconds < 2 ? run_once(one) : first;
    assert_int_equal(chdir(".."), 0);
    return first.seconds < second.seconds ? first : second;
}

// `most`, or as many as its file can hold. What costs most is to be just within the other limits.
static size_t worst_count(const limit_case *one, size_t most) {
    if (!one->item)
        return 0;
    size_t bytes =
        strlen(one->item) + (strchr(one->item, '%') ? 5 : 0) + (strchr(one->item, '^') ? 5 : 0);
    size_t fitting = (strstr(one->path, ".take") ? TAKE_BYTES : DOCUMENT_BYTES) / bytes;
    return EAR_MIN(fitting, most);
}

// Input that is far past one limit may meet another first.
static bool names_a_limit(const limit_case *one, const char *message) {
    return strstr(message, one->refusal) || strstr(message, "may have at most") ||
           strstr(message, "larger than the limit");
}

static bool is_refused_soon(const limit_case *one, size_t count) {
    cost spent = measure(one, count);
    bool is_good = spent.status == 1 && spent.seconds < REFUSAL_SECONDS_MAX &&
                   names_a_limit(one, spent.message);
    printf("%-32s %10zu  %6.3f s %6.0f MB  %s%.*s\n", one->name, count, spent.seconds,
           spent.megabytes, is_good ? "" : "MISS ", is_good ? 0 : (int)strcspn(spent.message, "\n"),
           spent.message);
    return is_good;
}

static void input_past_a_limit_is_refused_within_a_second(void **state) {
    (void)state;
    unsigned misses = 0;
    for (const limit_case *one = limit_cases; one->name; one++) {
        if (!one->limit || !strstr(one->name, wanted))
            continue;
        misses += !is_refused_soon(one, one->limit + 1);
        const size_t counts[] = {130000, 260000, 520000, SIZE_MAX};
        for (size_t i = 0, last = one->limit + 1; i < EAR_COUNT(counts); i++)
            if (worst_count(one, counts[i]) > last)
                misses += !is_refused_soon(one, last = worst_count(one, counts[i]));
    }
    assert_int_equal(misses, 0);
}

static void ten_times_the_input_costs_about_ten_times_as_much(void **state) {
    (void)state;
    unsigned misses = 0;
    for (const limit_case *one = limit_cases; one->name; one++) {
        if (!one->usual || !strstr(one->name, wanted))
            continue;
        cost usual = measure(one, one->usual), large = measure(one, 10 * one->usual);
        double time = large.seconds / usual.seconds, memory = large.megabytes / usual.megabytes;
        bool is_good =
            usual.status == 0 && large.status == 0 && time < GROWTH_MAX && memory < GROWTH_MAX;
        printf("%-32s %10zu  %6.3f s %6.0f MB  time x%4.1f  memory x%4.1f  %s%.*s\n", one->name,
               10 * one->usual, large.seconds, large.megabytes, time, memory,
               is_good ? "" : "MISS ", is_good ? 0 : (int)strcspn(large.message, "\n"),
               large.message);
        misses += !is_good;
    }
    assert_int_equal(misses, 0);
}

int main(int count, char **arguments) {
    wanted = count > 1 ? arguments[1] : "";
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    const struct CMUnitTest tests[] = {
        TEST(input_past_a_limit_is_refused_within_a_second),
        TEST(ten_times_the_input_costs_about_ten_times_as_much),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
