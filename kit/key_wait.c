#include "input/input.h"

#include <fbkit/kit.h>

int fbk_key_wait(fbk_kit *kit)
{
    if (!kit) return 0;
    int code = 0;
    while (!code && fbk_frame(kit)) code = fbk_input_first_press(kit->input);
    return code;
}
