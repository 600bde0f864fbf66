# What is built. The Makefile says how.
#
#   lib-y      objects of the library
#   simd-y     objects of the library that are compiled once for each CPU level (core/simd/simd.h)
#   module-y   shared objects that are loaded only when needed, and packaged apart
#   game-y     folders of games/, each built as fbkit-NAME
#   CFLAGS_dir/name.o   extra flags for one object
#
# Examples, tools, tests and benchmarks are found by their folder.

VERSION := $(shell sed -n 's/^.define FBK_VERSION_[MP][A-Z]* //p' include/fbkit/version.h | paste -sd.)
ABI := 1

# Each option is a library. Drop one with `make CONFIG_X=n`, or with that line in a file named .config. MINIMAL=1 drops all that are not
# asked for. docs/building.md says what each is for.
options := DRM PNG GIF JPEG FREETYPE UNISTRING SNDFILE XMP EXPAT CJSON ZSTD GPIOD
include packaging/make/options.mk

# Each library's pkg-config name (or flag, if its makers ship no .pc file), Debian package and option.
needs-y += libevdev:libevdev-dev alsa:libasound2-dev
needs-$(CONFIG_DRM) += libdrm:libdrm-dev:CONFIG_DRM
needs-$(CONFIG_PNG) += libpng:libpng-dev:CONFIG_PNG zlib:zlib1g-dev:CONFIG_PNG
needs-$(CONFIG_GIF) += -lgif:libgif-dev:CONFIG_GIF
needs-$(CONFIG_JPEG) += libjpeg:libjpeg-dev:CONFIG_JPEG
needs-$(CONFIG_FREETYPE) += freetype2:libfreetype-dev:CONFIG_FREETYPE
needs-$(CONFIG_UNISTRING) += -lunistring:libunistring-dev:CONFIG_UNISTRING
needs-$(CONFIG_SNDFILE) += sndfile:libsndfile1-dev:CONFIG_SNDFILE
needs-$(CONFIG_XMP) += libxmp:libxmp-dev:CONFIG_XMP
needs-$(CONFIG_EXPAT) += expat:libexpat1-dev:CONFIG_EXPAT
needs-$(CONFIG_CJSON) += libcjson:libcjson-dev:CONFIG_CJSON
needs-$(CONFIG_ZSTD) += libzstd:libzstd-dev:CONFIG_ZSTD
# Only the fbkit command links these.
tool-needs-$(CONFIG_GPIOD) += libgpiod:libgpiod-dev:CONFIG_GPIOD
needs-y += $(tool-needs-y)

# core
lib-y += $(addprefix core/,clock.o date.o error.o math.o memory.o module.o random.o settings.o thread.o version.o simd/cpu.o)
CFLAGS_core/math.o := -fno-math-errno
lib-y += $(addprefix core/files/,asset.o checksum.o data.o file.o loose.o pack.o program.o respell.o)
lib-y += core/saves/folder.o core/saves/save.o
simd-y += core/files/checksum_simd.o
lib-y += $(addprefix core/text/,lines.o number.o tree.o tree_parse.o utf8.o)

# core: recordings
lib-y += $(addprefix core/recording/,reader.o recording.o writer.o)

# core: the console
lib-y += $(addprefix core/console/,console.o signals.o terminal.o vt.o window.o)
lib-y += $(addprefix core/console/guard/,grabs.o keyboard.o lock.o process.o protocol.o watcher.o)

CFLAGS_core/module.o = -DFBK_LIBDIR=$(call quoted,"$(LIBDIR)")

# fb: surfaces, palettes, shapes and text
lib-y += fb/surface.o
lib-y += fb/color/effects.o fb/color/match.o fb/color/palette.o fb/color/table.o
simd-y += fb/color/match_simd.o
lib-y += $(addprefix fb/sharing/,art.o claim.o fit.o merge.o reclaim.o soft.o soft_plain.o)
simd-y += fb/sharing/soft_simd.o
lib-y += $(addprefix fb/shapes/,copy.o ellipse.o flood.o line.o polygon.o rect.o)
CFLAGS_fb/shapes/ellipse.o := -fno-math-errno
lib-y += fb/kernels/plain.o
simd-y += fb/kernels/vector.o
lib-y += $(addprefix fb/text/,font.o glyphs.o layout.o paint.o paint_cells.o text.o wrap.o)
lib-y += $(addprefix fb/text/formats/,bmfont.o bmfont_parse.o freetype.o gpos.o load.o psf.o rendered.o sheet.o)

# fb: image files
lib-y += fb/color/histogram.o fb/color/quantize.o fb/image/image.o fb/image/import.o fb/image/packed.o fb/image/picture.o
lib-y += fb/image/shrink.o
lib-y += $(addprefix fb/image/formats/,gif.o gif_write.o jpeg.o png_read.o png_write.o)
lib-y += $(addprefix fb/image/formats/,atari.o bmp.o fastsprite.o pcx.o stos.o)
lib-y += $(addprefix fb/image/formats/aseprite/,blend.o chunks.o decode.o draw.o)
lib-y += fb/source.o fb/color/file.o fb/color/parse.o
LDFLAGS_tests/bench/bench_image := -lgif
LDFLAGS_tests/bench/bench_art := -ljpeg

# fb: displays
lib-y += $(addprefix fb/display/,attach.o flip.o layout.o mirror.o open.o present.o raster.o)
lib-y += fb/display/window/window.o
lib-y += $(addprefix fb/display/timing/,blanks.o peak.o schedule.o)
lib-y += $(addprefix fb/display/paint/,frame.o kernels.o painter.o shrink.o source.o stretch.o)
lib-y += fb/display/paint/direct/convert.o
simd-y += fb/display/paint/kernels_simd.o fb/display/paint/direct/convert_simd.o
lib-y += $(addprefix fb/display/screens/,fbdev.o find.o mapping.o memory.o screen.o)
lib-$(CONFIG_DRM) += $(addprefix fb/display/kms/,commit.o find.o mode.o screen.o)
lib-y += $(addprefix fb/display/terminal/,abilities.o blocks.o kitty.o output.o sixel.o terminal.o)

