<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="common" tilewidth="16" tileheight="16" tilecount="14" columns="7">
 <image source="common.png" width="112" height="32" />
 <tile id="0">
  <properties>
   <property name="flags" type="int" value="2048" />
  </properties>
  <animation>
   <frame tileid="0" duration="130" />
   <frame tileid="1" duration="130" />
   <frame tileid="2" duration="130" />
   <frame tileid="3" duration="130" />
  </animation>
 </tile>
 <tile id="4">
  <properties>
   <property name="flags" type="int" value="256" />
  </properties>
  <animation>
   <frame tileid="4" duration="130" />
   <frame tileid="5" duration="130" />
   <frame tileid="6" duration="130" />
   <frame tileid="7" duration="130" />
  </animation>
 </tile>
 <tile id="8">
  <properties>
   <property name="flags" type="int" value="256" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="flags" type="int" value="0" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="flags" type="int" value="4096" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="flags" type="int" value="512" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="flags" type="int" value="1024" />
  </properties>
 </tile>
</tileset>
