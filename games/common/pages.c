/* The screens, and the transitions between them. With no input they cycle: title, demo, high scores. */
#include "cabinet.h"

enum {
    TITLE_TICKS = 8 * SECOND,
    DEMO_TICKS = 45 * SECOND,
    SCORES_TICKS = 7 * SECOND,
    ENDING_TICKS = 6 * SECOND,
    DESERTED_SECONDS = 120, /* after which a kiosk gives up a game that nobody plays */
    FADE_TICKS = 16,
    MENU_ROW = 12,
    MIDDLE = SCREEN_WIDTH / 2
};

static fbk_menu *title_menu, *pause_menu;
static int mode_count;
static enum page page_under_controls;
static const fbk_sprite *logo;
static fbk_remap dusk;
static fbk_music *title_music, *won_music, *lost_music;

static fbk_menu *new_menu(int top)
{
    fbk_menu *menu = fbk_menu_new(arcade.kit, &(fbk_menu){ .x = MIDDLE - 62,
                                                           .y = top,
                                                           .width = 124,
                                                           .row_height = MENU_ROW,
                                                           .bare = true,
                                                           .move_sound = cabinet.move_sound,
                                                           .choose_sound = cabinet.choose_sound });
    arcade_require(menu);
    return menu;
}

static void add_item(fbk_menu *menu, const char *label)
{
    arcade_require(fbk_menu_add(menu, &(fbk_menu_item){ .label = label }) >= 0);
}

void pages_load(void)
{
    logo = arcade_hud_sheet("logo.png", 0, 0)->sprites[0];
    title_music = arcade_music("title.tune");
    won_music = arcade_music("won.tune");
    lost_music = arcade_music("lost.tune");
    cabinet.move_sound = arcade_tone((fbk_tone){ .hz = 880, .duty = 0.25F, .decay = 0.05F, .volume = 0.2F });
    cabinet.choose_sound = arcade_tone(
        (fbk_tone){ .hz = 660, .slide = 12, .slide_time = 0.05F, .detune = 0.1F, .decay = 0.22F, .volume = 0.25F });
    while (mode_count < ARCADE_MODES && cabinet.game->modes[mode_count].name) mode_count++;
    title_menu = new_menu(158 - (mode_count + remapping_offered() + (fbk_locked(arcade.kit) ? 1 : 2)) * MENU_ROW);
    for (int i = 0; i < mode_count; i++) add_item(title_menu, cabinet.game->modes[i].name);
    add_item(title_menu, "High scores");
    if (remapping_offered()) add_item(title_menu, "Controls");
    if (!fbk_locked(arcade.kit)) add_item(title_menu, "Quit");
    pause_menu = new_menu(88);
    add_item(pause_menu, "Resume");
    add_item(pause_menu, "Restart");
    add_item(pause_menu, "Give up");
    if (remapping_offered()) add_item(pause_menu, "Controls");
    remapping_load();
}

void pages_free(void)
{
    fbk_menu_free(title_menu);
    fbk_menu_free(pause_menu);
    remapping_free();
    mode_count = 0;
}

/* Colours of the shared ramps go down their ramp. A game's own, such as a raster sky, take the nearest darker one. */
static void make_dusk(void)
{
    const fbk_remap darker = fbk_remap_light(arcade.kit->palette, 0x000000, 0.5F);
    dusk = arcade_lighter(-2);
    for (int i = 0; i < FBK_COLORS; i++)
        if (dusk.to[i] == i) dusk.to[i] = darker.to[i];
}

static void show(enum page page)
{
    if (page == PAGE_PAUSE) make_dusk();
    fbk_group_pause(arcade.kit->mixer, FBK_MUSIC, page == PAGE_PAUSE);
    cabinet.page = page;
    cabinet.ticks = cabinet.choice = title_menu->chosen = pause_menu->chosen = 0;
    if (page == PAGE_TITLE && cabinet.game->usual_mode) title_menu->chosen = cabinet.game->usual_mode();
}

/* Changes to another screen, which fades in. */
void pages_turn(enum page page)
{
    show(page);
    effects_clear();
    fbk_raster_clear(arcade.kit->raster);
    arcade_flash(0x000000, 1, FADE_TICKS);
    arcade.camera = (fbk_point){ 0, 0 };
    arcade.demo = false;
    if (page != PAGE_PLAY) arcade_play_music(title_music);
}

static void start(int mode, bool demo)
{
    pages_turn(PAGE_PLAY);
    arcade.mode = mode;
    arcade.players = cabinet.game->modes[mode].players;
    arcade.demo = demo;
    arcade.score = cabinet.frozen = 0;
    for (int i = 0; i < ARCADE_PLAYERS; i++) arcade.controls[i] = (struct arcade_controls){ 0 };
    cabinet.game->start();
}

