include $(BR2_EXTERNAL_FBKIT_PATH)/package/fbkit/fbkit.mk
