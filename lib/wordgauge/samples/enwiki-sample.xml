<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>wordgauge sample</sitename>
    <dbname>enwiki</dbname>
    <namespaces>
      <namespace key="0" />
      <namespace key="1">Talk</namespace>
      <namespace key="6">File</namespace>
      <namespace key="14">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>River</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <model>wikitext</model>
      <text xml:space="preserve">A '''river''' is a stream of [[fresh water]] that flows to the sea, to a [[lake]] or into another river.&lt;ref&gt;Sample note.&lt;/ref&gt; Most rivers begin in the hills, where rain and melting snow collect. The water runs quickly at first, and it slows down as the valley grows wider.

[[File:River.jpg|thumb|A slow river in [[summer]]]]
== People and rivers ==
People have always lived near the river, because the river gives them water, fish and a way to travel. A small river may be only {{convert|3|m|ft}} wide, but a large one can carry ships. In spring the river often floods the fields, e.g. after heavy rain. A farmer’s best land is usually next to the water.

== References ==
* Sample sources are left out of the counts.

[[Category:Water]]</text>
    </revision>
  </page>
  <page>
    <title>Bread</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <model>wikitext</model>
      <text xml:space="preserve">'''Bread''' is a food made of [[flour]], water and salt. The baker mixes the dough, lets it rise and bakes it in a hot [[oven]]. Bread that is made with [[yeast]] is light, and bread without it is flat.

== History ==
Mills once stood by the river, where the water turned their wheels. Today most of the flour comes from large factories. Many people still bake their own bread at the weekend, and they don't need much to do it.</text>
    </revision>
  </page>
  <page>
    <title>Bridge</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <model>wikitext</model>
      <text xml:space="preserve">A '''bridge''' carries a road or a railway over a river or a valley. The first bridges were made of wood or stone. Modern bridges are made of [[steel]] and [[concrete]], and the longest cross the sea.

Towns often grew where a bridge crossed the river. Traders stopped there to sell bread, fish and salt.</text>
    </revision>
  </page>
  <page>
    <title>Rivers</title>
    <ns>0</ns>
    <id>4</id>
    <redirect title="River" />
    <revision>
      <id>4</id>
      <model>wikitext</model>
      <text xml:space="preserve">#REDIRECT [[River]]</text>
    </revision>
  </page>
</mediawiki>