void arcade_finish(bool won, const char *headline)
{
    if (cabinet.page != PAGE_PLAY) return;
    if (arcade.demo) {
        cabinet.ticks = DEMO_TICKS;
        return;
    }
    cabinet.won = won;
    cabinet.headline = headline;
    cabinet.finished_games++;
    show(PAGE_ENDING);
    fbk_music_play(arcade.kit->mixer, won ? won_music : lost_music, &(fbk_music_options){ .once = true });
}

static void menu_draw(fbk_menu *menu)
{
    const fbk_rect area = menu->area;
    const int reach = 52 + fbk_round(2 * fbk_sin((float)(cabinet.ticks % 36) * 10)),
              y = area.y + 6 + menu->chosen * MENU_ROW;
    arcade_panel(area.x, area.y, area.w, area.h);
    lettering_for_menu(menu);
    fbk_menu_draw(menu);
    arcade_text(MIDDLE - reach, y, FACE_WHITE, FBK_ALIGN_CENTER, ">");
    arcade_text(MIDDLE + reach, y, FACE_WHITE, FBK_ALIGN_CENTER, "<");
}

static void open_controls(void)
{
    page_under_controls = cabinet.page;
    cabinet.page = PAGE_CONTROLS;
}

static void title_step(void)
{
    const int chosen = fbk_menu_step(title_menu);
    if (chosen == mode_count + 1 && remapping_offered())
        open_controls();
    else if (chosen > mode_count || (arcade.kit->pressed[KEY_ESC] && !fbk_locked(arcade.kit)))
        fbk_quit(arcade.kit);
    else if (chosen == mode_count)
        pages_turn(PAGE_SCORES);
    else if (chosen >= 0)
        start(chosen, false);
    else if (cabinet.ticks > TITLE_TICKS && fbk_idle_seconds(arcade.kit) * SECOND > TITLE_TICKS)
        start(0, true);
}

static void title_draw(void)
{
    const float drop = cabinet.ticks < 30 ? (float)(30 - cabinet.ticks) : 0;
    const int y = fbk_round(52 - drop * drop / 10 + 2 * fbk_sin((float)(cabinet.ticks % 180) * 2));
    const fbk_style centred = { .anchor = FBK_MIDDLE };
    fbk_blit_styled(arcade.screen, logo, MIDDLE, y, &centred);
    /* A glint crosses the logo: its silhouette, through a slanting slit. */
    for (int row = y - logo->height / 2; cabinet.ticks % 200 < 70 && row < y + logo->height / 2; row += 2) {
        fbk_clip(arcade.screen, &(fbk_rect){ cabinet.ticks % 200 * 9 - 250 - row / 2, row, 5, 2 });
        fbk_blit_styled(arcade.screen, logo, MIDDLE, y, &(fbk_style){ .anchor = FBK_MIDDLE, .silhouette = FBK_WHITE });
    }
    fbk_clip(arcade.screen, NULL);
    menu_draw(title_menu);
    arcade_dim(0, 175, SCREEN_WIDTH, 25);
    const fbk_text_options small = { .color = FBK_LIGHT_GRAY, .align = FBK_ALIGN_CENTER };
    for (int i = 0; i < ARCADE_HELP_LINES && cabinet.game->help[i]; i++) {
        const char *line =
            i == 0 && remapping_changed() ? "Your own keys are listed under Controls" : cabinet.game->help[i];
        fbk_text_with(arcade.screen, MIDDLE, 178 + i * FBK_FONT_HEIGHT, &small, "%s", line);
    }
}

static void take_controls(int player, bool keep_presses)
{
    const struct arcade_controls before = arcade.controls[player];
    struct arcade_controls now =
        arcade.demo ? cabinet.game->autopilot() : controls_read(arcade.players == 1 ? FBK_ANY_PLAYER : player);
    for (int i = 0; i < ARCADE_BUTTONS; i++) {
        if (arcade.demo) now.pressed[i] = now.held[i] && !before.held[i];
        now.pressed[i] |= keep_presses && before.pressed[i];
    }
    arcade.controls[player] = now;
}

static bool deserted(void)
{
    return fbk_locked(arcade.kit) && fbk_idle_seconds(arcade.kit) > DESERTED_SECONDS;
}

/* Esc pauses whatever the player has bound, and a touch leads to the menu. */
static bool asks_for_pause(void)
{
    return controls_pressed("pause") || arcade.kit->pressed[KEY_ESC] || fbk_pointer_get(arcade.kit->input)->pressed;
}

