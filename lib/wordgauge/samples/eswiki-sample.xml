<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="es">
  <siteinfo>
    <sitename>wordgauge sample</sitename>
    <dbname>eswiki</dbname>
    <namespaces>
      <namespace key="0" />
      <namespace key="1">Discusión</namespace>
      <namespace key="6">Archivo</namespace>
      <namespace key="14">Categoría</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Río</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <model>wikitext</model>
      <text xml:space="preserve">Un '''río''' es una corriente de [[agua dulce]] que llega al mar, a un [[lago]] o a otro río.&lt;ref&gt;Nota de ejemplo.&lt;/ref&gt; Casi todos los ríos nacen en las montañas, donde se juntan la lluvia y la nieve. El agua baja deprisa al principio y pierde fuerza cuando el valle se ensancha.

== La gente y los ríos ==
La gente siempre ha vivido junto al agua, porque el río da de beber, da pescado y sirve de camino. En primavera el río suele inundar los campos. ¿Por qué se quedan los agricultores? Porque esa tierra es la mejor.

[[Categoría:Agua]]</text>
    </revision>
  </page>
  <page>
    <title>Pan</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <model>wikitext</model>
      <text xml:space="preserve">El '''pan''' es un alimento hecho de [[harina]], agua y sal. El panadero mezcla la masa, la deja reposar y la cuece en un [[horno]] caliente. El pan con [[levadura]] es ligero, y el pan sin ella es plano.

Antes los molinos estaban junto al agua, y el río movía sus ruedas. Hoy casi toda la harina sale de grandes fábricas.</text>
    </revision>
  </page>
  <page>
    <title>Puente</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>3</id>
      <model>wikitext</model>
      <text xml:space="preserve">Un '''puente''' lleva una carretera o un ferrocarril por encima de un río o de un valle. Los primeros puentes eran de madera o de piedra. Muchas ciudades crecieron donde un puente cruzaba el río.</text>
    </revision>
  </page>
  <page>
    <title>Ríos</title>
    <ns>0</ns>
    <id>4</id>
    <redirect title="Río" />
    <revision>
      <id>4</id>
      <model>wikitext</model>
      <text xml:space="preserve">#REDIRECT [[Río]]</text>
    </revision>
  </page>
</mediawiki>
