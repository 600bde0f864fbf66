/*
 * The adapter for SDL 2. The real SDL does the work, on its dummy drivers. This module takes the place of a few of its
 * calls, through SDL_DYNAMIC_API, and so carries its window, events and sound across.
 */
#ifndef TOOLS_RUN_SDL_SDL_H
#define TOOLS_RUN_SDL_SDL_H

#include "tools/run/bridge/bridge.h"

#include <SDL.h>
#include <SDL_syswm.h>

/* clang-format off */
/* SDL's calls that the adapter replaces. Each is named adapted_NAME here. */
#define REPLACED_CALLS(X) \
    X(CreateWindow) X(DestroyWindow) X(SetWindowFullscreen) X(GetWindowFlags) X(CreateRenderer) X(CreateWindowAndRenderer) \
    X(GL_CreateContext) X(UpdateWindowSurface) X(UpdateWindowSurfaceRects) X(RenderPresent) X(GetDesktopDisplayMode) \
    X(GetCurrentDisplayMode) X(GetDisplayMode) X(GetNumDisplayModes) X(GetDisplayBounds) X(GetDisplayUsableBounds) \
    X(PumpEvents) X(PollEvent) X(WaitEvent) X(WaitEventTimeout) X(GetKeyboardFocus) X(GetMouseFocus) X(GetMouseState) \
    X(GetGlobalMouseState) X(GetRelativeMouseState) X(SetRelativeMouseMode) X(GetRelativeMouseMode) X(WarpMouseInWindow) \
    X(ShowCursor) X(CreateCursor) X(CreateColorCursor) X(CreateSystemCursor) X(SetCursor) X(FreeCursor) \
    X(GetNumTouchDevices) X(GetTouchDevice) X(NumJoysticks) X(GetWindowWMInfo) \
    X(OpenAudio) X(OpenAudioDevice) X(CloseAudio) X(CloseAudioDevice) X(QueueAudio) X(GetQueuedAudioSize) X(ClearQueuedAudio)

/* Those that it only calls. The program's copy of SDL may not be the system's, so none is linked. */
#define USED_CALLS(X) \
    X(SetHint) X(WasInit) X(GetTicks) X(Delay) X(GetWindowID) X(GetWindowSize) X(GetWindowSurface) X(GetRenderer) \
    X(ConvertPixels) X(PushEvent) X(GetKeyboardState) X(GetKeyFromScancode) X(GetModState) X(SetModState) X(EventState) \
    X(JoystickAttachVirtual) X(JoystickOpen) \
    X(JoystickSetVirtualAxis) X(JoystickSetVirtualButton) X(JoystickFromInstanceID) X(JoystickInstanceID) \
    X(NewAudioStream) X(AudioStreamPut) X(AudioStreamGet) X(AudioStreamAvailable) X(AudioStreamClear) X(FreeAudioStream) \
    X(LockAudioDevice) X(UnlockAudioDevice)
/* clang-format on */

#define DECLARE_MEMBER(name) __typeof__(SDL_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define DECLARE_ADAPTED(name) __typeof__(SDL_##name) adapted_##name;

/* SDL's own code for each call. */
extern struct sdl_calls {
    REPLACED_CALLS(DECLARE_MEMBER)
    USED_CALLS(DECLARE_MEMBER)
} sdl;

REPLACED_CALLS(DECLARE_ADAPTED)

/* video.c: the newest window, which has the screen and the focus; or NULL. */
SDL_Window *shown_window(void);

/* events.c */
void start_bridge(void);
void announce_window(void);

/* mouse.c */
void deliver_mouse_event(const fbk_event *event);
void deliver_touch(const fbk_event *event);

/* pads.c */
void update_pads(void);

#endif
