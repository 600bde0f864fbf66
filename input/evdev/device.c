/* One open device: adding it, reading its events, and losing it. */
#include "core/clock.h"
#include "core/memory.h"
#include "input/input.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>

static void announce(fbk_input *input, const struct fbk_evdev_node *node, fbk_event_type type)
{
    if (node->is_unlisted) return;
    fbk_event event = node->decoder.source;
    event.time = fbk_input_now();
    event.type = type;
    event.code = (int)node->decoder.roles;
    event.value = libevdev_get_id_bustype(node->device);
    event.x = libevdev_get_id_vendor(node->device);
    event.y = libevdev_get_id_product(node->device);
    for (int pad = node->decoder.panel.count - 1; pad >= 0; pad--) {
        const int player = node->decoder.panel.players[pad];
        if (player < 0) continue;
        event.code |= FBK_ROLE_PAD;
        event.player = player;
        event.dx |= 1 << player;
    }
    fbk_collector_push(&input->collector, &event);
}

static void claim_players(fbk_input *input, struct fbk_evdev_node *node)
{
    struct fbk_evdev *evdev = &input->evdev;
    struct fbk_event_decoder *decoder = &node->decoder;
    const bool is_wired = fbk_is_built_in(node->device);
    if (decoder->roles & FBK_ROLES_TYPING && input->setup.mode != FBK_INPUT_PADS)
        decoder->panel.count = fbk_panel_count(node->device, evdev->panel_setting);
    if (decoder->panel.count && is_wired) decoder->roles &= ~(unsigned)FBK_ROLE_PAD;
    for (int pad = 0; pad < decoder->panel.count; pad++)
        decoder->panel.players[pad] =
            fbk_panel_slot_claim(evdev->slots, evdev->panel_setting == FBK_PANEL_AUTO ? node->device : NULL, pad);
    if (decoder->roles & FBK_ROLES_PLAYING)
        decoder->source.player = fbk_pad_slot_claim(evdev->slots, node->device, decoder->roles);

    const uint64_t bit = UINT64_C(1) << decoder->source.device;
    const bool is_panel = decoder->panel.count || (is_wired && decoder->roles & FBK_ROLE_PAD);
    input->collector.panels = is_panel ? input->collector.panels | bit : input->collector.panels & ~bit;
}

/* Numbers go round, so that a game does not mistake a new device for one that has just gone. */
static int free_id(const struct fbk_evdev *evdev)
{
    for (int i = 0; i < FBK_DEVICES - 1; i++) {
        const int id = (evdev->last_id + i) % (FBK_DEVICES - 1) + 1;
        if (!evdev->nodes[id]) return id;
    }
    return 0;
}

static int free_place(const struct fbk_evdev *evdev, const struct fbk_evdev_node *node)
{
    const int id = free_id(evdev);
    if (id || !node->wants_grab) return id;
    for (int place = FBK_DEVICES; place < FBK_NODES; place++)
        if (!evdev->nodes[place]) return place;
    return 0;
}

bool fbk_evdev_node_add(fbk_input *input, struct fbk_evdev_node *node, const struct fbk_device_label *label)
{
    struct fbk_evdev *evdev = &input->evdev;
    const int id = free_place(evdev, node);
    if (!id || epoll_ctl(evdev->epoll_fd, EPOLL_CTL_ADD, node->fd,
                         &(struct epoll_event){ EPOLLIN, { .u64 = (uint64_t)id } }) < 0)
        return false;
    evdev->nodes[id] = node;
    evdev->node_end = FBK_MAX(evdev->node_end, id + 1);
    node->decoder.collector = &input->collector;
    node->decoder.source.device = FBK_MIN(id, FBK_DEVICES - 1);
    node->is_unlisted = id >= FBK_DEVICES;
    if (node->is_unlisted)
        node->decoder.roles &= FBK_ROLES_TYPING;
    else
        input->labels[evdev->last_id = id] = *label;
    if (!node->is_unlisted) claim_players(input, node);
    announce(input, node, FBK_EVENT_ADDED);
    if (input->shown) fbk_evdev_node_show(input, node, true);
    return true;
}

