/* Bindings as a saved record, which a replay repeats like any other. docs/input.md has the format. */
#include "core/error.h"
#include "input/frame/bindings.h"

#include <fbkit/save.h>

enum { VERSION = 1, MOST_ENTRIES = 4096 };

struct entry {
    char action[FBK_ACTION_NAME_SIZE];
    uint8_t player; /* plus 1, so that FBK_ANY_PLAYER is 0 */
    uint8_t type, code_low, code_high;
    uint8_t positive;
};

int fbk_action_save(const fbk_input *input, const char *name)
{
    if (!input) return FBK_FAIL_GIVEN_NULL();
    const size_t count = input->state.binding_count;
    if (count > MOST_ENTRIES) return FBK_FAIL(E2BIG, "cannot save more than %d actions and bindings", MOST_ENTRIES);
    struct entry *entries = fbk_alloc(count + 1, sizeof *entries);
    if (!entries) return fbk_failure();
    for (size_t i = 0; i < count; i++) {
        const fbk_control control = input->state.bindings[i].control;
        entries[i] = (struct entry){ .player = (uint8_t)(control.type ? control.player + 1 : 0),
                                     .type = (uint8_t)control.type,
                                     .code_low = (uint8_t)control.code,
                                     .code_high = (uint8_t)(control.code >> 8),
                                     .positive = control.sign > 0 };
        memcpy(entries[i].action, input->state.bindings[i].action, FBK_ACTION_NAME_SIZE);
    }
    const int result = fbk_save_write(name, VERSION, entries, count * sizeof *entries);
    free(entries);
    return result;
}

static bool decode(const struct entry *entries, size_t size, struct fbk_binding *list)
{
    if (size % sizeof *entries || size > MOST_ENTRIES * sizeof *entries) return false;
    for (size_t i = 0; i < size / sizeof *entries; i++) {
        const struct entry *entry = &entries[i];
        if (entry->action[FBK_ACTION_NAME_SIZE - 1]) return false;
        memcpy(list[i].action, entry->action, FBK_ACTION_NAME_SIZE);
        if (entry->type == FBK_CONTROL_NONE) continue;
        list[i].control = (fbk_control){ entry->player - 1, (fbk_control_type)entry->type,
                                         entry->code_high << 8 | entry->code_low, entry->positive ? 1 : -1 };
        if (!fbk_control_exists(list[i].control)) return false;
    }
    return true;
}

int fbk_action_load(fbk_input *input, const char *name)
{
    if (!input) return FBK_FAIL_GIVEN_NULL();
    struct entry *entries = fbk_alloc(MOST_ENTRIES, sizeof *entries);
    struct fbk_binding *list = entries ? fbk_alloc(MOST_ENTRIES, sizeof *list) : NULL;
    int result = list ? fbk_save_read(name, VERSION, entries, MOST_ENTRIES * sizeof *entries) : fbk_failure();
    if (list && result >= 0)
        result = decode(entries, (size_t)result, list)
                     ? fbk_bindings_replace(input, list, (size_t)result / sizeof *entries)
                     : FBK_FAIL(EBADMSG, "the saved record '%s' does not hold bindings", name);
    free(list);
    free(entries);
    return result;
}
