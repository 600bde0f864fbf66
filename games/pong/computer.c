/* Two computer players: an opponent that can be beaten, and a better one for the demo. */
#include "pong.h"

/* The ball as it will be when it reaches a bat. */
static struct ball foresee(struct ball ball, const struct bat *bat)
{
    while ((bat->x - ball.x) / ball.dx > BAT_FACE / arcade_abs(ball.dx)) ball_fly(&ball);
    return ball;
}

static float push_towards(const struct bat *bat, float y)
{
    return arcade_clamp((y - bat->y - 2 * bat->dy) / 8, -1, 1);
}

/* It starts late, is a little slow, misjudges fast shots and cannot read spin. */
float computer_opponent(void)
{
    const struct bat *bat = &match.bats[RIGHT];
    struct ball seen = match.ball;
    if (seen.dx < 0 || seen.x < 110) return 0.4F * push_towards(bat, COURT_MIDDLE);
    seen.spin = 0;
    return 0.7F * push_towards(bat, foresee(seen, bat).y + match.misjudgement);
}

/* It waits a little to one side, and sweeps through the ball at the last moment. */
struct arcade_controls computer_autopilot(void)
{
    const struct bat *bat = &match.bats[LEFT];
    if (match.ball.dx > 0) return (struct arcade_controls){ .y = push_towards(bat, COURT_MIDDLE) };
    const float y = foresee(match.ball, bat).y, sweep = y < COURT_MIDDLE ? -1 : 1;
    const bool now = (bat->x + BAT_FACE - match.ball.x) / match.ball.dx < 4;
    return (struct arcade_controls){ .y = now ? sweep : push_towards(bat, y - 14 * sweep) };
}
