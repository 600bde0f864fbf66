/* The saved game. The demo neither reads nor writes it. */
#include "quest.h"

#include <errno.h>

enum { SAVE_VERSION = 1, LARGEST_COUNT = 100000000 };

struct quest quest;

static bool is_count(int32_t value)
{
    return value >= 0 && value < LARGEST_COUNT;
}

bool progress_is_saved(void)
{
    struct progress saved;
    return fbk_save_read("progress", SAVE_VERSION, &saved, sizeof saved) != -ENOENT;
}

bool progress_read(void)
{
    struct progress saved = { 0 };
    if (fbk_save_read("progress", SAVE_VERSION, &saved, sizeof saved) < 0) return false;
    if (saved.land < 0 || saved.land >= LANDS || !is_count(saved.score) || !is_count(saved.ticks) ||
        !is_count(saved.time_of_day) || !is_count(saved.coins) || saved.flowers >> FLOWERS ||
        saved.braziers >> BRAZIERS)
        return false;
    quest.progress = saved;
    arcade.score = saved.score;
    return true;
}

void progress_save(void)
{
    quest.progress.score = arcade.score;
    if (!arcade.demo && fbk_save_write("progress", SAVE_VERSION, &quest.progress, sizeof quest.progress) < 0)
        arcade_popup(quest.hero->x, quest.hero->y - 52, "Could not save");
}

void progress_forget(void)
{
    if (!arcade.demo) fbk_save_remove("progress");
}

int progress_count(uint32_t bits)
{
    int count = 0;
    for (; bits; bits &= bits - 1) count++;
    return count;
}

int progress_most_hearts(void)
{
    return FIRST_HEARTS + (quest.progress.opened_chest != 0);
}
