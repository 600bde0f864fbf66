/* The undo history, against a list of whole copies. */
#include "tests/support/check.h"
#include "tools/editors/common/history.h"

enum { LONGEST = 40, STEPS = 3000 };

static struct fbk_bytes bytes_of(const char *text)
{
    return (struct fbk_bytes){ (uint8_t *)strdup(text), strlen(text) };
}

/* Few letters, so that what stays and what changes are hard to tell apart. */
static void mutate(fbk_random *random, const char *from, char *to)
{
    const int length = (int)strlen(from), head = fbk_random_int(random, 0, length);
    const int cut = fbk_random_int(random, 0, length - head);
    const int added = fbk_random_int(random, 0, LONGEST - length + cut) / 2;
    memcpy(to, from, (size_t)head);
    for (int i = 0; i < added; i++) to[head + i] = (char)fbk_random_int(random, 'a', 'b');
    memcpy(to + head + added, from + head + cut, (size_t)(length - head - cut) + 1);
}

static void walk(size_t budget)
{
    static char copies[STEPS + 2][LONGEST + 1];
    fbk_random random = seeded_random();
    struct history history = { .budget = budget };
    int now = 0, newest = 0, saved = 0, refusals = 0;
    *copies[0] = 0;
    history_reset(&history, bytes_of(""));
    for (int step = 0; step < STEPS; step++) {
        const int choice = fbk_random_int(&random, 0, 9), direction = choice < 7 ? -1 : 1;
        if (choice < 3) {
            char next[LONGEST + 1];
            mutate(&random, copies[now], next);
            require(history_commit(&history, bytes_of(next), now) == 0);
            if (strcmp(next, copies[now]) != 0) {
                if (saved > now) saved = -1;
                memcpy(copies[newest = ++now], next, sizeof next);
            }
        } else if (choice == 3) {
            history.saved = history.done, saved = now;
        } else {
            const int place = history_travel(&history, direction);
            const bool possible = now + direction >= 0 && now + direction <= newest;
            refusals += possible && place < 0;
            require(place < 0 || (possible && place == now - (direction < 0)));
            if (place >= 0) now += direction;
        }
        require(history.state.size == strlen(copies[now]) &&
                memcmp(history.state.data, copies[now], history.state.size) == 0);
        require(history_unsaved(&history) == (now != saved));
    }
    require(budget ? refusals > 0 : refusals == 0);
    history_release(&history);
}

static void any_walk_gives_back_each_state(void **state)
{
    (void)state;
    walk(0);
}

static void a_full_history_only_forgets_its_oldest_steps(void **state)
{
    (void)state;
    walk(12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_walk_gives_back_each_state),
        cmocka_unit_test(a_full_history_only_forgets_its_oldest_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
