/* Actors on paths from a file: a wave of rockets that set off in turn, and a ball that goes back and forth. */
#include <fbkit.h>

static void face_forwards(fbk_actor *rocket)
{
    rocket->style.angle = fbk_path_at(rocket->path, rocket->path_distance).angle;
}

int main(void)
{
    fbk_kit *kit = fbk_open(NULL);
    if (!kit) return fbk_perror("paths");
    fbk_paths *paths = fbk_paths_load("flight.paths");
    fbk_path *swoop = fbk_paths_find(paths, "swoop"), *patrol = fbk_paths_find(paths, "patrol");
    fbk_sheet *rocket = fbk_sheet_load("rocket.png", kit->palette, &(fbk_sheet_options){ .columns = 2 });
    fbk_sheet *balls = fbk_sheet_load("balls.png", kit->palette, &(fbk_sheet_options){ .width = 16 });
    fbk_surface *chart = fbk_surface_new(320, 200);
    fbk_scene *scene = fbk_scene_new(&(fbk_scene){ .background = chart });
    if (!swoop || !patrol || !rocket || !balls || !chart || !scene) return fbk_perror("paths");

    for (int i = 0; i < 4; i++) fbk_path_smooth(swoop, 0, swoop->count);
    fbk_clear(chart, FBK_NAVY);
    fbk_polyline(chart, patrol->points, patrol->count, FBK_GRAY);
    for (int i = 0; i < swoop->count; i++) fbk_put_pixel(chart, swoop->points[i].x, swoop->points[i].y, FBK_CYAN);

    const fbk_animation *flight = fbk_sheet_animate(rocket, NULL, NULL);
    for (int i = 0; i < 5; i++)
        fbk_spawn(scene, &(fbk_actor){ .animation = flight,
                                       .style.anchor = FBK_MIDDLE,
                                       .task = face_forwards,
                                       .path = swoop,
                                       .path_speed = 3,
                                       .path_distance = -60 * (float)i,
                                       .at_path_end = FBK_WRAP });
    fbk_spawn(scene, &(fbk_actor){ .sprite = balls->sprites[4],
                                   .style.anchor = FBK_MIDDLE,
                                   .path = patrol,
                                   .path_speed = -1.5F,
                                   .at_path_end = FBK_BOUNCE });
    while (fbk_frame(kit)) fbk_scene_run(kit->screen, scene);

    fbk_scene_free(scene);
    fbk_surface_free(chart);
    fbk_sheet_free(balls);
    fbk_sheet_free(rocket);
    fbk_paths_free(paths);
    fbk_close(kit);
}
