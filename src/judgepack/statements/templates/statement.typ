{% include "style.typ" %}
#set document(title: {{ page.title }})
#set page(footer: context if counter(page).final().first() > 1 {
  align(center, text(size: 9pt, fill: faint, counter(page).display()))
})

#title-block({{ page.title }}, ({% for label, value in page.limits %}{{ say("limits.entry", label=label, value=value) }}, {% endfor %}))
{% include "problem.typ" %}
