<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="80" tileheight="96" tilecount="6" columns="6">
 <tileoffset x="-32" y="0" />
 <image source="props.png" width="480" height="96" />
</tileset>
