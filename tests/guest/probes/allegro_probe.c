/* An Allegro 4 program that knows nothing of fbkit. It prints its input. Space moves to the next mode. */
#include <allegro.h>
#include <stdio.h>

static const struct mode {
    int depth, driver;
} modes[] = { { 8, GFX_AUTODETECT }, { 15, GFX_AUTODETECT_WINDOWED }, { 16, GFX_AUTODETECT_FULLSCREEN },
              { 24, GFX_XWINDOWS },  { 32, GFX_AUTODETECT },          { 8, GFX_SAFE } };
static volatile int closed;

static void on_close(void)
{
    closed = 1;
}

/* Only the second page has the right picture: blue, with a yellow square. */
static void open_mode(const struct mode *mode)
{
    set_color_depth(mode->depth);
    if (set_gfx_mode(mode->driver, 320, 240, 0, 0) < 0) exit(1);
    set_color(1, &(RGB){ 0, 0, 63, 0 });
    set_color(2, &(RGB){ 63, 63, 0, 0 });
    BITMAP *first = create_video_bitmap(320, 240), *second = create_video_bitmap(320, 240);
    clear_to_color(first, makecol(255, 255, 0));
    clear_to_color(second, makecol(0, 0, 255));
    rectfill(second, 10, 10, 10 + (int)(mode - modes) * 10 + 9, 29, makecol(255, 255, 0));
    show_video_bitmap(second);
    printf("depth %d\n", bitmap_color_depth(screen));
}

/* A piano's middle C, in one track. */
static void play_note(void)
{
    static unsigned char events[] = { 0, 0xc0, 0, 0, 0x90, 60, 127, 120, 0x80, 60, 0, 0, 0xff, 0x2f, 0 };
    static MIDI tune = { .divisions = 60, .track = { { events, sizeof events } } };
    printf("sound %d\n", install_sound(DIGI_AUTODETECT, MIDI_AUTODETECT, NULL));
    play_midi(&tune, TRUE);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (allegro_init() || install_keyboard() || install_timer() || install_mouse() < 0) return 1;
    install_joystick(JOY_TYPE_AUTODETECT);
    set_close_button_callback(on_close);
    const struct mode *mode = modes;
    for (open_mode(mode); !closed; vsync()) {
        poll_joystick();
        if (mouse_b) printf("click %d at %d,%d\n", mouse_b, mouse_x, mouse_y);
        if (num_joysticks && joy[0].button[0].b) printf("button, x %d\n", joy[0].stick[0].axis[0].pos);
        const int character = keypressed() ? readkey() & 0xff : 0;
        if (character) printf("typed %c, left %d\n", character, key[KEY_LEFT] != 0);
        if (character == ' ') open_mode(++mode);
        if (character == 'm') play_note();
    }
    puts("ended");
    return 0;
}
