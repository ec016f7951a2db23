import pytest

from roman import from_roman, to_roman

EXAMPLES = [(1, "I"), (4, "IV"), (9, "IX"), (14, "XIV"), (1990, "MCMXC"), (3999, "MMMCMXCIX")]


@pytest.mark.parametrize("number, numeral", EXAMPLES)
def test_to_roman(number, numeral):
    assert to_roman(number) == numeral


@pytest.mark.parametrize("number, numeral", EXAMPLES)
def test_from_roman(number, numeral):
    assert from_roman(numeral) == number


@pytest.mark.parametrize("number", [0, -1, 4000])
def test_out_of_range(number):
    with pytest.raises(ValueError):
        to_roman(number)


@pytest.mark.parametrize("text", ["", "IIII", "VX", "iv"])
def test_no_numeral(text):
    with pytest.raises(ValueError):
        from_roman(text)
