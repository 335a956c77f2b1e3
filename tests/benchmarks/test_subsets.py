import pytest

from baseline.benchmarks.datasets import load_dataset


def test_a_sample_is_fixed_ordered_and_part_of_every_larger_one(flageval):
    folder = flageval([None] * 20)
    few, more, every = ([one.given_id for one in load_dataset(folder, sample=size)] for size in (3, 8, 99))
    assert few == [7, 19, 20]
    assert set(few) < set(more) and every == list(range(1, 21))


def test_designs_are_chosen_before_the_sample(scalebench):
    assert [one.id for one in load_dataset(scalebench, "val", design=["Clock"], sample=1)] == ["4"]
    with pytest.raises(ValueError, match="no design 'dial'; choose from: clock, needle"):
        load_dataset(scalebench, "val", design=["needle", "dial"])
