#include "core/text/number.h"

#include <locale.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

double fbk_read_number(const char **text)
{
    const bool yes = strcmp(*text, "true") == 0;
    if (yes || strcmp(*text, "false") == 0) {
        *text += strlen(*text);
        return yes;
    }
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return 0;
    char *end;
    const double number = strtod_l(*text, &end, plain);
    freelocale(plain);
    if (number - number != 0) return 0;
    *text = end;
    return number;
}
