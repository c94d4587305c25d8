import pytest

from wordgauge.counting.settings import CountOptions
from wordgauge.refresh import estimates


@pytest.mark.parametrize(
    ("tokens", "max_order", "gigabytes"),
    [(2.1e6, 3, 0.02), (75e6, 3, 0.4), (754e6, 3, 3.1), (75e6, 5, 1.8), (754e6, 5, 15.1)],
)
def test_snapshots_that_were_measured(tokens, max_order, gigabytes):
    size = estimates.store_bytes(tokens, CountOptions(max_order=max_order))
    assert size / 1e9 == pytest.approx(gigabytes, rel=0.15)


def test_a_whole_wiki_has_fewer_tokens_to_the_byte():
    size = round(23.9e9 * estimates.BZIP2_EXPANSION)
    assert estimates.token_estimate(size, is_dump=True) == pytest.approx(2.5e9, rel=0.15)


@pytest.mark.parametrize(
    ("tokens", "smooth", "measured"), [(753e6, False, 14.3e9), (188e6, True, 14.4e9)]
)
def test_work_files_cover_those_of_the_sizing_page(tokens, smooth, measured):
    size = estimates.work_bytes(tokens, CountOptions(max_order=5, smooth=smooth))
    assert measured <= size <= 1.25 * measured
