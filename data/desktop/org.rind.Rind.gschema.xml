<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="rind">
  <schema id="org.rind.Rind" path="/org/rind/Rind/">
    <key name="window-width" type="i">
      <default>1360</default>
      <summary>The window’s width</summary>
    </key>
    <key name="window-height" type="i">
      <default>760</default>
      <summary>The window’s height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark</summary>
    </key>
    <key name="model" type="s">
      <default>''</default>
      <summary>The model that proposes outlines</summary>
      <description>A bundled model’s name, a path, “none”, or empty for the default model.</description>
    </key>
    <key name="device" type="s">
      <choices>
        <choice value="auto"/>
        <choice value="cpu"/>
        <choice value="cuda"/>
      </choices>
      <default>'auto'</default>
      <summary>Where the network runs</summary>
    </key>
    <key name="recent-folders" type="aay">
      <default>[]</default>
      <summary>The folders that were open, the latest first</summary>
    </key>
  </schema>
</schemalist>
