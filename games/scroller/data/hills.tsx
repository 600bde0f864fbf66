<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="hills" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="hills.png" width="256" height="128" />
 <tile id="0" type="solid" />
 <tile id="1" type="solid" />
 <tile id="2" type="solid" />
 <tile id="3" type="solid" />
 <tile id="4" type="solid" />
 <tile id="5" type="solid" />
 <tile id="6" type="solid" />
 <tile id="7" type="solid" />
 <tile id="8" type="solid" />
 <tile id="9" type="solid" />
 <tile id="10" type="solid" />
 <tile id="11" type="solid" />
 <tile id="12" type="solid" />
 <tile id="13" type="solid" />
 <tile id="14" type="solid" />
 <tile id="15" type="solid" />
 <tile id="16" type="solid" />
 <tile id="17" type="solid" />
 <tile id="18" type="solid" />
 <tile id="19" type="solid" />
 <tile id="20" type="solid" />
 <tile id="21" type="solid" />
 <tile id="22" type="solid" />
 <tile id="23" type="solid" />
 <tile id="24" type="solid" />
 <tile id="25" type="solid" />
 <tile id="26" type="solid" />
 <tile id="27" type="solid" />
 <tile id="28" type="solid" />
 <tile id="29" type="solid" />
 <tile id="30" type="solid" />
 <tile id="31" type="solid" />
 <tile id="32" type="solid" />
 <tile id="33" type="solid" />
 <tile id="34" type="solid" />
 <tile id="35" type="solid" />
 <tile id="36" type="solid" />
 <tile id="37" type="solid" />
 <tile id="38" type="solid" />
 <tile id="39" type="solid" />
 <tile id="40" type="solid" />
 <tile id="41" type="solid" />
 <tile id="42" type="solid" />
 <tile id="43" type="solid" />
 <tile id="44" type="solid" />
 <tile id="45" type="solid" />
 <tile id="46" type="solid" />
 <tile id="47" type="solid" />
 <tile id="48" type="solid" />
 <tile id="49" type="solid" />
 <tile id="50" type="solid" />
 <tile id="51" type="solid" />
 <tile id="52" type="solid" />
 <tile id="53" type="solid" />
 <tile id="54" type="solid" />
 <tile id="55" type="solid" />
 <tile id="56" type="solid" />
 <tile id="57" type="solid" />
 <tile id="58" type="solid" />
 <tile id="59" type="solid" />
 <tile id="60" type="solid" />
 <tile id="61" type="solid" />
 <tile id="62" type="solid" />
 <tile id="63" type="solid" />
 <tile id="64">
  <properties>
   <property name="ramp_left" type="int" value="0" />
   <property name="ramp_right" type="int" value="16" />
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="ramp_left" type="int" value="0" />
   <property name="ramp_right" type="int" value="16" />
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="ramp_left" type="int" value="0" />
   <property name="ramp_right" type="int" value="16" />
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="ramp_left" type="int" value="0" />
   <property name="ramp_right" type="int" value="16" />
  </properties>
 </tile>
 <tile id="68" type="solid" />
 <tile id="69" type="solid" />
 <tile id="70" type="solid" />
 <tile id="71" type="solid" />
 <tile id="72">
  <properties>
   <property name="ramp_left" type="int" value="16" />
   <property name="ramp_right" type="int" value="0" />
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="ramp_left" type="int" value="16" />
   <property name="ramp_right" type="int" value="0" />
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="ramp_left" type="int" value="16" />
   <property name="ramp_right" type="int" value="0" />
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="ramp_left" type="int" value="16" />
   <property name="ramp_right" type="int" value="0" />
  </properties>
 </tile>
 <tile id="76" type="solid" />
 <tile id="77" type="solid" />
 <tile id="78" type="solid" />
 <tile id="79" type="solid" />
 <tile id="80">
  <properties>
   <property name="ramp_left" type="int" value="0" />
   <property name="ramp_right" type="int" value="8" />
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="ramp_left" type="int" value="0" />
   <property name="ramp_right" type="int" value="8" />
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="ramp_left" type="int" value="0" />
   <property name="ramp_right" type="int" value="8" />
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="ramp_left" type="int" value="0" />
   <property name="ramp_right" type="int" value="8" />
  </properties>
 </tile>
 <tile id="84" type="solid" />
 <tile id="85" type="solid" />
 <tile id="86" type="solid" />
 <tile id="87" type="solid" />
 <tile id="88">
  <properties>
   <property name="ramp_left" type="int" value="8" />
   <property name="ramp_right" type="int" value="16" />
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="ramp_left" type="int" value="8" />
   <property name="ramp_right" type="int" value="16" />
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="ramp_left" type="int" value="8" />
   <property name="ramp_right" type="int" value="16" />
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="ramp_left" type="int" value="8" />
   <property name="ramp_right" type="int" value="16" />
  </properties>
 </tile>
 <tile id="92" type="solid" />
 <tile id="93" type="solid" />
 <tile id="94" type="solid" />
 <tile id="95" type="solid" />
 <tile id="96">
  <properties>
   <property name="ramp_left" type="int" value="16" />
   <property name="ramp_right" type="int" value="8" />
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="ramp_left" type="int" value="16" />
   <property name="ramp_right" type="int" value="8" />
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="ramp_left" type="int" value="16" />
   <property name="ramp_right" type="int" value="8" />
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="ramp_left" type="int" value="16" />
   <property name="ramp_right" type="int" value="8" />
  </properties>
 </tile>
 <tile id="100" type="solid" />
 <tile id="101" type="solid" />
 <tile id="102" type="solid" />
 <tile id="103" type="solid" />
 <tile id="104">
  <properties>
   <property name="ramp_left" type="int" value="8" />
   <property name="ramp_right" type="int" value="0" />
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="ramp_left" type="int" value="8" />
   <property name="ramp_right" type="int" value="0" />
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="ramp_left" type="int" value="8" />
   <property name="ramp_right" type="int" value="0" />
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="ramp_left" type="int" value="8" />
   <property name="ramp_right" type="int" value="0" />
  </properties>
 </tile>
 <tile id="108" type="solid" />
 <tile id="109" type="solid" />
 <tile id="110" type="solid" />
 <tile id="111" type="solid" />
 <tile id="112" type="one_way" />
 <tile id="113" type="one_way" />
 <tile id="114" type="one_way" />
 <tile id="115" type="breakable" />
 <wangsets>
  <wangset name="ground" type="edge" tile="-1">
   <wangcolor name="ground" color="#00ff00" tile="-1" probability="1" />
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="4" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="6" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="7" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="8" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="9" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="10" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="11" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="12" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="13" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="14" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="15" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
 </wangsets>
</tileset>
