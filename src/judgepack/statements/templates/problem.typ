{% for part in page.parts %}
{% if part.heading %}#heading(level: 2, {{ part.heading }}){% endif %}
{% for piece in part.pieces %}
{% if piece is not none %}
#{{ piece }}
{% else %}
{% for sample, explanation in page.samples %}
{% if sample.interactive %}
#heading(level: 3, {{ say("samples.interaction", number=sample.number) }})
#sample-table(2, ({{ say("samples.judge") }}, {{ say("samples.solution") }}), (
  {% for turn in sample.listings %}
  {% if turn.label == say("samples.judge") %}listing({{ turn.lines(39) }}), [],{% else %}[], listing({{ turn.lines(39) }}),{% endif %}
  {% endfor %}
), {{ sample.height }}, explained: {{ explanation is not none }})
{% elif ccf %}
{% include "ccf-sample.typ" %}
{% elif sample.narrow %}
#sample-table({{ sample.listings | length }}, {{ sample.listings | map(attribute="label") | list }}, (
  {% for each in sample.listings %}listing({{ each.lines(39) }}),{% endfor %}
), {{ sample.height }}, explained: {{ explanation is not none }})
{% else %}
{% for each in sample.listings %}
#sample-table(1, ({{ each.label }},), (listing({{ each.lines(82) }}),), {{ each.lines(82) | length }})
{% endfor %}
{% endif %}
{% if sample.shortened %}#text(fill: faint, {{ say("samples.shortened") }}){% for file in sample.files %}#h(0.8em)#raw({{ file }}){% endfor %}{% endif %}

{% if explanation and ccf %}#heading(level: 2, {{ say("ccf.heading", heading=say("samples.explanation", number=sample.number)) }}){% endif %}
{% if explanation %}#{{ explanation }}{% endif %}
{% endfor %}
{% endif %}
{% endfor %}
{% endfor %}
