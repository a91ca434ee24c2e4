"""Fill in one of the files in templates/."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from course_tools.site.prose import to_inline_html

TEMPLATES = Environment(
    loader=PackageLoader(__package__), undefined=StrictUndefined, trim_blocks=True
)
TEMPLATES.filters["markdown"] = to_inline_html


def fill(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(values)
