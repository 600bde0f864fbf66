/* A walker goes from room to room. It looks ahead, and stamps each ball that it finds onto that room's wall. */
#include <fbkit.h>

enum { ROOMS = 3, FLOOR = 160 };

static fbk_surface *walls[ROOMS];

static void explore(fbk_actor *walker)
{
    fbk_scene *scene = walker->scene;
    fbk_actor *ball = fbk_actor_would_hit(walker, 4, 0);
    if (ball) {
        ball->y = 70;
        fbk_actor_stamp(ball);
        fbk_kill(ball);
    }
    if (walker->x < 330) return;
    walker->x = -10;
    scene->room = (scene->room + 1) % ROOMS;
    scene->background = walls[scene->room];
}

int main(void)
{
    static const int colors[ROOMS] = { FBK_NAVY, FBK_PURPLE, FBK_DARK_GRAY };
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("rooms");
    fbk_sheet *frames = fbk_sheet_load("walker.png", kit->palette, &(fbk_sheet_options){ .width = 32 });
    fbk_sheet *balls = fbk_sheet_load("balls.png", kit->palette, &(fbk_sheet_options){ .width = 16 });
    fbk_scene *scene = fbk_scene_new(NULL);
    if (!frames || !balls || !scene) return fbk_perror("rooms");

    for (int room = 0; room < ROOMS; room++) {
        if (!(walls[room] = fbk_surface_new(320, 200))) return fbk_perror("rooms");
        fbk_clear(walls[room], colors[room]);
        fbk_fill_rect(walls[room], 0, FLOOR, 320, 40, FBK_BROWN);
        fbk_fill_rect(walls[room], 30, 70, 260, 3, FBK_ORANGE);
        fbk_text(walls[room], 8, 8, FBK_WHITE, "Room %d", room);
        for (int i = 1; i < 8; i++)
            fbk_spawn(scene, &(fbk_actor){ .sprite = balls->sprites[(room + i) % balls->count],
                                           .room = room,
                                           .x = (float)(40 * i),
                                           .y = FLOOR,
                                           .style.anchor = FBK_FEET });
    }
    scene->background = walls[0];
    fbk_spawn(scene, &(fbk_actor){ .animation = fbk_sheet_animate(frames, NULL, NULL),
                                   .room = FBK_EVERY_ROOM,
                                   .y = FLOOR,
                                   .dx = 1.2F,
                                   .style = { .anchor = FBK_FEET, .scale = 2 },
                                   .task = explore });
    while (fbk_frame(kit)) fbk_scene_run(kit->screen, scene);

    fbk_scene_free(scene);
    for (int room = 0; room < ROOMS; room++) fbk_surface_free(walls[room]);
    fbk_sheet_free(balls);
    fbk_sheet_free(frames);
    fbk_close(kit);
}
