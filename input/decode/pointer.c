/* The one pointer, and the geometry between screen and picture. */
#include "core/memory.h"
#include "input/decode/collector.h"

#define MOST_MOTION 1e6f

static float inside(float value, int size)
{
    return value > 0 ? FBK_MIN(value, (float)size - 0.5f) : 0;
}

bool fbk_collector_set_view(struct fbk_collector *collector, const fbk_input_view *view)
{
    if (view->width <= 0 || view->height <= 0) return false;
    const bool resized = view->width != collector->view.width || view->height != collector->view.height;
    collector->view = *view;
    if (view->area.w <= 0 || view->area.h <= 0 || view->screen_width <= 0 || view->screen_height <= 0) {
        collector->view.area = (fbk_rect){ 0, 0, view->width, view->height };
        collector->view.screen_width = view->width;
        collector->view.screen_height = view->height;
    }
    if (!resized) return false;
    collector->sent = (fbk_point){ view->width / 2, view->height / 2 };
    collector->x = (float)collector->sent.x + 0.5f;
    collector->y = (float)collector->sent.y + 0.5f;
    return true;
}

/* Turns a place in the unit square clockwise. */
static void turn(float *x, float *y, int degrees)
{
    for (int i = 0; i < (degrees / 90 & 3); i++) {
        const float old_x = *x;
        *x = 1 - *y;
        *y = old_x;
    }
}

fbk_point fbk_view_to_picture(const fbk_input_view *view, float x, float y)
{
    x = (x * (float)view->screen_width - (float)view->area.x) / (float)view->area.w;
    y = (y * (float)view->screen_height - (float)view->area.y) / (float)view->area.h;
    turn(&x, &y, 360 - view->rotate);
    return (fbk_point){ (int)inside(x * (float)view->width, view->width),
                        (int)inside(y * (float)view->height, view->height) };
}

void fbk_view_to_screen(const fbk_input_view *view, fbk_point pixel, float *x, float *y)
{
    *x = ((float)pixel.x + 0.5f) / (float)view->width;
    *y = ((float)pixel.y + 0.5f) / (float)view->height;
    turn(x, y, view->rotate);
    *x = (*x * (float)view->area.w + (float)view->area.x) / (float)view->screen_width;
    *y = (*y * (float)view->area.h + (float)view->area.y) / (float)view->screen_height;
}

static void notify(struct fbk_collector *collector, const fbk_event *source, bool even_if_still)
{
    const fbk_event event = {
        .time = source->time,
        .type = FBK_EVENT_POINTER,
        .device = source->device,
        .x = (int)collector->x,
        .y = (int)collector->y,
        .dx = (int)collector->unsent_x,
        .dy = (int)collector->unsent_y,
    };
    const bool moved = event.dx || event.dy || event.x != collector->sent.x || event.y != collector->sent.y;
    if ((!moved && !even_if_still) || !fbk_collector_push(collector, &event)) return;
    collector->sent = (fbk_point){ event.x, event.y };
    collector->unsent_x -= (float)event.dx;
    collector->unsent_y -= (float)event.dy;
}

void fbk_collector_move(struct fbk_collector *collector, const fbk_event *source, float dx, float dy)
{
    /* A mouse is not turned with the panel: its user sees the picture upright. */
    const fbk_input_view *view = &collector->view;
    const bool sideways = view->rotate == 90 || view->rotate == 270;
    dx *= (float)view->width / (float)(sideways ? view->area.h : view->area.w);
    dy *= (float)view->height / (float)(sideways ? view->area.w : view->area.h);
    collector->x = inside(collector->x + dx, view->width);
    collector->y = inside(collector->y + dy, view->height);
    collector->unsent_x = FBK_CLAMP(collector->unsent_x + dx, -MOST_MOTION, MOST_MOTION);
    collector->unsent_y = FBK_CLAMP(collector->unsent_y + dy, -MOST_MOTION, MOST_MOTION);
    notify(collector, source, false);
}

static void jump(struct fbk_collector *collector, const fbk_event *source, fbk_point to, bool even_if_still)
{
    collector->x = inside((float)to.x + 0.5f, collector->view.width);
    collector->y = inside((float)to.y + 0.5f, collector->view.height);
    const fbk_point moved = { (int)collector->x - collector->sent.x, (int)collector->y - collector->sent.y };
    collector->unsent_x = (float)moved.x;
    collector->unsent_y = (float)moved.y;
    notify(collector, source, even_if_still);
}

void fbk_collector_point(struct fbk_collector *collector, const fbk_event *source, fbk_point to)
{
    jump(collector, source, to, false);
}

bool fbk_collector_touch(struct fbk_collector *collector, fbk_event event, bool is_pointer)
{
    event.type = FBK_EVENT_TOUCH;
    event.x = FBK_CLAMP(event.x, 0, collector->view.width - 1);
    event.y = FBK_CLAMP(event.y, 0, collector->view.height - 1);
    if (!fbk_collector_push(collector, &event)) return false;
    if (!is_pointer) return true;
    /* A finger that lands has not moved, wherever the last one lifted. */
    if (event.value == FBK_DOWN) collector->sent = (fbk_point){ event.x, event.y };
    jump(collector, &event, (fbk_point){ event.x, event.y }, event.value == FBK_DOWN);
    event.code = BTN_LEFT;
    if (event.value != FBK_AGAIN) fbk_collector_key(collector, event);
    return true;
}
