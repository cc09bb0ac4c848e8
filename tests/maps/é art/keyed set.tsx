<?xml version="1.0" encoding="UTF-8"?>
<tileset name="keyed" tilewidth="12" tileheight="10" tilecount="4" columns="2">
 <tileoffset x="3" y="-2"/>
 <image source="key &amp; co.png" trans="ff00ff" width="24" height="20"/>
</tileset>
