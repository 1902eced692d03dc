<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="32" tileheight="32" tilecount="12" columns="4">
 <image source="tiles.png" width="128" height="96"/>
 <tile id="3" type="wall"/>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="water"/>
 <tile id="6" type="wall"/>
</tileset>
