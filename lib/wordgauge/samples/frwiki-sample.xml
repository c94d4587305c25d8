<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="fr">
  <siteinfo>
    <sitename>wordgauge sample</sitename>
    <dbname>frwiki</dbname>
    <namespaces>
      <namespace key="0" />
      <namespace key="1">Discussion</namespace>
      <namespace key="6">Fichier</namespace>
      <namespace key="14">Catégorie</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Rivière</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <model>wikitext</model>
      <text xml:space="preserve">Une '''rivière''' est un cours d’[[eau douce]] qui se jette dans un [[lac]] ou dans un autre cours d'eau.&lt;ref&gt;Note d'exemple.&lt;/ref&gt; La plupart des rivières naissent dans les montagnes, où la pluie et la neige se rassemblent. L'eau descend vite au début, puis elle ralentit quand la vallée s'élargit.

== Les gens et les rivières ==
On a toujours vécu près de l’eau, car la rivière donne du poisson et sert de route. Une petite rivière n'a que {{unité|3|m}} de large. Depuis le {{s|XIX}}, de hautes digues protègent les villages.

[[Catégorie:Eau]]</text>
    </revision>
  </page>
  <page>
    <title>Pain</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <model>wikitext</model>
      <text xml:space="preserve">Le '''pain''' est un aliment fait de [[farine]], d'eau et de sel. Le boulanger pétrit la pâte, la laisse lever et la cuit dans un [[four]] chaud.

Autrefois, les moulins étaient au bord de la rivière, et l'eau faisait tourner leurs roues. Aujourd'hui, la farine vient surtout de grandes usines.</text>
    </revision>
  </page>
  <page>
    <title>Pont</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <model>wikitext</model>
      <text xml:space="preserve">Un '''pont''' fait passer une route ou un chemin de fer au-dessus d'une rivière ou d'une vallée. Les premiers ponts étaient en bois ou en pierre. Beaucoup de villes sont nées là où un pont franchissait l'eau.</text>
    </revision>
  </page>
  <page>
    <title>Rivières</title>
    <ns>0</ns>
    <id>4</id>
    <redirect title="Rivière" />
    <revision>
      <id>4</id>
      <model>wikitext</model>
      <text xml:space="preserve">#REDIRECT [[Rivière]]</text>
    </revision>
  </page>
</mediawiki>
