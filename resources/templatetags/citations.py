from django import template

from resources.citations.html import render_cited

register = template.Library()
register.filter("cited_html", render_cited)
