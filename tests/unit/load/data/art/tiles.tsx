<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="2" tileheight="2" margin="1" spacing="1" tilecount="4" columns="2">
 <image source="tiles.png" width="7" height="7"/>
 <tile id="0" type="wall"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
 <tile id="1" class="one-way"/>
 <tile id="2"><properties><property name="ramp_right" type="int" value="1"/></properties></tile>
 <tile id="3"><animation><frame tileid="3" duration="100"/><frame tileid="0" duration="200"/></animation></tile>
</tileset>
