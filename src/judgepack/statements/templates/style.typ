// Paper, fonts and the look of each element, for statements, editorials and the booklet.
#let rule = 0.5pt + luma(150)
#let shade = luma(244)
#let faint = luma(90)
#let horizontalrule = line(length: 100%, stroke: rule)
#let fonts = {{ fonts }}
// In Chinese and Japanese, quotation marks and dashes come from the CJK font.
#let latin(name) = if {{ language }} in ("zh", "ja") { (name: name, covers: "latin-in-cjk") } else { name }

#set page(paper: "a4", margin: (x: 22mm, top: 24mm, bottom: 22mm))
#set text(font: (latin("New Computer Modern"), ..fonts, "Libertinus Serif"), size: 11pt, lang: {{ language }}, region: {{ region }})
#set par(justify: true, leading: if {{ language }} in ("zh", "ja") { 0.85em } else { 0.65em })
#set list(indent: 0.6em, spacing: 0.85em)
#set enum(indent: 0.6em, spacing: 0.85em)
#set figure(numbering: none)
#set table(inset: (x: 8pt, y: 6pt), stroke: rule, fill: (_, row) => if row == 0 { shade })
#set table.hline(stroke: rule)
#show figure.where(kind: table): set block(breakable: true)
#show table: set par(justify: false)
#show table.cell: it => if it.rowspan > 1 { align(horizon, it) } else { it }
#show math.equation: set text(font: ("New Computer Modern Math", ..fonts))
// A formula that is wider than the page shrinks to fit.
#show math.equation.where(block: true): it => layout(room => {
  let factor = calc.min(1, room.width / calc.max(1pt, measure(it).width)) * 100%
  block(width: 100%, align(center, scale(factor, reflow: true, it)))
})
// Code, samples and the input's layout run from left to right in every language.
#show raw: set text(font: ("DejaVu Sans Mono", ..fonts), size: 9pt, dir: ltr)
#show raw.where(block: true): block.with(fill: shade, inset: 7pt, width: 100%)
#show raw.where(block: false): highlight.with(fill: luma(236), extent: 1pt, top-edge: 0.9em, bottom-edge: -0.3em)
// Short code is one piece: a break after the minus of `-d6` would read as a hyphen.
#show raw.where(block: false): it => if it.text.len() <= 24 { box(it) } else { it }
#show quote.where(block: true): set block(above: 0.9em, below: 1.1em)
#show regex("[A-Za-z]’[A-Za-z]"): set text(font: "New Computer Modern")
// CJK fonts have no italics.
#show emph: it => { show regex("\\p{Han}+"): set text(weight: "bold"); it }
#show link: underline
#show heading: set block(above: 1.4em, below: 0.85em)
#show heading.where(level: 1): set text(size: 19pt)
#show heading.where(level: 2): set text(size: 13pt)
#show quote.where(block: true): it => block(
  fill: shade, stroke: (left: 2pt + luma(190)), inset: (x: 11pt, y: 9pt), width: 100%,
  { set par(justify: false, leading: 0.75em); set text(dir: ltr); it.body },
)

{% if ccf %}
#show heading.where(level: 2): set text(size: 12pt)
// The table of points is read as a whole.
#show figure.where(kind: table): it => context {
  set block(breakable: measure(it.body).height > 120mm)
  align(center, block(it.body))
}
{% endif %}

#let mono(words) = text(font: ("DejaVu Sans Mono", ..fonts), size: 9pt, ligatures: false, words)

#let title-block(title, limits) = align(center, {
  set par(justify: false)
  heading(level: 1, title)
  text(size: 10pt, fill: faint, limits.map(box).join(h(2em)) + [])
  v(0.3em)
})

// An arrow in the margin marks a line that goes on from the one above.
#let listing(lines) = {
  set par(justify: false, leading: 0.5em)
  set text(font: ("DejaVu Sans Mono", ..fonts), size: 9pt, dir: ltr, ligatures: false, overhang: false, cjk-latin-spacing: none)
  for (continued, line) in lines {
    if continued { box(width: 0pt, move(dx: -6.5pt, text(size: 8pt, fill: faint, "↪"))) }
    line + " "
    linebreak()
  }
}

// A sample that is explained stays on a page with the start of its explanation.
#let sample-table(columns, labels, cells, lines, explained: false) = block(breakable: lines > 25, sticky: explained, table(
  columns: (1fr,) * columns,
  inset: (x: 8pt, y: 5pt),
  stroke: (_, row) => (x: rule, top: if row <= 1 { rule } else { 0pt }, bottom: rule),
  table.header(..labels.map(label => text(size: 9.5pt, weight: "bold", label))),
  ..cells,
))
