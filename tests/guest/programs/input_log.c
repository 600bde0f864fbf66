/* A game that prints its events. East rumbles, and Q prints its state and its longest frame. */
#include <dirent.h>
#include <fbkit.h>
#include <malloc.h>
#include <stdio.h>

static void print_event(const fbk_kit *kit, const fbk_event *event)
{
    const fbk_device *device = fbk_device_get(kit->input, event->device);
    switch (event->type) {
    case FBK_EVENT_KEY: printf("key %s %d\n", fbk_key_name(event->code), event->value); break;
    case FBK_EVENT_BUTTON:
        printf("button %d %s %d\n", event->player, fbk_button_name((fbk_button)event->code), event->value);
        break;
    case FBK_EVENT_AXIS:
        printf("axis %d %s %d\n", event->player, fbk_axis_name((fbk_axis)event->code), event->value);
        break;
    case FBK_EVENT_TOUCH: printf("touch %d %d,%d\n", event->value, event->x, event->y); break;
    case FBK_EVENT_POINTER: printf("pointer %d,%d\n", event->x, event->y); break;
    case FBK_EVENT_ADDED: printf("added %s\n", device ? device->name : ""); break;
    case FBK_EVENT_REMOVED: puts("removed"); break;
    default: break;
    }
}

static void print_state(const fbk_kit *kit, long slowest)
{
    int held = 0, descriptors = 0;
    for (int key = 0; key < FBK_KEYS; key++) held += kit->key[key] && !kit->released[key] && key != KEY_Q;
    DIR *folder = opendir("/proc/self/fd");
    while (folder && readdir(folder)) descriptors++;
    if (folder) closedir(folder);
    printf("state held=%d descriptors=%d heap=%zu frames=%llu slowest_ms=%ld\n", held, descriptors,
           mallinfo2().uordblks, (unsigned long long)kit->ticks, slowest);
}

int main(void)
{
    static char output[1 << 16];
    setvbuf(stdout, output, _IOFBF, sizeof output);
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 200, .height = 100, .audio = "none", .fps = 30 });
    if (!kit) return fbk_perror("input_log");
    puts("ready");
    for (long slowest = 0, last = 0; fflush(stdout), last = fbk_now(), fbk_frame(kit);) {
        const fbk_event *event;
        const long milliseconds = (fbk_now() - last) / 1000000;
        if (milliseconds > slowest && kit->ticks > 1) slowest = milliseconds;
        for (int i = 0; (event = fbk_event_get(kit->input, i)); i++) print_event(kit, event);
        if (*fbk_key_text(kit->input)) printf("text %s\n", fbk_key_text(kit->input));
        if (fbk_pad_get(kit->input, 0)->pressed[FBK_PAD_EAST]) fbk_pad_rumble(kit->input, 0, 1, 0, 250);
        if (fbk_device_motion(kit->input, 0).x) printf("counts %d\n", fbk_device_motion(kit->input, 0).x);
        if (kit->pressed[KEY_Q]) print_state(kit, slowest);
    }
    return fbk_close(kit) < 0;
}
