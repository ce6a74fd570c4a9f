{% for each in sample.listings %}
#heading(level: 2, {{ say("ccf.heading", heading=say("ccf.sample_input" if loop.first else "ccf.sample_output", number=sample.number)) }})
#block(stroke: rule, inset: (x: 8pt, y: 7pt), width: 100%, breakable: {{ each.lines(82) | length > 12 }}, listing({{ each.lines(82) }}))
{% endfor %}
