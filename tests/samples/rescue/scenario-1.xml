<?xml version="1.0" encoding="UTF-8"?>
<scenario:scenario xmlns:scenario="urn:roborescue:map:scenario" xmlns:p="urn:x-mapdata:person">
  <scenario:firestation scenario:location="323"/>
  <scenario:refuge scenario:location="431"/>
  <scenario:firebrigade scenario:location="60"/>
  <scenario:fire scenario:location="334"/>
  <scenario:civilian scenario:location="334" p:gender="2" p:age="34"/>
  <scenario:civilian scenario:location="648" p:gender="1" p:age="7"/>
</scenario:scenario>
