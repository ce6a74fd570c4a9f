{% include "style.typ" %}
#set document(title: {{ title }})
#let heading-of(letter, title, id) = {{ say("ccf.title" if ccf else "contest.problem") }}.replace("{letter}", letter).replace("{id}", id).replace("{title}", title)

{% if ccf %}
{% include "ccf-cover.typ" %}
{% else %}
#page(align(center, {
  set par(justify: false)
  v(1fr)
  text(size: 28pt, weight: "bold", {{ title }})
  parbreak()
  text(size: 14pt, fill: faint, {{ date }})
  v(1fr)
  text(size: 14pt, weight: "bold", {{ say("contest.contents") }})
  v(0.4em)
  context {
    let starts = query(<problem-start>)
    table(
      columns: (auto, 1fr, auto, auto, auto),
      align: (center, left, right, right, right),
      stroke: (_, row) => (bottom: if row == 0 { 0.8pt } else { 0.3pt + luma(190) }),
      fill: none,
      inset: (x: 9pt, y: 7pt),
      ..("", "", {{ say("limits.time") }}, {{ say("limits.memory") }}, {{ say("contest.page_column") }}).map(text.with(size: 9.5pt, fill: faint)),
      {% for problem in problems %}
      strong({{ problem.letter }}),
      {
        show link: it => it.body
        link(starts.at({{ loop.index0 }}).location(), {{ problem.title }})
      },
      {{ problem.limits.time[1] }},
      {{ problem.limits.memory[1] }},
      str(starts.at({{ loop.index0 }}).location().page()),
      {% endfor %}
    )
  }
  v(2fr)
}))
{% endif %}

#set page(footer: context align(center, text(size: 9pt, fill: faint,
  {{ say("contest.page") }}.replace("{page}", str(here().page())).replace("{pages}", str(counter(page).final().first()))
)))

{% for problem in problems %}
#set page(header: {
  set text(size: 9pt, fill: faint)
  set par(justify: false)
  grid(columns: (1fr, 1fr), align: (left + bottom, right + bottom), {{ title }}, heading-of({{ problem.letter }}, {{ problem.title }}, {{ problem.id }}))
  v(-0.7em)
  line(length: 100%, stroke: rule)
})
#pagebreak(weak: true)
#metadata(none) <problem-start>
{% if problem.page %}
{% set page = problem.page %}
{% set say = problem.say %}
#title-block(heading-of({{ problem.letter }}, {{ problem.title }}, {{ problem.id }}), ({% for label, value in page.limits if not ccf %}{{ say("limits.entry", label=label, value=value) }}, {% endfor %}))
{% include "problem.typ" %}
{% else %}
// An unseen heading gives the problem its bookmark.
#place(hide(heading(level: 1, heading-of({{ problem.letter }}, {{ problem.title }}, {{ problem.id }}))))
#for number in range({{ problem.pdf_pages }}) {
  if number > 0 { pagebreak() }
  // It has margins of its own, so it may cover the booklet's side margins.
  place(center + horizon, image({{ problem.pdf }}, page: number + 1, width: 100% + 30mm, height: 100%, fit: "contain"))
}
{% endif %}
{% endfor %}
