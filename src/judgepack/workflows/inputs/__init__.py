"""A build's first stage: a problem's test inputs, made, validated and named."""
