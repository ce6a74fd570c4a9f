SENTENCE = {
    "en": "The points $(x_i, y_i)$ do not all lie on one line.",
    "zh": "点 $(x_i, y_i)$ 不全在同一条直线上。",
}


def check(v):
    # Checks run after the constraints, so the first two points differ.
    (x0, x1), (y0, y1) = v.x[:2], v.y[:2]
    if all((x1 - x0) * (v.y[i] - y0) == (y1 - y0) * (v.x[i] - x0) for i in range(2, v.n)):
        return "all the points lie on one line"
