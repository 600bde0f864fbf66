/* Input's part in the kit: which devices a display calls for, the key arrays, recording and replay. */
#include "input/input.h"
#include "core/error.h"
#include "core/files/file.h"
#include "core/memory.h"
#include "core/recording/observe.h"
#include "core/settings.h"
#include "kit/parts.h"
#include "kit/quit.h"
#include "kit/view.h"

enum { MOST_RECORDING_BYTES = 1 << 30 };
_Static_assert((int)FBK_KEYS == KEY_CNT, "the kit's arrays are copies of the input's");

/* One kit is open at a time. */
static struct {
    struct fbk_observer observer;
    fbk_input *input;
    const char *replay_path;
    struct fbk_bytes replay_bytes;
    struct fbk_replay replay;
    struct fbk_recording_header recorded;

    /* What the game learnt from its saves before fbk_open: each size, and then its bytes. */
    uint8_t *early;
    size_t early_size, early_capacity;
    bool early_lost;
} tape;

static int load_replay(const char *path)
{
    if (tape.replay_path) return 0;
    if (fbk_file_read(path, MOST_RECORDING_BYTES, &tape.replay_bytes) < 0 ||
        fbk_replay_start(&tape.replay, tape.replay_bytes.data, tape.replay_bytes.size, path, &tape.recorded) < 0) {
        free(tape.replay_bytes.data);
        tape.replay_bytes.data = NULL;
        return FBK_FAIL(-fbk_failure(), "FBKIT_REPLAY: %s", fbk_error());
    }
    tape.replay_path = path;
    return 0;
}

/* Whatever fails here is fbk_open's to report. */
static void observe_early(struct fbk_observer *observer, enum fbk_observed what, void *value, size_t size)
{
    if (what != FBK_OBSERVED_SAVE) return;
    const char *replay = observer->replaying ? fbk_setting("FBKIT_REPLAY") : NULL;
    if (replay && load_replay(replay) == 0) fbk_replay_observe(&tape.replay, what, value, size);
    uint8_t *longer = fbk_grow(tape.early, &tape.early_capacity, tape.early_size + sizeof size + size, 1);
    tape.early_lost |= !longer;
    if (!longer) return;
    tape.early = longer;
    memcpy(mempcpy(longer + tape.early_size, &size, sizeof size), value, size);
    tape.early_size += sizeof size + size;
}

/* A game may read its settings first, to choose how it opens the kit. */
__attribute__((constructor)) static void watch_early_saves(void)
{
    tape.observer = (struct fbk_observer){ observe_early, fbk_setting("FBKIT_REPLAY") != NULL };
    if (tape.observer.replaying || fbk_setting("FBKIT_RECORD")) fbk_set_observer(&tape.observer);
}

static int record_early_saves(struct fbk_recorder *recorder)
{
    for (size_t at = 0, size; at < tape.early_size; at += sizeof size + size) {
        memcpy(&size, tape.early + at, sizeof size);
        fbk_recorder_observe(recorder, FBK_OBSERVED_SAVE, tape.early + at + sizeof size, size);
    }
    return tape.early_lost ? FBK_FAIL(ENOMEM, "FBKIT_RECORD: out of memory for the game's saves") : 0;
}

static void observe(struct fbk_observer *observer, enum fbk_observed what, void *value, size_t size)
{
    (void)observer;
    fbk_input_observe(tape.input, (int)what, value, size);
}

