<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="32" tileheight="40" tilecount="8" columns="8">
 <image source="things.png" width="256" height="40" />
 <tile id="0" type="hearth" />
 <tile id="2" type="tablet" />
 <tile id="3" type="gate" />
 <tile id="4" type="chest" />
 <tile id="7" type="lamp">
  <objectgroup>
   <object id="1" x="12" y="31" width="8" height="6" />
  </objectgroup>
 </tile>
 <tile id="1" type="brazier" />
 <tile id="6" type="flower" />
</tileset>
