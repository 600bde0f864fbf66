/* The one pointer, and the geometry between screen and picture. */
#include "core/memory.h"
#include "input/decode/intake.h"

#define MOST_MOTION 1e6f

static float inside(float value, int size)
{
    return value > 0 ? FBK_MIN(value, (float)size - 0.5f) : 0;
}

bool fbk_intake_set_view(struct fbk_intake *intake, const fbk_input_view *view)
{
    if (view->width <= 0 || view->height <= 0) return false;
    const bool resized = view->width != intake->view.width || view->height != intake->view.height;
    intake->view = *view;
    if (view->area.w <= 0 || view->area.h <= 0 || view->screen_width <= 0 || view->screen_height <= 0) {
        intake->view.area = (fbk_rect){ 0, 0, view->width, view->height };
        intake->view.screen_width = view->width;
        intake->view.screen_height = view->height;
    }
    if (!resized) return false;
    intake->told = (fbk_point){ view->width / 2, view->height / 2 };
    intake->x = (float)intake->told.x + 0.5f;
    intake->y = (float)intake->told.y + 0.5f;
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

static void tell(struct fbk_intake *intake, const fbk_event *source, bool even_if_still)
{
    const fbk_event event = {
        .time = source->time,
        .type = FBK_EVENT_POINTER,
        .device = source->device,
        .x = (int)intake->x,
        .y = (int)intake->y,
        .dx = (int)intake->rest_x,
        .dy = (int)intake->rest_y,
    };
    const bool moved = event.dx || event.dy || event.x != intake->told.x || event.y != intake->told.y;
    if ((!moved && !even_if_still) || !fbk_intake_push(intake, &event)) return;
    intake->told = (fbk_point){ event.x, event.y };
    intake->rest_x -= (float)event.dx;
    intake->rest_y -= (float)event.dy;
}

void fbk_intake_move(struct fbk_intake *intake, const fbk_event *source, float dx, float dy)
{
    /* A mouse is not turned with the panel: its user sees the picture upright. */
    const fbk_input_view *view = &intake->view;
    const bool sideways = view->rotate == 90 || view->rotate == 270;
    dx *= (float)view->width / (float)(sideways ? view->area.h : view->area.w);
    dy *= (float)view->height / (float)(sideways ? view->area.w : view->area.h);
    intake->x = inside(intake->x + dx, view->width);
    intake->y = inside(intake->y + dy, view->height);
    intake->rest_x = FBK_CLAMP(intake->rest_x + dx, -MOST_MOTION, MOST_MOTION);
    intake->rest_y = FBK_CLAMP(intake->rest_y + dy, -MOST_MOTION, MOST_MOTION);
    tell(intake, source, false);
}

static void jump(struct fbk_intake *intake, const fbk_event *source, fbk_point to, bool even_if_still)
{
    intake->x = inside((float)to.x + 0.5f, intake->view.width);
    intake->y = inside((float)to.y + 0.5f, intake->view.height);
    const fbk_point moved = { (int)intake->x - intake->told.x, (int)intake->y - intake->told.y };
    intake->rest_x = (float)moved.x;
    intake->rest_y = (float)moved.y;
    tell(intake, source, even_if_still);
}

void fbk_intake_point(struct fbk_intake *intake, const fbk_event *source, fbk_point to)
{
    jump(intake, source, to, false);
}

bool fbk_intake_touch(struct fbk_intake *intake, fbk_event event, bool is_pointer)
{
    event.type = FBK_EVENT_TOUCH;
    event.x = FBK_CLAMP(event.x, 0, intake->view.width - 1);
    event.y = FBK_CLAMP(event.y, 0, intake->view.height - 1);
    if (!fbk_intake_push(intake, &event)) return false;
    if (!is_pointer) return true;
    /* A finger that lands has not moved, wherever the last one lifted. */
    if (event.value == FBK_DOWN) intake->told = (fbk_point){ event.x, event.y };
    jump(intake, &event, (fbk_point){ event.x, event.y }, event.value == FBK_DOWN);
    event.code = BTN_LEFT;
    if (event.value != FBK_AGAIN) fbk_intake_key(intake, event);
    return true;
}
