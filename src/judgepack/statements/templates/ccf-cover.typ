#page({
  set par(justify: false)
  align(center, {
    text(size: 22pt, weight: "bold", {{ title }})
    parbreak()
    {% if date %}text(size: 13pt, {{ say("ccf.date", date=date) }}){% endif %}
  })
  v(0.6em)
  set text(size: 10pt)
  let cell((is-code, value)) = if is-code { mono(value) } else { value }
  let sheet(count, ..cells) = table(
    columns: (9.5em,) + (1fr,) * count, align: left + horizon, inset: (x: 6pt, y: 5.5pt), fill: none, ..cells,
  )
  let caption(words) = block(above: 1.2em, below: 0.7em, sticky: true, text(weight: "bold", words))
  for rows in {{ cover.tables }} {
    block(breakable: false, sheet(rows.first().last().len(), ..rows.map(((label, cells)) => (label, ..cells.map(cell))).flatten()))
  }
  caption({{ say("ccf.sources") }})
  for names in {{ cover.sources }} {
    sheet(names.len(), {{ say("ccf.for_cpp") }}, ..names.map(mono))
  }
  caption({{ say("ccf.flags") }})
  sheet(1, {{ say("ccf.for_cpp") }}, {{ cover.flags }}.split().map(flag => box(mono(flag))).join(mono(" ")))
  caption({{ say("ccf.notices_heading") }})
  enum(indent: 0pt, ..{{ cover.notices }})
})
