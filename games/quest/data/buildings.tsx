<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="buildings" tilewidth="96" tileheight="88" tilecount="7" columns="7">
 <image source="buildings.png" width="672" height="88" />
 <tile id="0" type="house">
  <objectgroup>
   <object id="1" x="17" y="50" width="62" height="36" />
  </objectgroup>
 </tile>
 <tile id="1" type="house">
  <objectgroup>
   <object id="1" x="17" y="50" width="62" height="36" />
  </objectgroup>
 </tile>
 <tile id="2" type="portico">
  <objectgroup>
   <object id="1" x="4" y="40" width="30" height="46" />
   <object id="2" x="62" y="40" width="30" height="46" />
  </objectgroup>
 </tile>
 <tile id="3" type="boat">
  <objectgroup>
   <object id="1" x="27" y="70" width="42" height="15">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="well">
  <objectgroup>
   <object id="1" x="31" y="64" width="34" height="21">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="400" />
   <frame tileid="6" duration="400" />
  </animation>
 </tile>
</tileset>
