/* Input's part in the kit: which devices a display calls for, the key arrays, recording and replay. */
#include "input/input.h"
#include "core/error.h"
#include "core/recording/recording.h"
#include "core/settings.h"
#include "kit/open_kit.h"
#include "kit/parts.h"
#include "kit/view.h"

_Static_assert((int)FBK_KEYS == KEY_CNT, "the kit's arrays are copies of the input's");

int fbk_kit_input_open(fbk_kit *kit, const fbk_config *config)
{
    const fbk_display_info display = fbk_display_query(kit->display);
    const int locked = fbk_setting_locked();
    if (locked < 0) return locked;
    kit->input = fbk_input_start(&(struct fbk_input_setup){
        .mode = display.kind == FBK_DISPLAY_MEMORY                                           ? FBK_INPUT_NONE
                : display.kind == FBK_DISPLAY_TERMINAL || display.kind == FBK_DISPLAY_WINDOW ? FBK_INPUT_PADS
                                                                                             : FBK_INPUT_GRABBING,
        .locked = locked,
        .is_recorded = true,
        .quit = &fbk_kit_inside(kit)->quit.listener,
    });
    if (!kit->input) return fbk_failure();
    kit->input->state.fps = kit->fps;
    fbk_input_keep(kit->input, FBK_SHORTCUT_ESCAPE, config->keep_escape);
    fbk_input_follow_display(kit->input, &display);
    struct fbk_recording_header game = { kit->random->state, kit->fps, display.width, display.height };
    if (fbk_recording_start(&game) < 0) return fbk_failure();
    kit->random->state = game.seed;
    return 0;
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
    if (fbk_recording_end_resuming()) fbk_input_hand_over(input);
    if (fbk_resuming())
        input->event_count = 0;
    else
        fbk_input_collect(input);
    /* The frame in which a quit key comes is never played, so a replay must not play it either. */
    if (fbk_quit_requested(&fbk_kit_inside(kit)->quit) || !fbk_input_apply(input)) {
        input->event_count = 0;
        return false;
    }
    copy_keys(kit);
    return true;
}

int fbk_kit_input_close(fbk_kit *kit)
{
    if (!kit->input) return 0;
    const int result = fbk_recording_stop() < 0 ? fbk_failure() : fbk_input_check_devices(kit->input);
    fbk_input_close(kit->input);
    kit->input = NULL;
    return result;
}

void fbk_key_flush(fbk_kit *kit)
{
    if (!kit) return;
    fbk_input_flush(kit->input);
    copy_keys(kit);
}
