<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="32" tileheight="32" tilecount="32" columns="4">
 <image source="things.png" width="128" height="256" />
 <tile id="0" type="beetle" />
 <tile id="4" type="snail" />
 <tile id="8" type="bee" />
 <tile id="12" type="bat" />
 <tile id="16" type="fish" />
 <tile id="20" type="lantern" />
 <tile id="24" type="beacon" />
 <tile id="28" type="sign" />
 <tile id="29" type="crate" />
 <tile id="30" type="mace" />
</tileset>
