VERSION ?= 1.0
CFLAGS ?= -O2 -g -Wall -Wextra
LDLIBS += -lm
GAMES := $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/fbkit/games

# For another CPU, give ARCH=arm64, armhf or amd64, or a CROSS_COMPILE prefix. SYSROOT names a tree that holds its fbkit.
triplet-arm64 := aarch64-linux-gnu
triplet-armhf := arm-linux-gnueabihf
triplet-amd64 := x86_64-linux-gnu
ifneq ($(filter-out $(shell dpkg --print-architecture 2>/dev/null),$(ARCH)),)
CROSS_COMPILE ?= $(or $(triplet-$(ARCH)),$(error ARCH is '$(ARCH)': use arm64, armhf or amd64))-
endif
TRIPLET := $(notdir $(CROSS_COMPILE:-=))
PROGRAM := $(TRIPLET:%=build/%/)$(NAME)
TARGET_FOLDERS := $(patsubst %,$(SYSROOT)/usr/%/pkgconfig:,$(TRIPLET)/lib lib/$(TRIPLET) $(if $(SYSROOT),local/lib lib))
TARGET_PKG_CONFIG := PKG_CONFIG_PATH= PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) PKG_CONFIG_LIBDIR=$(subst : ,:,$(TARGET_FOLDERS)) pkg-config

all: $(PROGRAM)

$(NAME): $(wildcard *.c *.h)
	$(CC) -std=gnu11 $(CFLAGS) $(filter %.c,$^) -o $@ $(shell $(PKG_CONFIG) --cflags --libs fbkit) $(LDLIBS)

build/$(TRIPLET)/$(NAME): $(wildcard *.c *.h)
	@$(TARGET_PKG_CONFIG) --exists fbkit || \
		{ echo 'There is no fbkit for $(TRIPLET): install fbkit-cross, or give SYSROOT' >&2; exit 1; }
	mkdir -p $(@D)
	$(CROSS_COMPILE)gcc -std=gnu11 $(CFLAGS) $(filter %.c,$^) -o $@ -Wl,--allow-shlib-undefined \
		$(shell $(TARGET_PKG_CONFIG) --cflags --libs fbkit) $(LDLIBS)

run: $(NAME)
	./$(NAME)

# Builds and starts it again whenever you save, and takes you back to where you were. Quit the game to start afresh.
watch:
	+exec "$(FBKIT_BIN)fbkit" watch --replay ./$(NAME)

# A picture of the game's third second. Put your own in its place if you like.
launcher.png: | $(NAME)
	FBKIT_DISPLAY=memory FBKIT_FRAMES=180 FBKIT_SHOT=$@ ./$(NAME)

# Lists the game in fbkit's launcher.
launcher: $(NAME) launcher.png
	mkdir -p "$(GAMES)" && ln -sf "$$PWD/$(NAME)" "$(GAMES)"

# A Debian package, in deb/. With KIOSK=1 the machine boots into the game, with the settings of kiosk.conf.
deb: $(PROGRAM) launcher.png
	"$(FBKIT_BIN)fbkit-deb" --version '$(VERSION)' --depends '$(DEPENDS)' --picture launcher.png \
		$(if $(filter-out 0 n no,$(KIOSK)),--kiosk kiosk.conf) $(PROGRAM) $(wildcard data)

clean:
	rm -rf $(NAME) build deb

.PHONY: all run watch launcher deb clean
