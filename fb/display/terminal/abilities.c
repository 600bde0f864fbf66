#include "fb/display/terminal/abilities.h"

#include "core/console/terminal.h"
#include "core/memory.h"
#include "core/settings.h"

#define ASK_KEYBOARD "\033[?u"
#define ASK_GRAPHICS "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\\033[16t"

const char *const fbk_terminal_style_names[] = { "auto", "kitty", "sixel", "blocks", "256", NULL };

static bool variable_starts(const char *name, const char *start)
{
    const char *value = getenv(name);
    return value && strncmp(value, start, strlen(start)) == 0;
}

void fbk_terminal_read_answers(const char *answers, struct fbk_terminal_abilities *abilities, bool *has_sixel)
{
    for (const char *at = answers; (at = strstr(at, "\033[")); at++) {
        const char *parameters = at + 2, *final = parameters + strspn(parameters, "?0123456789;");
        const char *four = strstr(parameters, ";4");
        while (four && four < final && four[2] != ';' && four + 2 != final) four = strstr(four + 1, ";4");
        abilities->key_releases |= *parameters == '?' && *final == 'u';
        *has_sixel |= *parameters == '?' && *final == 'c' && four && four < final;
        if (*final != 't' || strncmp(parameters, "6;", 2) != 0) continue;
        char *end;
        const long height = strtol(parameters + 2, &end, 10), width = *end == ';' ? strtol(end + 1, NULL, 10) : 0;
        abilities->cell_height = (int)FBK_CLAMP(height, 0, 256);
        abilities->cell_width = (int)FBK_CLAMP(width, 0, 256);
    }
}

int fbk_terminal_find_abilities(int fd, struct fbk_terminal_abilities *abilities)
{
    const int asked = fbk_setting_choice("FBKIT_TERMINAL", fbk_terminal_style_names, FBK_STYLE_AUTO);
    if (asked < 0) return asked;
    *abilities = (struct fbk_terminal_abilities){ .style = (enum fbk_terminal_style)asked };

    /* These terminals would print kitty's graphics query. tmux claims sixel even if the outer terminal lacks it. */
    const bool in_screen = variable_starts("STY", "");
    const bool text_only = in_screen || variable_starts("TERM", "tmux") || variable_starts("TERM", "screen") ||
                           variable_starts("TMUX", "") || variable_starts("TERM", "linux") ||
                           variable_starts("TERM_PROGRAM", "Apple_Terminal");
    char answers[512];
    bool has_sixel = false;
    fbk_terminal_ask(fd, text_only ? ASK_KEYBOARD : ASK_KEYBOARD ASK_GRAPHICS, answers, sizeof answers);
    fbk_terminal_read_answers(answers, abilities, &has_sixel);
    if (asked != FBK_STYLE_AUTO) return 0;
    if (strstr(answers, "\033_Gi=31;OK"))
        abilities->style = FBK_STYLE_KITTY;
    else if (has_sixel && !text_only)
        abilities->style = FBK_STYLE_SIXEL;
    else
        abilities->style =
            in_screen || variable_starts("TERM_PROGRAM", "Apple_Terminal") ? FBK_STYLE_256 : FBK_STYLE_BLOCKS;
    return 0;
}