static int start_replay(fbk_kit *kit, const char *path, const struct fbk_recording_header *game)
{
    if (load_replay(path) < 0) return fbk_failure();
    const struct fbk_recording_header recorded = tape.recorded;
    if (recorded.fps != game->fps || recorded.width != game->width || recorded.height != game->height)
        return FBK_FAIL(EINVAL,
                        "%s was recorded at %dx%d and %d ticks a second, but this run is at %dx%d and %d: "
                        "use the same game, on a screen of the same shape",
                        path, recorded.width, recorded.height, recorded.fps, game->width, game->height, game->fps);
    kit->random->state = recorded.seed;
    kit->input->replay = &tape.replay;
    return 0;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int start_tape(fbk_kit *kit, struct fbk_recording_header header)
{
    const char *replay = fbk_setting("FBKIT_REPLAY"), *record = fbk_setting("FBKIT_RECORD");
    if (replay && record && is_same_file(replay, record))
        return FBK_FAIL(EINVAL, "FBKIT_RECORD would overwrite %s, which FBKIT_REPLAY reads: name another file", replay);
    if (replay && start_replay(kit, replay, &header) < 0) return fbk_failure();
    header.seed = kit->random->state;
    if (record) kit->input->recorder = fbk_recorder_open(record, &header);
    if (record && (!kit->input->recorder || record_early_saves(kit->input->recorder) < 0)) return fbk_failure();
    tape.input = kit->input;
    tape.observer = (struct fbk_observer){ observe, replay != NULL };
    fbk_set_observer(replay || record ? &tape.observer : NULL);
    return 0;
}

int fbk_kit_input_open(fbk_kit *kit, const fbk_config *config)
{
    const fbk_display_info display = fbk_display_query(kit->display);
    const int locked = fbk_setting_locked();
    if (locked < 0) return locked;
    kit->input = fbk_input_start(&(struct fbk_input_setup){
        .mode = display.kind == FBK_DISPLAY_MEMORY     ? FBK_INPUT_NONE
                : display.kind == FBK_DISPLAY_TERMINAL ? FBK_INPUT_PADS
                                                       : FBK_INPUT_GRABBING,
        .locked = locked,
        .quit = fbk_kit_request_quit,
        .interrupt = fbk_kit_interrupt,
    });
    if (!kit->input) return fbk_failure();
    fbk_input_keep(kit->input, FBK_SHORTCUT_ESCAPE, config->keep_escape);
    fbk_input_follow_display(kit->input, &display);
    return start_tape(
        kit, (struct fbk_recording_header){ .fps = config->fps, .width = display.width, .height = display.height });
}

void fbk_kit_input_show(fbk_kit *kit, bool shown)
{
    if (kit->input) fbk_input_show(kit->input, shown);
}

static void copy_keys(fbk_kit *kit)
{
    memcpy(kit->key, kit->input->state.held, sizeof kit->key);
    memcpy(kit->pressed, kit->input->state.pressed, sizeof kit->pressed);
    memcpy(kit->released, kit->input->state.released, sizeof kit->released);
}

bool fbk_kit_input_take(fbk_kit *kit)
{
    fbk_input *input = kit->input;
    const fbk_display_info display = fbk_display_query(kit->display);
    fbk_input_follow_display(input, &display);
    fbk_input_collect(input);
    /* The frame in which a quit key comes is never played, so a replay must not play it either. */
    if (fbk_quit_requested() || !fbk_input_apply(input)) {
        input->event_count = 0;
        return false;
    }
    copy_keys(kit);
    return true;
}

int fbk_kit_input_close(fbk_kit *kit)
{
    if (!kit->input) return 0;
    fbk_set_observer(NULL);
    const int replayed = kit->input->replay ? fbk_replay_verdict(&tape.replay, tape.replay_path) : 0;
    const int recorded = fbk_recorder_close(kit->input->recorder);
    fbk_input_close(kit->input);
    kit->input = NULL;
    free(tape.replay_bytes.data);
    free(tape.early);
    memset(&tape, 0, sizeof tape);
    return recorded < 0 ? recorded : replayed;
}

void fbk_key_flush(fbk_kit *kit)
{
    if (!kit) return;
    fbk_input_flush(kit->input);
    copy_keys(kit);
}

int fbk_key_wait(fbk_kit *kit)
{
    if (!kit) return 0;
    static const uint16_t button_codes[FBK_PAD_BUTTONS] = {
        BTN_SOUTH, BTN_EAST, BTN_WEST, BTN_NORTH,  BTN_DPAD_UP, BTN_DPAD_DOWN, BTN_DPAD_LEFT, BTN_DPAD_RIGHT, BTN_TL,
        BTN_TR,    BTN_TL2,  BTN_TR2,  BTN_THUMBL, BTN_THUMBR,  BTN_SELECT,    BTN_START,     BTN_MODE,
    };
    while (fbk_frame(kit)) {
        const fbk_event *event;
        for (int i = 0; (event = fbk_event_get(kit->input, i)); i++)
            if ((event->type == FBK_EVENT_KEY || event->type == FBK_EVENT_BUTTON) && event->value == FBK_DOWN)
                return event->type == FBK_EVENT_KEY ? event->code : button_codes[event->code];
    }
    return 0;
}
