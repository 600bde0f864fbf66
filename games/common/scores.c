/* The saved table of high scores, and entering a name in it by pad, keyboard or touch. */
#include "cabinet.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { SAVE_VERSION = 1, ROWS = 8, LETTERS = 3, NAME_SECONDS = 30, MIDDLE = SCREEN_WIDTH / 2 };
enum { FIRST_X = MIDDLE - 51, SPACING = 32, LETTER_Y = 107, REACH = 30 }; /* of the name's letters, and "End" */

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-!";

static struct row {
    int32_t score;
    char name[LETTERS + 1];
} table[ROWS];

static int newest = -1; /* the row of the last score entered */
static bool writable, unsaved;

void scores_load(void)
{
    for (int i = 0; i < ROWS; i++) table[i] = (struct row){ cabinet.game->par / ROWS * (ROWS - i), "CPU" };
    const int result = fbk_save_read("scores", SAVE_VERSION, table, sizeof table);
    writable = result != -ENOMSG; /* do not overwrite a table that a later version wrote */
    for (int i = 0; i < ROWS; i++) table[i].name[LETTERS] = 0;
}

static void save(void)
{
    unsaved = !writable || fbk_save_write("scores", SAVE_VERSION, table, sizeof table) < 0;
}

int arcade_best_score(void)
{
    return arcade.score > table[0].score && !arcade.demo ? arcade.score : table[0].score;
}

bool scores_enter(int score)
{
    if (arcade.players != 1 || score <= table[ROWS - 1].score) return false;
    for (newest = ROWS - 1; newest > 0 && table[newest - 1].score < score; newest--) table[newest] = table[newest - 1];
    table[newest] = (struct row){ score, "AAA" };
    return true;
}

/* Quitting while a name is half entered loses no score. */
void scores_close(void)
{
    if (cabinet.page == PAGE_ENDING ? scores_enter(arcade.score) : cabinet.page == PAGE_NAME) save();
}

void scores_report(void)
{
    printf("best %s %d\n", table[0].name, (int)table[0].score);
}

/* A letter typed in this tick, or 0. */
static char typed_letter(void)
{
    const fbk_event *event;
    for (int i = 0; (event = fbk_event_get(arcade.kit->input, i)); i++)
        if (event->type == FBK_EVENT_TEXT && event->value > 0 && event->value < 128 && isalnum(event->value))
            return (char)toupper(event->value);
    return 0;
}

/* A finger picks a letter, and turns it by its upper or lower half, again and again if it stays. Returns that step. */
static int follow_pointer(void)
{
    static int held_ticks;
    const fbk_pointer *pointer = fbk_pointer_get(arcade.kit->input);
    const fbk_rect name = { FIRST_X - SPACING / 2, LETTER_Y - REACH, (LETTERS + 1) * SPACING, 2 * REACH };
    held_ticks = pointer->pressed ? 1 : pointer->held && held_ticks && cabinet.ticks > 1 ? held_ticks + 1 : 0;
    const bool acts = held_ticks == 1 || (held_ticks > SECOND / 3 && held_ticks % (SECOND / 8) == 0);
    if (!acts || !fbk_overlap_rects(name, (fbk_rect){ pointer->x, pointer->y, 1, 1 })) return 0;
    cabinet.choice = (pointer->x - name.x) / SPACING;
    return pointer->y < LETTER_Y ? -1 : 1;
}

/* cabinet.choice is the cursor: a letter, or after them "End". */
void scores_name_step(void)
{
    static bool typing; /* a letter key that also steers is a letter here, for as long as it is held */
    const char typed = typed_letter();
    const int before = cabinet.choice, count = (int)strlen(alphabet), touch_step = follow_pointer();
    char *letter = &table[newest].name[cabinet.choice];
    typing = typed || (typing && !controls_any_pressed());
    const int step = touch_step ? touch_step : typing ? 0 : controls_vertical_step();
    if (typed && cabinet.choice < LETTERS) {
        *letter = typed;
        cabinet.choice++;
    } else if (step && cabinet.choice < LETTERS) {
        *letter = alphabet[(strchr(alphabet, *letter) - alphabet + count - step) % count];
    } else if (!typing) {
        cabinet.choice +=
            touch_step || controls_pressed("choose") || (controls_pressed("right") && cabinet.choice < LETTERS);
        cabinet.choice -= cabinet.choice > 0 && (controls_pressed("back") || controls_pressed("left"));
    }
    if (step || cabinet.choice != before) fbk_play(arcade.kit->mixer, cabinet.move_sound, NULL);
    const bool deserted = cabinet.ticks > NAME_SECONDS * SECOND && fbk_idle_seconds(arcade.kit) > NAME_SECONDS;
    if (cabinet.choice > LETTERS || arcade.kit->pressed[KEY_ESC] || deserted) {
        fbk_play(arcade.kit->mixer, cabinet.choose_sound, NULL);
        save();
        pages_turn(PAGE_SCORES);
    }
}

void scores_name_draw(void)
{
    arcade_text(MIDDLE, 30, FACE_HEADING, FBK_ALIGN_CENTER, newest ? "High score!" : "New record!");
    arcade_panel(MIDDLE - 90, 62, 180, 106);
    arcade_text(MIDDLE, 68, FACE_WHITE, FBK_ALIGN_CENTER, "No. %d with %d", newest + 1, arcade.score);
    const fbk_text_options small = { .color = FBK_LIGHT_GRAY, .align = FBK_ALIGN_CENTER };
    for (int i = 0; i <= LETTERS; i++) {
        const int x = FIRST_X + i * SPACING;
        const bool here = i == cabinet.choice;
        if (i < LETTERS) {
            fbk_text_with(arcade.screen, x, 85, &small, "▲");
            fbk_text_with(arcade.screen, x, 127, &small, "▼");
            arcade_text(x, 98, FACE_HEADING, FBK_ALIGN_CENTER, "%c", table[newest].name[i]);
        } else {
            arcade_text(x + 1, 104, here ? FACE_GOLD : FACE_DIM, FBK_ALIGN_CENTER, "End");
        }
        arcade_gauge((fbk_rect){ x - 11, 122, 24, 3 }, 1, here && cabinet.ticks % 30 < 22 ? RAMP_GOLD : RAMP_NIGHT);
    }
    fbk_text_with(arcade.screen, MIDDLE, 142, &small, "Type your name, or pick\nletters with ↑ ↓ and →");
}

void scores_table_draw(void)
{
    arcade_text(MIDDLE, 18, FACE_HEADING, FBK_ALIGN_CENTER, "High scores");
    arcade_panel(MIDDLE - 80, 48, 160, ROWS * 14 + 12);
    for (int i = 0; i < ROWS && i * 3 < cabinet.ticks; i++) {
        const enum face face = i == newest && cabinet.ticks % 30 < 20 ? FACE_GOLD : FACE_WHITE;
        const int y = 56 + i * 14;
        arcade_text(MIDDLE - 56, y, FACE_DIM, FBK_ALIGN_RIGHT, "%d.", i + 1);
        arcade_text(MIDDLE - 44, y, face, FBK_ALIGN_LEFT, "%s", table[i].name);
        arcade_text(MIDDLE + 66, y, face, FBK_ALIGN_RIGHT, "%d", (int)table[i].score);
    }
    if (unsaved) arcade_text(MIDDLE, 182, FACE_GOLD, FBK_ALIGN_CENTER, "These could not be saved");
}
