<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="de">
  <siteinfo>
    <sitename>wordgauge sample</sitename>
    <dbname>dewiki</dbname>
    <namespaces>
      <namespace key="0" />
      <namespace key="1">Diskussion</namespace>
      <namespace key="6">Datei</namespace>
      <namespace key="14">Kategorie</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Fluss</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <model>wikitext</model>
      <text xml:space="preserve">Ein '''Fluss''' ist ein Gewässer, das ins Meer, in einen [[See]] oder in einen anderen Fluss fließt.&lt;ref&gt;Beispielnotiz.&lt;/ref&gt; Die meisten Flüsse entspringen in den Bergen, wo sich Regen und Schnee sammeln. Das Wasser fließt zuerst schnell und wird langsamer, wenn das Tal breiter wird.

== Menschen und Flüsse ==
Menschen leben seit jeher am Wasser, denn der Fluss gibt ihnen Fische und dient als Straße. Im Frühling überschwemmt der Fluss oft die Felder, z. B. nach starkem Regen. Seit dem 19. Jahrhundert schützen hohe Deiche viele Dörfer.

[[Kategorie:Wasser]]</text>
    </revision>
  </page>
  <page>
    <title>Brot</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <model>wikitext</model>
      <text xml:space="preserve">'''Brot''' ist ein Lebensmittel aus [[Mehl]], Wasser und Salz. Der Bäcker knetet den Teig, lässt ihn gehen und backt ihn in einem heißen [[Ofen]].

Früher standen die Mühlen am Ufer, und der Fluss drehte ihre Räder. Heute kommt das meiste Mehl aus großen Fabriken.</text>
    </revision>
  </page>
  <page>
    <title>Brücke</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <model>wikitext</model>
      <text xml:space="preserve">Eine '''Brücke''' führt eine Straße oder eine Bahn über einen Fluss oder ein Tal. Die ersten Brücken waren aus Holz oder Stein. Viele Städte entstanden dort, wo eine Brücke über das Wasser führte.</text>
    </revision>
  </page>
  <page>
    <title>Flusss</title>
    <ns>0</ns>
    <id>4</id>
    <redirect title="Fluss" />
    <revision>
      <id>4</id>
      <model>wikitext</model>
      <text xml:space="preserve">#REDIRECT [[Fluss]]</text>
    </revision>
  </page>
</mediawiki>