# sprite
lib-y += $(addprefix sprite/,animation.o collide.o compile.o index/index.o names.o panel.o sheet.o slice.o sprite.o)
lib-y += $(addprefix sprite/blit/,blit.o place.o soft.o styled.o kernels/color.o kernels/move.o kernels/sample.o)
simd-y += $(addprefix sprite/blit/kernels/,color_simd.o move_simd.o sample_simd.o)
lib-y += $(addprefix sprite/map/,camera.o draw.o layout.o map.o move.o objects.o outline.o probe.o properties.o route.o spots.o)
lib-y += $(addprefix sprite/path/,definer.o files.o path.o paths.o text.o)
lib-y += $(addprefix sprite/scene/,actor.o blocking.o draw.o grid.o hits.o layers.o move.o objects.o query.o scene.o sort.o step.o watch.o)

# sprite: map and sheet files
lib-y += $(addprefix sprite/load/,files.o grid.o load.o sheets/atlas.o sheets/tags.o)
lib-y += $(addprefix sprite/load/tiled/,cells.o layers.o objects.o properties.o shade.o shapes.o tileset.o)

# input
lib-y += $(addprefix input/,hand_over.o inject.o input.o lock.o names.o stored.o usages.o window.o)
lib-y += $(addprefix input/decode/,calibration.o classify.o collector.o decoder.o keymap.o pointer.o)
lib-y += input/decode/pad.o
lib-y += input/decode/touch.o
lib-y += input/decode/terminal.o input/decode/terminal_keys.o
lib-y += $(addprefix input/evdev/,device.o grab.o hotplug.o probe.o reader.o sources.o)
lib-y += $(addprefix input/frame/,actions.o bindings.o queries.o saved_bindings.o state.o)
lib-y += $(addprefix input/pad/,database.o guess.o mapping.o panel.o slots.o)
lib-y += kit/input.o kit/key_wait.o
$(O)/tests/unit/input/test_meter: $(addprefix $(O)/obj/tools/,lab/meter.o latency/measure/pairing.o)
$(O)/tests/unit/input/test_rate: $(addprefix $(O)/obj/tools/latency/measure/,grid.o rate.o)
$(O)/bench/bench_input: $(addprefix $(O)/obj/tests/unit/input/,fake.o model.o) $(O)/lib/libfbkit.a
LDFLAGS_tests/bench/bench_input = $(library-libs)

# audio
lib-y += audio/music/feeder.o audio/music/music.o audio/sound.o audio/stream.o audio/wav.o audio/synth/synth.o audio/synth/tone.o
lib-y += $(addprefix audio/decode/,container.o decoder.o module.o open.o pcm.o raw.o sampled.o)
lib-y += $(addprefix audio/mixer/,bus.o control.o kernels.o mixer.o playback.o query.o render.o)
lib-y += $(addprefix audio/output/,card.o choose.o output.o pump.o)
lib-y += $(addprefix audio/tune/,instrument.o parse.o pattern.o play.o words.o)
simd-y += audio/mixer/kernels_simd.o

# kit
lib-y += kit/alert.o $(addprefix kit/menu/,controls.o input.o keyboard.o layout.o menu.o)
lib-y += kit/kit.o kit/overlay.o kit/pacer.o kit/pixels.o kit/quit.o
lib-y += kit/clip/clip.o kit/clip/history.o
lib-y += $(addprefix kit/kiosk/,backlight.o crash.o idle.o record_limit.o service.o staff.o)
lib-y += $(addprefix kit/latency/,delays.o game.o json.o)
lib-y += kit/sound.o

# tools: the editors' tests work the real commands
editor-tests := $(addprefix tests/unit/editors/test_,edit paths random)
$(O)/tests/unit/editors/test_history: $(O)/obj/tools/editors/common/history.o
$(editor-tests:%=$(O)/%): $(O)/obj/tools/files/drawable.o $(O)/obj/tools/files/identify.o \
	$(patsubst %.c,$(O)/obj/%.o,$(wildcard tools/editors/sprites/*.c tools/editors/paths/*.c tools/editors/common/*.c tools/editors/common/ui/*.c))
$(foreach test,$(editor-tests),$(eval LDFLAGS_$(test) := -Wl,--wrap=fbk_frame,--wrap=opendir,--wrap=fbk_file_replace))
$(O)/tests/unit/editors/test_replay.log: $(editor-tests:%=$(O)/%)

# modules: each has its folders, the pkg-config name of the library that it needs, and any objects of the library's inside
module-y += window
window-folders := fb/display/window/sdl
window-needs := sdl2
window-objects := core/text/utf8.o fb/display/layout.o
module-y += run-sdl run-allegro run-preload
run-sdl-folders := tools/run/sdl tools/run/bridge
run-sdl-needs := sdl2
run-sdl-objects := core/text/utf8.o input/usages.o
run-allegro-folders := tools/run/allegro tools/run/bridge
run-allegro-needs := allegro
run-allegro-objects := input/usages.o
run-preload-folders := tools/run/preload

# games
game-y += scroller
launcher-frame-scroller := 836
game-y += clock
launcher-frame-clock := 300
game-y += pong
launcher-frame-pong := 1125
game-y += shooter
game-y += brawl
launcher-frame-brawl := 680
game-y += quest
launcher-frame-quest := 945
