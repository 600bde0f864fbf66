################################################################################
#
# fbkit
#
################################################################################

FBKIT_SITE = $(BR2_EXTERNAL_FBKIT_PATH)/../..
FBKIT_SITE_METHOD = local
FBKIT_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = --exclude /build
FBKIT_LICENSE = MIT
FBKIT_LICENSE_FILES = LICENSE
FBKIT_INSTALL_STAGING = YES
FBKIT_DEPENDENCIES = host-pkgconf alsa-lib libevdev

# The toolchain already knows its CPU.
FBKIT_MAKE_OPTS = $(TARGET_CONFIGURE_OPTS) PREFIX=/usr RPATH= BASELINE= $(if $(BR2_STATIC_LIBS),STATIC=1)

# $(1): fbkit's option. $(2), $(3): Buildroot's symbol and package.
define fbkit-option
FBKIT_MAKE_OPTS += CONFIG_$(1)=$(if $(BR2_PACKAGE_$(2)),y,n)
FBKIT_DEPENDENCIES += $(if $(BR2_PACKAGE_$(2)),$(3))
endef
$(eval $(call fbkit-option,DRM,LIBDRM,libdrm))
$(eval $(call fbkit-option,PNG,LIBPNG,libpng))
$(eval $(call fbkit-option,GIF,GIFLIB,giflib))
$(eval $(call fbkit-option,JPEG,JPEG_TURBO,jpeg))
$(eval $(call fbkit-option,FREETYPE,FREETYPE,freetype))
$(eval $(call fbkit-option,UNISTRING,LIBUNISTRING,libunistring))
$(eval $(call fbkit-option,SNDFILE,LIBSNDFILE,libsndfile))
$(eval $(call fbkit-option,EXPAT,EXPAT,expat))
$(eval $(call fbkit-option,CJSON,CJSON,cjson))
$(eval $(call fbkit-option,ZSTD,ZSTD,zstd))
$(eval $(call fbkit-option,GPIOD,LIBGPIOD,libgpiod))

# Buildroot has no libxmp. `fbkit pack --decode` turns modules into samples.
FBKIT_MAKE_OPTS += CONFIG_XMP=n

define FBKIT_BUILD_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(FBKIT_MAKE_OPTS)
endef

define FBKIT_INSTALL_STAGING_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(FBKIT_MAKE_OPTS) DESTDIR=$(STAGING_DIR) install
endef

define FBKIT_INSTALL_TARGET_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(FBKIT_MAKE_OPTS) DESTDIR=$(TARGET_DIR) install
endef

$(eval $(generic-package))
