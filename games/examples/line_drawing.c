/* Make a line drawing with the keys or a pad, then zoom, move and rotate it. It shrinks to stay on the screen. */
#include <fbkit.h>

enum { MOST_POINTS = 1000, CENTRE_X = 160, CENTRE_Y = 100, REACH_X = 156, REACH_Y = 76 };

/* Points count from the centre of the screen. The last is the pen. */
struct drawing {
    fbk_point points[MOST_POINTS];
    int count;
    float x, y, angle, zoom;
};

static float limited(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

/* -1 to 1, from two keys and two of the pad's buttons. */
static float push(const fbk_kit *kit, int less_key, int more_key, fbk_button less, fbk_button more)
{
    const fbk_pad *pad = fbk_pad_get(kit->input, FBK_ANY_PLAYER);
    return (float)((kit->key[more_key] || pad->held[more]) - (kit->key[less_key] || pad->held[less]));
}

/* Lowers the zoom until a point that lies `offset` from `centre` is within `reach`. */
static void fit(float *zoom, float centre, float offset, float reach)
{
    if (centre + offset * *zoom > reach) *zoom = (reach - centre) / offset;
    if (centre + offset * *zoom < -reach) *zoom = (-reach - centre) / offset;
}

static void show(fbk_surface *screen, struct drawing *drawing)
{
    const float cosine = fbk_cos(drawing->angle), sine = fbk_sin(drawing->angle);
    float x[MOST_POINTS], y[MOST_POINTS];
    fbk_point placed[MOST_POINTS];
    for (int i = 0; i < drawing->count; i++) {
        x[i] = (float)drawing->points[i].x * cosine - (float)drawing->points[i].y * sine;
        y[i] = (float)drawing->points[i].x * sine + (float)drawing->points[i].y * cosine;
        fit(&drawing->zoom, drawing->x, x[i], REACH_X);
        fit(&drawing->zoom, drawing->y, y[i], REACH_Y);
    }
    for (int i = 0; i < drawing->count; i++)
        placed[i] = (fbk_point){ CENTRE_X + fbk_round(drawing->x + x[i] * drawing->zoom),
                                 CENTRE_Y + fbk_round(drawing->y + y[i] * drawing->zoom) };
    fbk_polyline(screen, placed, drawing->count, FBK_CYAN);
}

static void edit(fbk_kit *kit, struct drawing *drawing, float dx, float dy)
{
    const fbk_pad *pad = fbk_pad_get(kit->input, FBK_ANY_PLAYER);
    fbk_point pen = drawing->points[drawing->count - 1];
    pen.x = fbk_round(limited((float)pen.x + dx, -REACH_X, REACH_X));
    pen.y = fbk_round(limited((float)pen.y + dy, -REACH_Y, REACH_Y));
    drawing->points[drawing->count - 1] = pen;
    if ((kit->pressed[KEY_SPACE] || pad->pressed[FBK_PAD_SOUTH]) && drawing->count < MOST_POINTS)
        drawing->points[drawing->count++] = pen;
    if ((kit->pressed[KEY_BACKSPACE] || pad->pressed[FBK_PAD_EAST]) && drawing->count > 1) drawing->count--;
    if (kit->pressed[KEY_DELETE] || pad->pressed[FBK_PAD_NORTH]) drawing->count = 1;
    drawing->x = drawing->y = drawing->angle = 0;
    drawing->zoom = 1;
    fbk_draw_circle(kit->screen, CENTRE_X + pen.x, CENTRE_Y + pen.y, 3, FBK_YELLOW);
    fbk_text(kit->screen, 4, 2, FBK_GRAY,
             "←↑→↓ pen  Space corner  Backspace undo  Delete clear\nEnter: zoom, move and rotate");
}

static void transform(fbk_kit *kit, struct drawing *drawing, float dx, float dy)
{
    drawing->x = limited(drawing->x + dx, 4 - REACH_X, REACH_X - 4);
    drawing->y = limited(drawing->y + dy, 4 - REACH_Y, REACH_Y - 4);
    drawing->angle += 2 * push(kit, KEY_A, KEY_D, FBK_PAD_L1, FBK_PAD_R1);
    drawing->zoom = limited(drawing->zoom * (1 + push(kit, KEY_S, KEY_W, FBK_PAD_EAST, FBK_PAD_SOUTH) / 50), 0.02F, 50);
    fbk_text(kit->screen, 4, 2, FBK_GRAY, "←↑→↓ move  W/S zoom  A/D rotate\nEnter: back to drawing");
}

int main(void)
{
    static struct drawing drawing = {
        .points = { { -40, 55 },
                    { -40, -10 },
                    { 0, -55 },
                    { 40, -10 },
                    { -40, -10 },
                    { 40, 55 },
                    { -40, 55 },
                    { 40, -10 },
                    { 40, 55 },
                    { 90, 55 } },
        .count = 10,
    };
    fbk_kit *kit = fbk_open(&(fbk_config){ .width = 320, .height = 200 });
    if (!kit) return fbk_perror("line_drawing");
    const fbk_pad *pad = fbk_pad_get(kit->input, FBK_ANY_PLAYER);
    for (bool editing = true; fbk_frame(kit);) {
        const float dx = push(kit, KEY_LEFT, KEY_RIGHT, FBK_PAD_LEFT, FBK_PAD_RIGHT) + 2 * pad->axis[FBK_AXIS_LEFT_X];
        const float dy = push(kit, KEY_UP, KEY_DOWN, FBK_PAD_UP, FBK_PAD_DOWN) + 2 * pad->axis[FBK_AXIS_LEFT_Y];
        fbk_clear(kit->screen, FBK_BLACK);
        (editing ? edit : transform)(kit, &drawing, dx, dy);
        show(kit->screen, &drawing);
        if (kit->pressed[KEY_ENTER] || pad->pressed[FBK_PAD_START]) editing = !editing;
    }
    fbk_close(kit);
}
