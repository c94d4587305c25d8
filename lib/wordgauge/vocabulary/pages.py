"""Self-contained HTML pages. Other packages can include ``page.css`` for the same look."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

TEMPLATES = Path(__file__).parent / "templates"


@cache
def environment() -> Environment:
    """Escapes every value, so that names and words stay text."""
    result = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    result.filters["count"] = lambda value: f"{value:,.0f}"
    result.filters["percent"] = lambda share: f"{100 * share:.0f}%"
    return result


def render_page(template: str, **values: object) -> bytes:
    return environment().get_template(template).render(**values).encode()
