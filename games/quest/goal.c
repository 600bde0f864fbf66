/* What to do next, for the HUD and the autopilot. */
#include "quest.h"

enum { ANY_STATE = -1 };

static const fbk_actor *nearest(enum kind kind, int state)
{
    const fbk_actor *best = NULL;
    for (const fbk_actor *actor = NULL; (actor = fbk_scene_next(quest.scene, actor, (int)kind));)
        if ((state == ANY_STATE || actor->state == state) &&
            (!best || distance_to(actor, quest.hero) < distance_to(best, quest.hero)))
            best = actor;
    return best;
}

static struct goal in_the_temple(void)
{
    const fbk_actor *brazier = nearest(KIND_BRAZIER, ANY_STATE), *moon = nearest(KIND_LOOT, ICON_MOON);
    if (quest.progress.has_moon) return (struct goal){ "Carry the moon home", nearest(KIND_EXIT, ANY_STATE) };
    if (brazier) return (struct goal){ "Light the three fires", brazier };
    if (moon) return (struct goal){ "Take the moon", moon };
    return (struct goal){ "Defeat the bull", fbk_scene_actor(quest.scene, quest.bull) };
}

struct goal goal_now(void)
{
    const struct progress *progress = &quest.progress;
    const fbk_actor *flower = nearest(KIND_FLOWER, ANY_STATE), *gate = nearest(KIND_SPEAKER, SPEAKER_GATE);
    if (progress->land == TEMPLE) return in_the_temple();
    if (!progress->has_sword) return (struct goal){ "Talk to Grandmother", nearest(KIND_SPEAKER, SPEAKER_ELDER) };
    if (progress->has_moon) return (struct goal){ "Drop the moon into the well", nearest(KIND_SPEAKER, SPEAKER_WELL) };
    if (flower && sky_is_night()) return (struct goal){ "Pick the night flowers", flower };
    if (flower) return (struct goal){ "Rest by the fire until night", nearest(KIND_SPEAKER, SPEAKER_HEARTH) };
    return (struct goal){ gate ? "Open the temple" : "Enter the temple", gate ? gate : nearest(KIND_EXIT, ANY_STATE) };
}
