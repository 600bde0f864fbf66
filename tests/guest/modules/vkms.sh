# shellcheck shell=sh disable=SC2034
# A display driver with a timed vertical blank and true flip events. It has no screen to look at.
sources=drivers/gpu/drm/vkms

gather() {
    cp "$1"/drivers/gpu/drm/vkms/* .
    echo 'CONFIG_DRM_VKMS := m' | cat - Makefile >Kbuild
}
