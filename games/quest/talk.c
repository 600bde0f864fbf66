/* The box in which the islanders speak Greek, with the English beneath. */
#include "quest.h"

#include <string.h>

enum { READING_TICKS = 45, WIDTH = 304, HEIGHT = 68, PORTRAIT = 40, TEXT_WIDTH = 240 };

struct talk talk;

/* A letter appears in each tick. The English has one byte to a letter, and the Greek is about as long. */
static int writing_ticks(void)
{
    return (int)strlen(talk.page->english) + 16;
}

bool talk_is_read(void)
{
    return talk.ticks > writing_ticks() + READING_TICKS;
}

void talk_step(void)
{
    const bool writing = talk.ticks < writing_ticks();
    if (writing && talk.ticks % 5 == 0)
        arcade_play_pitched(sounds.voice, quest.hero->x, talk.pitch * (1 + (float)(talk.ticks * 7 % 4) / 12));
    talk.ticks++;
    if (!arcade.controls[0].pressed[BUTTON_A]) return;
    talk.ticks = writing ? writing_ticks() : 1;
    if (writing) return;
    quest.pages_read++;
    talk.page = talk.page[1].greek ? talk.page + 1 : NULL;
}

void talk_draw(void)
{
    fbk_surface *screen = arcade.screen;
    const bool hero_is_low = fbk_floor(quest.hero->y) - quest.scene->camera.y > SCREEN_HEIGHT - HEIGHT - 12;
    const fbk_rect box = { (SCREEN_WIDTH - WIDTH) / 2, hero_is_low ? 4 : SCREEN_HEIGHT - HEIGHT - 4, WIDTH, HEIGHT };
    const fbk_rect frame = { box.x + 9, box.y + 9, PORTRAIT, HEIGHT - 18 };
    fbk_blit_panel(screen, art.panel, box, (fbk_rect){ 0 });
    fbk_fill_rect(screen, frame.x, frame.y, frame.w, frame.h, FBK_NAVY);
    fbk_clip(screen, &frame);
    fbk_blit_styled(screen, talk.portrait, frame.x + frame.w / 2, frame.y + frame.h + 6,
                    &(fbk_style){ .anchor = FBK_FEET, .scale = 2 });
    fbk_clip(screen, NULL);

    const int x = frame.x + frame.w + 5, letters = talk.ticks < writing_ticks() ? talk.ticks : 1000;
    const fbk_text_options greek = { .color = FBK_YELLOW, .wrap = TEXT_WIDTH }, english = { .wrap = TEXT_WIDTH };
    const int english_y = box.y + 22 + fbk_text_lines(&greek, talk.page->greek, NULL, 0) * FBK_FONT_HEIGHT;
    fbk_text(screen, x, box.y + 8, FBK_CYAN, "%s", talk.name);
    fbk_text_reveal(screen, x, box.y + 20, &greek, letters, talk.page->greek);
    fbk_text_reveal(screen, x, english_y, &english, letters, talk.page->english);
    if (talk.ticks >= writing_ticks() && talk.ticks % 40 < 26)
        fbk_text(screen, box.x + WIDTH - 17, box.y + HEIGHT - 17, FBK_YELLOW, "▼");
}
