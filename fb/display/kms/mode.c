/* Choosing among a connector's modes, and what a mode says about the screen. */
#include "core/error.h"
#include "fb/display/kms/output.h"

#include <math.h>
#include <stdio.h>

double fbk_kms_mode_refresh(const drmModeModeInfo *mode)
{
    if (!mode->htotal || !mode->vtotal) return 0;
    const double scans =
        (mode->flags & DRM_MODE_FLAG_INTERLACE ? 2 : 1) * (mode->flags & DRM_MODE_FLAG_DBLSCAN ? .5 : 1);
    const double hz = mode->clock * 1000.0 * scans / mode->htotal / mode->vtotal;
    return hz < 1 ? 0 : hz; /* SPI panels give a dummy pixel clock of 1 kHz */
}

double fbk_kms_mode_pixel_aspect(const drmModeModeInfo *mode)
{
    double shape = 0;
    switch (mode->flags & DRM_MODE_FLAG_PIC_AR_MASK) {
    case DRM_MODE_FLAG_PIC_AR_4_3: shape = 4.0 / 3; break;
    case DRM_MODE_FLAG_PIC_AR_16_9: shape = 16.0 / 9; break;
    case DRM_MODE_FLAG_PIC_AR_64_27: shape = 64.0 / 27; break;
    case DRM_MODE_FLAG_PIC_AR_256_135: shape = 256.0 / 135; break;
    default: break;
    }
    /* Only a standard-definition TV draws 15.6 or 15.7 thousand lines a second, however many pixels are in each. */
    const double line_khz = mode->htotal ? (double)mode->clock / mode->htotal : 0;
    if (shape == 0 && line_khz > 15.5 && line_khz < 15.9 && mode->hdisplay > mode->vdisplay) shape = 4.0 / 3;
    return shape > 0 ? shape * mode->vdisplay / mode->hdisplay : fbk_usual_pixel_aspect(mode->hdisplay, mode->vdisplay);
}

static const drmModeModeInfo *first_of_type(const drmModeConnector *connector, uint32_t type)
{
    for (int i = 0; i < connector->count_modes; i++)
        if (connector->modes[i].type & type) return &connector->modes[i];
    return NULL;
}

static bool is_listed(const drmModeConnector *connector, const drmModeModeInfo *mode)
{
    for (const drmModeModeInfo *own = connector->modes; own < connector->modes + connector->count_modes; own++)
        if (own->hdisplay == mode->hdisplay && own->vdisplay == mode->vdisplay && own->clock == mode->clock &&
            own->htotal == mode->htotal && own->vtotal == mode->vtotal)
            return true;
    return false;
}

drmModeModeInfo fbk_kms_console_mode(int fd, const drmModeConnector *connector, uint32_t crtc_id)
{
    const drmModeModeInfo *owners = first_of_type(connector, DRM_MODE_TYPE_USERDEF);
    if (owners) return *owners;
    const drmModeModeInfo *preferred = first_of_type(connector, DRM_MODE_TYPE_PREFERRED);
    drmModeModeInfo mode = preferred ? *preferred : connector->modes[0];
    drmModeCrtc *crtc = crtc_id ? drmModeGetCrtc(fd, crtc_id) : NULL;
    if (crtc && crtc->mode_valid && is_listed(connector, &crtc->mode)) mode = crtc->mode;
    drmModeFreeCrtc(crtc);
    return mode;
}

/* The whole multiple of the game's rate that is nearest to `hz`. */
static double nearest_multiple(double hz, double fps)
{
    return FBK_MAX((int)(hz / fps + 0.5), 1) * fps;
}

static bool suits_rate(const drmModeModeInfo *mode, double fps)
{
    const double hz = fbk_kms_mode_refresh(mode);
    return fabs(hz - nearest_multiple(hz, fps)) <= hz / 100;
}

static bool is_interlaced(const drmModeModeInfo *mode)
{
    return mode->flags & DRM_MODE_FLAG_INTERLACE;
}

static int area_of(const drmModeModeInfo *mode)
{
    return mode->hdisplay * mode->vdisplay;
}

/* A lower resolution is worth it only if the console's mode would drop frames, and only in about the same shape. */
static bool is_candidate(const drmModeModeInfo *mode, const drmModeModeInfo *console,
                         const struct fbk_mode_request *request)
{
    if (request->width)
        return mode->hdisplay == request->width && mode->vdisplay == request->height &&
               (request->hz == 0 || fabs(fbk_kms_mode_refresh(mode) - request->hz) <= 0.5);
    if (!suits_rate(mode, request->fps) || is_interlaced(mode)) return false;
    if (mode->hdisplay == console->hdisplay && mode->vdisplay == console->vdisplay) return true;
    const double stretch = (double)mode->hdisplay / mode->vdisplay * console->vdisplay / console->hdisplay;
    return fbk_kms_mode_refresh(console) < request->fps && area_of(mode) < area_of(console) && fabs(stretch - 1) < 0.07;
}

static bool is_better(const drmModeModeInfo *mode, const drmModeModeInfo *best, const drmModeModeInfo *console,
                      const struct fbk_mode_request *request)
{
    if (area_of(mode) != area_of(best)) return area_of(mode) > area_of(best);
    if (is_interlaced(mode) != is_interlaced(best)) return is_interlaced(best);
    if (request->hz == 0 && suits_rate(mode, request->fps) != suits_rate(best, request->fps))
        return suits_rate(mode, request->fps);
    const double ideal = request->hz > 0 ? request->hz : nearest_multiple(fbk_kms_mode_refresh(console), request->fps);
    const double gain = fabs(fbk_kms_mode_refresh(best) - ideal) - fabs(fbk_kms_mode_refresh(mode) - ideal);
    return gain != 0 ? gain > 0 : ((mode->flags ^ console->flags) & DRM_MODE_FLAG_PIC_AR_MASK) == 0;
}

static int refuse(const struct fbk_kms_output *output, const drmModeConnector *connector)
{
    char listed[FBK_NOTE_SIZE] = "", name[FBK_NAME_SIZE];
    for (const drmModeModeInfo *mode = connector->modes; mode < connector->modes + connector->count_modes; mode++) {
        snprintf(name, sizeof name, "%dx%d@%.0f", mode->hdisplay, mode->vdisplay, fbk_kms_mode_refresh(mode));
        if (!strstr(listed, name)) fbk_add_note(listed, "%s", name);
    }
    return FBK_FAIL(EINVAL, "FBKIT_MODE names a mode that %s lacks: use auto, keep, or one of %s", output->name,
                    listed);
}

int fbk_kms_output_choose_mode(struct fbk_kms_output *output, const struct fbk_mode_request *request)
{
    drmModeConnector *connector = drmModeGetConnectorCurrent(output->fd, output->connector);
    if (!connector) return FBK_FAIL(ENXIO, "cannot list the modes of %s", output->name);
    const drmModeModeInfo console = output->mode, *best = NULL;
    const bool keep = !request->width && (request->keep || first_of_type(connector, DRM_MODE_TYPE_USERDEF) ||
                                          fbk_kms_mode_refresh(&console) == 0 || suits_rate(&console, request->fps));
    for (const drmModeModeInfo *mode = connector->modes; !keep && mode < connector->modes + connector->count_modes;
         mode++)
        if (is_candidate(mode, &console, request) && (!best || is_better(mode, best, &console, request))) best = mode;
    if (best) output->mode = *best;
    const int result = best || !request->width ? 0 : refuse(output, connector);
    drmModeFreeConnector(connector);
    return result;
}
