#include "sprite/map/map.h"

static int follow(int64_t corner, int64_t view, int64_t subject, int64_t slack, int64_t start, int64_t length)
{
    const int64_t centred = subject - view / 2;
    corner = FBK_CLAMP(corner, centred - FBK_MAX(slack, 0), centred + FBK_MAX(slack, 0));
    if (length <= 0) return fbk_clamp_coordinate(corner);
    return fbk_clamp_coordinate(length < view ? start - (view - length) / 2
                                              : FBK_CLAMP(corner, start, start + length - view));
}

fbk_point fbk_camera_follow(fbk_rect view, fbk_point subject, fbk_point slack, fbk_rect world)
{
    return (fbk_point){ follow(view.x, view.w, subject.x, slack.x, world.x, world.w),
                        follow(view.y, view.h, subject.y, slack.y, world.y, world.h) };
}
