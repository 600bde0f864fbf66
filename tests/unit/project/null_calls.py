"""Writes a C program that makes every public call with each of its pointers NULL in turn. Usage: null_calls.py
INCLUDE"""
import re
import subprocess
import sys

# A valid argument of each type. Any other pointer gets zeroed memory, as suits a struct of options.
VALID = {
    'fbk_kit': 'kit', 'fbk_palette': 'kit->palette', 'fbk_mixer': 'kit->mixer', 'fbk_input': 'kit->input',
    'fbk_audio': 'kit->audio', 'fbk_display': 'kit->display', 'fbk_raster': 'kit->raster', 'fbk_random': 'kit->random',
    'fbk_surface': 'fbk_surface_new(320, 200)', 'fbk_sprite': 'fbk_sprite_load("balls.png", kit->palette)',
    'fbk_sheet': 'fbk_sheet_load("balls.png", kit->palette, NULL)',
    'fbk_animation': 'fbk_sheet_animate(fbk_sheet_load("balls.png", kit->palette, NULL), NULL, NULL)',
    'fbk_images': 'fbk_images_load("balls.png", kit->palette, NULL)',
    'fbk_font': 'fbk_font_new(fbk_surface_new(8, 8), 8, 8, NULL)',
    'fbk_blend': 'fbk_blend_new(kit->palette, FBK_BLEND_MIX, 0.5F)',
    'fbk_menu': 'fbk_menu_new(kit, NULL)',
    'fbk_scene': 'fbk_scene_new(NULL)', 'fbk_actor': 'fbk_spawn(fbk_scene_new(NULL), NULL)',
    'fbk_map': 'fbk_map_new(8, 8)', 'fbk_layer': 'fbk_map_add_layer(fbk_map_new(8, 8), NULL, (fbk_rect){ 0, 0, 4, 4 })',
    'fbk_path': 'fbk_path_new((fbk_point[]){ { 0, 0 }, { 5, 5 } }, 2)', 'fbk_paths': 'fbk_paths_new(1)',
    'fbk_sound': 'fbk_sound_new_tone(NULL)', 'fbk_music': 'fbk_music_new("pattern a\\nlead c4\\n")',
    'fbk_stream': 'fbk_stream_new(kit->mixer, 8000, 1)', 'fbk_pack': 'NULL', 'fbk_source': 'NULL',
    'char': '"balls.png"',
}

PROGRAM = '''#include <fbkit.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static _Alignas(64) char zeros[1 << 17];
static int crashes;

#define TRY(name, call)                                                   \\
    if (fork() == 0) {                                                    \\
        fbk_kit *kit = fbk_open(NULL);                                    \\
        alarm(60);                                                        \\
        call;                                                             \\
        _exit(!kit);                                                      \\
    } else {                                                              \\
        int status;                                                       \\
        wait(&status);                                                    \\
        if (status) crashes++, fprintf(stderr, "crashes: %s\\n", name);    \\
    }

int main(void)
{
@CALLS@
    return crashes != 0;
}
'''


def argument(parameter):
    kind = re.sub(r'\b(const|struct|enum|unsigned)\b', '', parameter).split()[0].strip('*')
    if '*' in parameter or '[' in parameter:
        return VALID.get(kind, '(void *)zeros')
    if kind == 'va_list':
        return '*(va_list *)zeros'
    if kind == 'size_t':
        return '8'
    return f'({kind}){{ 0 }}' if parameter.startswith('fbk_') else '1'


headers = subprocess.check_output(['cc', '-E', '-P', f'{sys.argv[1]}/fbkit.h'], text=True)
calls = []
for name, listed in re.findall(r'^(?!typedef)[a-z_][^;{}()=]*[ *](fbk_\w+)\(([^()]*)\)', headers, flags=re.M):
    parameters = [part.strip() for part in listed.split(',') if part.strip() not in ('void', '...')]
    for index, parameter in enumerate(parameters):
        if '*' in parameter or '[' in parameter:
            arguments = ', '.join('NULL' if i == index else argument(other) for i, other in enumerate(parameters))
            calls.append(f'    TRY("{name}: {parameter}", {name}({arguments}))')
assert len(calls) > 300
print(PROGRAM.replace('@CALLS@', '\n'.join(calls)))
