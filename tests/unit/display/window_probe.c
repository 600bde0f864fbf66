/*
 * A game for test_window.sh. It shows a fine chequer, and prints its events and how long each key was held.
 * F5 makes SDL report a two-finger touch, which no tool can make an X server do. F6 halves the picture.
 */
#include <dlfcn.h>
#include <fbkit.h>
#include <stdio.h>

/* SDL_TouchFingerEvent, padded to the size of an SDL_Event. */
struct finger_event {
    uint32_t type, time;
    int64_t device, finger;
    float x, y, unused[6];
};

static void touch(void)
{
    enum { DOWN = 0x700, UP, MOTION };
    struct finger_event events[] = { { DOWN, 0, 1, 77, 0.25F, 0.5F, { 0 } },
                                     { DOWN, 0, 1, 99, 0.5F, 0.25F, { 0 } },
                                     { UP, 0, 1, 77, 0.25F, 0.5F, { 0 } },
                                     { MOTION, 0, 1, 99, 0.75F, 0.25F, { 0 } },
                                     { UP, 0, 1, 99, 0.75F, 0.25F, { 0 } } };
    int (*push)(struct finger_event *) = NULL;
    *(void **)&push = dlsym(dlopen("libSDL2-2.0.so.0", RTLD_NOW | RTLD_NOLOAD), "SDL_PushEvent");
    for (size_t i = 0; i < sizeof events / sizeof *events; i++) push(&events[i]);
}

static void print_event(const fbk_event *event)
{
    static const char *const changes[] = { "up", "down", "again" };
    if (event->type == FBK_EVENT_KEY && event->code >= BTN_MOUSE)
        printf("button %d %s at %d,%d\n", event->code - BTN_MOUSE, changes[event->value], event->x, event->y);
    else if (event->type == FBK_EVENT_KEY)
        printf("key %d %s\n", event->code, changes[event->value]);
    else if (event->type == FBK_EVENT_TEXT)
        printf("text %x\n", (unsigned)event->value);
    else if (event->type == FBK_EVENT_WHEEL)
        printf("wheel %d,%d\n", event->dx, event->dy);
    else if (event->type == FBK_EVENT_TOUCH)
        printf("finger %d %s at %d,%d\n", event->code, changes[event->value], event->x, event->y);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    fbk_kit *kit = fbk_open(&(fbk_config){ .keep_escape = true, .audio = "none" });
    if (!kit) return fbk_perror("probe");
    const fbk_display_info info = fbk_display_query(kit->display);
    fprintf(stderr, "%s %s %dx%dx%d\n", info.device, info.driver, info.screen_width, info.screen_height,
            info.bits_per_pixel);
    fbk_palette_set(kit->palette, 20, 0x0704ff);
    fbk_palette_set(kit->palette, 21, 0xff0407);
    for (int held = 0; fbk_frame(kit);) {
        const fbk_event *event;
        for (int i = 0; (event = fbk_event_get(kit->input, i)); i++) print_event(event);
        held = kit->key[KEY_RIGHT] && kit->key[KEY_LEFTCTRL] && kit->key[KEY_A] ? held + 1 : 0;
        if (held == 45) puts("three keys held for 45 frames");
        if (kit->pressed[KEY_F5] && info.kind == FBK_DISPLAY_WINDOW) touch();
        if (kit->pressed[KEY_F6]) fbk_resize(kit, 160, 100);
        for (int y = 0; y < kit->screen->height; y++)
            for (int x = 0; x < kit->screen->width; x++) fbk_put_pixel(kit->screen, x, y, 20 + (x + y) % 2);
    }
    return fbk_close(kit) < 0 ? fbk_perror("probe") : 0;
}