static void play_step(void)
{
    static bool was_frozen;
    if (arcade.demo && (controls_any_pressed() || cabinet.ticks > DEMO_TICKS)) {
        pages_turn(controls_any_pressed() ? PAGE_TITLE : PAGE_SCORES);
    } else if (asks_for_pause() || (!arcade.demo && deserted())) {
        show(PAGE_PAUSE);
        fbk_play(arcade.kit->mixer, cabinet.choose_sound, NULL);
    } else {
        for (int player = 0; player < arcade.players; player++) take_controls(player, was_frozen);
        was_frozen = cabinet.frozen > 0;
        if (was_frozen)
            cabinet.frozen--;
        else
            cabinet.game->step();
    }
}

static void pause_step(void)
{
    enum { RESUME, RESTART, GIVE_UP, CONTROLS };
    const int chosen = fbk_menu_step(pause_menu);
    if (chosen == RESTART) {
        start(arcade.mode, false);
    } else if (chosen == CONTROLS) {
        open_controls();
    } else if (chosen == GIVE_UP || deserted()) {
        pages_turn(scores_enter(arcade.score) ? PAGE_NAME : PAGE_TITLE);
    } else if (chosen == RESUME || chosen == FBK_MENU_BACK || controls_pressed("pause")) {
        show(PAGE_PLAY);
    }
}

static void ending_step(void)
{
    if (cabinet.won && cabinet.ticks % 14 == 0) { /* fireworks */
        const float x = (float)(arcade.camera.x + 30 + cabinet.ticks * 43 % 260);
        const float y = (float)(arcade.camera.y + 80 + cabinet.ticks * 11 % 70);
        const enum ramp ramp = (enum ramp)(RAMP_BLUE + cabinet.ticks / 14 % 8);
        arcade_burst((struct burst){ x, y, 50, ramp, .speed = 3, .gravity = 0.03F, .ticks = 55, .size = 2 });
    }
    /* Ignore input at first, as the player may still be hammering a button. */
    const bool skipped = cabinet.ticks > 2 * SECOND && (controls_pressed("choose") || asks_for_pause());
    if (skipped || cabinet.ticks > ENDING_TICKS) pages_turn(scores_enter(arcade.score) ? PAGE_NAME : PAGE_TITLE);
}

void pages_step(void)
{
    cabinet.ticks++;
    switch (cabinet.page) {
    case PAGE_TITLE: title_step(); break;
    case PAGE_PLAY: play_step(); break;
    case PAGE_PAUSE: pause_step(); break;
    case PAGE_ENDING: ending_step(); break;
    case PAGE_NAME: scores_name_step(); break;
    case PAGE_SCORES:
        if (controls_any_pressed() || cabinet.ticks > SCORES_TICKS) pages_turn(PAGE_TITLE);
        break;
    case PAGE_CONTROLS:
        if (remapping_step()) cabinet.page = page_under_controls;
        break;
    }
    if (cabinet.page != PAGE_PAUSE && cabinet.page != PAGE_CONTROLS) effects_step();
}

static void game_draw(void)
{
    cabinet.game->draw();
    effects_draw();
    cabinet.game->draw_hud();
    if (cabinet.page == PAGE_PLAY) effects_draw_banner();
    if (arcade.demo && cabinet.ticks > 4 * SECOND && cabinet.ticks % SECOND < 40)
        arcade_text(MIDDLE, 188, FACE_WHITE, FBK_ALIGN_CENTER, "Demo - press any button");
}

static void ending_draw(void)
{
    const bool solo = arcade.players == 1;
    arcade_panel(-2, 36, SCREEN_WIDTH + 4, solo ? 46 : 32);
    arcade_text(MIDDLE, 42, FACE_HEADING, FBK_ALIGN_CENTER, "%s", cabinet.headline);
    const int counted = cabinet.ticks < SECOND ? arcade.score / SECOND * cabinet.ticks : arcade.score;
    if (solo) arcade_text(MIDDLE, 67, FACE_WHITE, FBK_ALIGN_CENTER, "Score %d", counted);
}

void pages_draw(void)
{
    const enum page behind = cabinet.page == PAGE_CONTROLS ? page_under_controls : cabinet.page;
    if (behind == PAGE_PLAY || behind == PAGE_PAUSE || behind == PAGE_ENDING)
        game_draw();
    else
        cabinet.game->backdrop();
    switch (cabinet.page) {
    case PAGE_TITLE: title_draw(); break;
    case PAGE_PLAY: break;
    case PAGE_PAUSE:
        fbk_remap_rect(arcade.screen, 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, dusk.to);
        arcade_text(MIDDLE, 58, FACE_HEADING, FBK_ALIGN_CENTER, "Paused");
        menu_draw(pause_menu);
        break;
    case PAGE_ENDING: ending_draw(); break;
    case PAGE_NAME: scores_name_draw(); break;
    case PAGE_SCORES: scores_table_draw(); break;
    case PAGE_CONTROLS: remapping_draw(); break;
    }
}
