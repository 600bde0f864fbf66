<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tall" tilewidth="48" tileheight="64" tilecount="10" columns="10">
 <tileoffset x="-16" y="0" />
 <image source="tall.png" width="480" height="64" />
 <tile id="0" type="solid">
  <objectgroup>
   <object id="1" x="16" y="51" width="16" height="11">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="solid">
  <objectgroup>
   <object id="1" x="16" y="51" width="16" height="11">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="solid">
  <objectgroup>
   <object id="1" x="19" y="53" width="10" height="8">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="solid">
  <objectgroup>
   <object id="1" x="16" y="51" width="16" height="10" />
  </objectgroup>
 </tile>
 <tile id="4" type="solid">
  <objectgroup>
   <object id="1" x="16" y="51" width="16" height="10" />
  </objectgroup>
 </tile>
 <tile id="5" type="solid">
  <objectgroup>
   <object id="1" x="16" y="51" width="16" height="10" />
  </objectgroup>
 </tile>
 <tile id="6" type="solid">
  <objectgroup>
   <object id="1" x="15" y="50" width="19" height="12">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="breakable">
  <objectgroup>
   <object id="1" x="16" y="48" width="16" height="16" />
  </objectgroup>
 </tile>
 <tile id="8" type="solid">
  <objectgroup>
   <object id="1" x="16" y="54" width="16" height="7" />
  </objectgroup>
 </tile>
 <tile id="9" type="breakable">
  <objectgroup>
   <object id="1" x="17" y="51" width="14" height="10">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
</tileset>
