<?xml version="1.0" encoding="UTF-8"?>
<scenario:scenario xmlns:scenario="urn:roborescue:map:scenario" xmlns:p="urn:x-mapdata:person">
  <scenario:firestation scenario:location="4"/>
  <scenario:policeoffice scenario:location="2"/>
  <scenario:ambulancecentre scenario:location="3"/>
  <scenario:refuge scenario:location="6"/>
  <scenario:firebrigade scenario:location="23"/>
  <scenario:policeforce scenario:location="26"/>
  <scenario:ambulanceteam scenario:location="28"/>
  <scenario:fire scenario:location="5"/>
  <scenario:civilian scenario:location="2" p:gender="1" p:age="8"/>
  <scenario:civilian scenario:location="2" p:gender="2" p:age="61"/>
  <scenario:civilian scenario:location="3" p:gender="2" p:age="21"/>
  <scenario:civilian scenario:location="2" p:gender="1" p:age="48"/>
  <scenario:civilian scenario:location="3" p:gender="2" p:age="74"/>
  <scenario:civilian scenario:location="2" p:gender="2" p:age="34"/>
  <scenario:civilian scenario:location="2" p:gender="1" p:age="21"/>
  <scenario:civilian scenario:location="3" p:gender="2" p:age="8"/>
  <scenario:civilian scenario:location="2" p:gender="1" p:age="34"/>
  <scenario:civilian scenario:location="3" p:gender="2" p:age="48"/>
  <scenario:civilian scenario:location="2" p:gender="1" p:age="74"/>
  <scenario:civilian scenario:location="3" p:gender="1" p:age="61"/>
</scenario:scenario>