/* Its last releases are lost with it, so they are made here. */
static void lose(fbk_input *input, struct fbk_evdev_node *node)
{
    node->gone = true;
    fbk_grab_end(node);
    epoll_ctl(input->evdev.epoll_fd, EPOLL_CTL_DEL, node->fd, NULL);
    fbk_event_decoder_mute(&node->decoder, true, fbk_input_now());
    if (node->decoder.source.player >= 0) input->evdev.slots[node->decoder.source.player].devices--;
    for (int pad = 0; pad < node->decoder.panel.count; pad++)
        if (node->decoder.panel.players[pad] >= 0) input->evdev.slots[node->decoder.panel.players[pad]].devices--;
    announce(input, node, FBK_EVENT_REMOVED);
    eventfd_write(input->evdev.tasks_fd, 1);
}

static void handle(fbk_input *input, struct fbk_evdev_node *node, const struct input_event *event, bool is_resync)
{
    /* A game that was stopped finds here what was typed meanwhile, before it hears that it was hidden. */
    if (fbk_console_away()) fbk_event_decoder_mute(&node->decoder, true, fbk_event_time(event));
    if (event->type == EV_KEY || event->type == EV_SW) fbk_grab_follow(input, node, event);
    if (input->setup.tap && !node->is_unlisted) input->setup.tap->on_event(input->setup.tap, node, event, is_resync);
    fbk_event_decoder_feed(&node->decoder, event);
}

void fbk_evdev_node_drain(fbk_input *input, struct fbk_evdev_node *node)
{
    for (bool is_resync = false; !node->gone;) {
        struct input_event event;
        const int status =
            libevdev_next_event(node->device, is_resync ? LIBEVDEV_READ_FLAG_SYNC : LIBEVDEV_READ_FLAG_NORMAL, &event);
        if (status >= 0) {
            handle(input, node, &event, is_resync);
            is_resync = status == LIBEVDEV_READ_STATUS_SYNC;
            if (is_resync) node->echoes = 0;
        } else if (status == -EAGAIN) {
            if (!is_resync) return;
            is_resync = false;
        } else if (status != -EINTR) {
            lose(input, node);
        }
    }
}

void fbk_evdev_node_show(fbk_input *input, struct fbk_evdev_node *node, bool shown)
{
    fbk_event_decoder_mute(&node->decoder, true, fbk_input_now());
    fbk_grab_end(node);
    if (shown) fbk_evdev_node_drain(input, node); /* what came before was meant for someone else */
    if (!shown || node->gone) return;
    fbk_event_decoder_mute(&node->decoder, false, fbk_input_now());
    node->decoder.emits_keys = input->setup.mode == FBK_INPUT_SHARED;
    if (node->wants_grab) fbk_grab_start(input, node);
}

static uint16_t motor_level(float strength)
{
    return strength > 0 ? (uint16_t)(FBK_MIN(strength, 1) * UINT16_MAX) : 0;
}

void fbk_pad_rumble(fbk_input *input, int player, float heavy, float light, int milliseconds)
{
    if (!input) return;
    fbk_input_lock(input);
    for (int id = 1; id < input->evdev.node_end && input->shown; id++) {
        struct fbk_evdev_node *node = input->evdev.nodes[id];
        if (!node || (player != FBK_ANY_PLAYER && node->decoder.source.player != player) ||
            !libevdev_has_event_code(node->device, EV_FF, FF_RUMBLE))
            continue;
        node->rumble = (struct ff_effect){
            .type = FF_RUMBLE,
            .replay.length = (uint16_t)FBK_CLAMP(milliseconds, 0, INT16_MAX),
            .u.rumble = { motor_level(heavy), motor_level(light) },
        };
        node->rumble_wanted = true;
        eventfd_write(input->evdev.tasks_fd, 1);
    }
    fbk_input_unlock(input);
}
