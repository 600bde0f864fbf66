#include "tests/unit/input/parsers.h"

#include "core/memory.h"
#include "core/recording/format.h"
#include "input/input.h"
#include "tests/unit/input/model.h"

enum { MOST_FRAMES = 300 };

static fbk_input *open_input(void)
{
    fbk_input *input = fbk_input_start(&(struct fbk_input_setup){ .mode = FBK_INPUT_NONE });
    if (!input) abort();
    fbk_input_set_view(input, &(fbk_input_view){ 320, 200, 800, 480, 10, 20, { 80, 40, 640, 400 }, 0 });
    return input;
}

static void close_at_rest(fbk_input *input)
{
    fbk_input_take(input);
    fbk_input_take(input);
    const fbk_pointer *pointer = fbk_pointer_get(input);
    if (memchr(input->state.held, true, sizeof input->state.held) || fbk_touch_get(input, 0) || pointer->x < 0 ||
        pointer->x >= 320 || pointer->y < 0 || pointer->y >= 200)
        abort();
    fbk_input_close(input);
}

void parse_terminal(const uint8_t *data, size_t size)
{
    fbk_input *input = open_input();
    fbk_terminal_feed(&input->terminal, data, size, 1);
    fbk_terminal_expire(&input->terminal, INT64_MAX / 2);
    fbk_terminal_feed(&input->terminal, (const uint8_t *)"\033[O", 3, 1);
    close_at_rest(input);
}

/* Six bytes to an event. */
static void decode(const struct libevdev *model, const struct fbk_mapping *mapping,
                   const struct fbk_calibration *calibration, const uint8_t *data, size_t size)
{
    static const uint16_t types[] = { EV_SYN, EV_KEY, EV_REL, EV_ABS };
    fbk_input *input = open_input();
    struct fbk_event_decoder decoder;
    fbk_event_decoder_init(&decoder, model, fbk_classify(model), mapping);
    decoder.collector = &input->collector;
    decoder.source = (fbk_event){ .device = 1 };
    decoder.calibration = *calibration;
    decoder.emits_keys = true;
    fbk_event_decoder_mute(&decoder, false, 1);
    for (; size >= 6; data += 6, size -= 6) {
        struct input_event event = { .type = types[data[0] & 3], .code = (uint16_t)((data[0] & 12) << 6 | data[1]) };
        memcpy(&event.value, data + 2, sizeof event.value);
        if (data[0] & 16) event.value %= 3;
        if (event.type != EV_KEY) event.code = event.type == EV_SYN ? 0 : event.code % ABS_CNT;
        fbk_event_decoder_feed(&decoder, &event);
    }
    fbk_event_decoder_mute(&decoder, true, 1);
    close_at_rest(input);
}

void parse_device_events(const uint8_t *data, size_t size)
{
    static const char *const models[] = {
        MODEL_KEYBOARD " " MODEL_MOUSE,
        MODEL_XBOX,
        MODEL_TOUCHSCREEN,
        "BTN_LEFT ABS_X:5:5 ABS_Y:9:-9",
        "BTN_TOUCH BTN_TOOL_FINGER ABS_X-ABS_Y:0:1",
        "id=19:0:0:0 ABS_X:-2147483648:2147483647",
    };
    struct libevdev *model = model_new("device", models[size % (size_t)FBK_COUNT(models)]);
    struct fbk_mapping mapping;
    fbk_mapping_guess(model, &mapping);
    decode(model, &mapping, &FBK_UNCALIBRATED, data, size);
    libevdev_free(model);
}

void parse_mappings(const uint8_t *data, size_t size)
{
    struct libevdev *model = model_new("pad", MODEL_XBOX);
    char *text = strndup((const char *)data, size), line[FBK_MAPPING_LINE_SIZE];
    struct fbk_mapping mapping;
    if (text && fbk_mapping_search(text, "file", model, &mapping) > 0) {
        fbk_mapping_format(&mapping, model, line);
        decode(model, &mapping, &FBK_UNCALIBRATED, data, size);
    }
    free(text);
    libevdev_free(model);
}

void parse_calibrations(const uint8_t *data, size_t size)
{
    static const uint8_t touch[] = { 3, ABS_MT_TRACKING_ID, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0 };
    struct libevdev *model = model_new("screen", MODEL_TOUCHSCREEN);
    char *text = strndup((const char *)data, size);
    struct fbk_calibration calibration;
    if (text && fbk_calibration_search(text, "file", "screen", &calibration) > 0)
        decode(model, NULL, &calibration, touch, sizeof touch);
    free(text);
    libevdev_free(model);
}

void parse_recording(const uint8_t *data, size_t size)
{
    struct fbk_replay replay;
    if (fbk_replay_start(&replay, data, size, "file") < 0) return;
    fbk_input *input = open_input();
    for (int frame = 0; frame < MOST_FRAMES && fbk_replay_frame(&replay); frame++) {
        uint8_t value[300] = { 0 };
        fbk_state_begin(&input->state);
        for (fbk_event event; fbk_replay_event(&replay, &event);) fbk_state_apply(&input->state, &event);
        fbk_state_end(&input->state);
        const int tag = replay.frames == 0 && replay.at != replay.end ? *replay.at : 0;
        if (tag >= FBK_TAG_OBSERVED)
            fbk_replay_observe(&replay, tag - FBK_TAG_OBSERVED, value, size % 2 ? 32 : sizeof value);
    }
    fbk_replay_result(&replay, "file");
    fbk_input_close(input);
}
