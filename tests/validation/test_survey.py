import pytest
from survey.fixtures import FIXTURES, CheckedReader
from survey.inputs import INPUTS, as_bytes
from validation.native import Both

from judgepack.validation.reader import Illegal


def test_most_formats_need_no_code():
    assert len(FIXTURES) == 25
    assert sum(not fixture.checks for fixture in FIXTURES.values()) >= 17


@pytest.mark.parametrize("name", FIXTURES)
def test_legal_inputs_pass_and_near_misses_are_explained(name, tmp_path):
    fixture = FIXTURES[name]
    declared = Both(fixture.spec, tmp_path, list(fixture.subtasks.values()))
    checked = CheckedReader(fixture.spec, fixture.checks)
    for data in map(as_bytes, INPUTS[name].legal):
        assert declared.accepts(data)
        assert checked.accepts(data)
        assert not any(map(declared.accepts, (data[:-1], data + b"0\n", data[:-1] + b" \n", data[:-1] + b"\r\n")))
    for text, words in INPUTS[name].near_misses.items():
        with pytest.raises(Illegal) as refusal:
            checked.read(as_bytes(text))
        message = refusal.value.diagnostic.message
        assert words in message
        assert declared.accepts(as_bytes(text)) == any(check.name in message for check in fixture.checks)
