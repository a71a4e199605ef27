from itertools import combinations

from render.kit.charts import apart


def test_signs_that_would_cover_each_other_move_apart_and_the_rest_stay():
    points = [(300, 150), (335, 160), (370, 150), (340, 155), (900, 400)]
    places = apart(points)
    assert (places[0], places[-1]) == (points[0], points[-1])
    assert [x for x, _ in places] == [x for x, _ in points]
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) >= 72 for a, b in combinations(places, 2))
