<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-roarbit">
    <comment>Roarbit practice or plan</comment>
    <icon name="roarbit"/>
    <glob pattern="*.roarbit"/>
  </mime-type>
</mime-info>
