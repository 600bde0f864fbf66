#include <fbkit/version.h>

int fbk_version(void)
{
    return FBK_VERSION;
}

const char *fbk_version_text(void)
{
    return FBK_VERSION_TEXT;
}
