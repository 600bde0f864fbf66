/* fbkit: a game kit for the Linux console. Each header below is the reference for one part; start at kit.h. */
#ifndef FBKIT_H
#define FBKIT_H

#include "fbkit/base.h"
#include "fbkit/clock.h"
#include "fbkit/cpu.h"
#include "fbkit/data.h"
#include "fbkit/error.h"
#include "fbkit/math.h"
#include "fbkit/random.h"
#include "fbkit/save.h"
#include "fbkit/version.h"

#include "fbkit/draw.h"
#include "fbkit/image.h"
#include "fbkit/palette.h"
#include "fbkit/surface.h"
#include "fbkit/table.h"
#include "fbkit/text.h"

#include "fbkit/collide.h"
#include "fbkit/map.h"
#include "fbkit/path.h"
#include "fbkit/scene.h"
#include "fbkit/sheet.h"
#include "fbkit/sprite.h"

#include "fbkit/display.h"
#include "fbkit/pixels.h"

#include "fbkit/action.h"
#include "fbkit/input.h"
#include "fbkit/keys.h"
#include "fbkit/pack.h"
#include "fbkit/pad.h"
#include "fbkit/pointer.h"
#include "fbkit/raster.h"

#include "fbkit/audio.h"
#include "fbkit/mixer.h"
#include "fbkit/music.h"
#include "fbkit/sound.h"
#include "fbkit/stream.h"

#include "fbkit/alert.h"
#include "fbkit/kiosk.h"
#include "fbkit/kit.h"
#include "fbkit/menu.h"

#endif
