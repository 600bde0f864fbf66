<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="island" tilewidth="16" tileheight="16" tilecount="240" columns="16">
 <image source="island.png" width="256" height="240" />
 <tile id="1">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="1" duration="260" />
   <frame tileid="17" duration="260" />
   <frame tileid="33" duration="260" />
   <frame tileid="49" duration="260" />
  </animation>
 </tile>
 <tile id="2">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="2" duration="260" />
   <frame tileid="18" duration="260" />
   <frame tileid="34" duration="260" />
   <frame tileid="50" duration="260" />
  </animation>
 </tile>
 <tile id="3">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="3" duration="260" />
   <frame tileid="19" duration="260" />
   <frame tileid="35" duration="260" />
   <frame tileid="51" duration="260" />
  </animation>
 </tile>
 <tile id="4">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="4" duration="260" />
   <frame tileid="20" duration="260" />
   <frame tileid="36" duration="260" />
   <frame tileid="52" duration="260" />
  </animation>
 </tile>
 <tile id="5">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="5" duration="260" />
   <frame tileid="21" duration="260" />
   <frame tileid="37" duration="260" />
   <frame tileid="53" duration="260" />
  </animation>
 </tile>
 <tile id="6">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="6" duration="260" />
   <frame tileid="22" duration="260" />
   <frame tileid="38" duration="260" />
   <frame tileid="54" duration="260" />
  </animation>
 </tile>
 <tile id="7">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="7" duration="260" />
   <frame tileid="23" duration="260" />
   <frame tileid="39" duration="260" />
   <frame tileid="55" duration="260" />
  </animation>
 </tile>
 <tile id="8">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="8" duration="260" />
   <frame tileid="24" duration="260" />
   <frame tileid="40" duration="260" />
   <frame tileid="56" duration="260" />
  </animation>
 </tile>
 <tile id="9">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="9" duration="260" />
   <frame tileid="25" duration="260" />
   <frame tileid="41" duration="260" />
   <frame tileid="57" duration="260" />
  </animation>
 </tile>
 <tile id="10">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="10" duration="260" />
   <frame tileid="26" duration="260" />
   <frame tileid="42" duration="260" />
   <frame tileid="58" duration="260" />
  </animation>
 </tile>
 <tile id="11">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="11" duration="260" />
   <frame tileid="27" duration="260" />
   <frame tileid="43" duration="260" />
   <frame tileid="59" duration="260" />
  </animation>
 </tile>
 <tile id="12">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="12" duration="260" />
   <frame tileid="28" duration="260" />
   <frame tileid="44" duration="260" />
   <frame tileid="60" duration="260" />
  </animation>
 </tile>
 <tile id="13">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="13" duration="260" />
   <frame tileid="29" duration="260" />
   <frame tileid="45" duration="260" />
   <frame tileid="61" duration="260" />
  </animation>
 </tile>
 <tile id="14">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="14" duration="260" />
   <frame tileid="30" duration="260" />
   <frame tileid="46" duration="260" />
   <frame tileid="62" duration="260" />
  </animation>
 </tile>
 <tile id="15">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="15" duration="260" />
   <frame tileid="31" duration="260" />
   <frame tileid="47" duration="260" />
   <frame tileid="63" duration="260" />
  </animation>
 </tile>
 <tile id="220">
  <animation>
   <frame tileid="220" duration="80" />
   <frame tileid="221" duration="80" />
   <frame tileid="222" duration="80" />
   <frame tileid="223" duration="80" />
  </animation>
 </tile>
</tileset>
