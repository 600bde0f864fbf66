/* Painting with the mouse, or with any number of fingers. The wheel sizes the brush, and the right button clears. */
#include <fbkit.h>

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    fbk_surface *canvas = fbk_surface_new(320, 200);
    if (!kit || !canvas) return fbk_perror("mouse");
    const fbk_pointer *pointer = fbk_pointer_get(kit->input);
    for (int radius = 4; fbk_frame(kit);) {
        const fbk_touch *touch;
        if (radius + pointer->wheel > 0) radius += pointer->wheel;
        if (kit->pressed[BTN_RIGHT]) fbk_clear(canvas, 0);
        if (pointer->held) fbk_fill_circle(canvas, pointer->x, pointer->y, radius, FBK_RED);
        for (int i = 0; (touch = fbk_touch_get(kit->input, i)); i++)
            fbk_fill_circle(canvas, touch->x, touch->y, radius, FBK_RED + touch->id);

        fbk_copy(kit->screen, canvas, NULL, 0, 0);
        fbk_text(kit->screen, 4, 4, FBK_LIGHT_GRAY, "Click or touch to paint: %d, %d", pointer->x, pointer->y);
        if (pointer->visible) fbk_draw_circle(kit->screen, pointer->x, pointer->y, radius, FBK_WHITE);
    }
    fbk_close(kit);
    fbk_surface_free(canvas);
}
