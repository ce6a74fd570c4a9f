"""What a source may not do, and what an import leaves alone."""

import struct
import tracemalloc
import zipfile

import pytest
from formats.readers.packages import Arrival, Link, as_folder, as_zip, doubling, inside

from judgepack.diagnostics import Rejected
from judgepack.formats.readers import tree
from judgepack.workspace.model import MIB

PAIR = doubling("", 1)
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(15))


def refused(space, source, cause):
    with pytest.raises(Rejected, match=cause):
        Arrival(space, source)
    assert [path.name for path in space.root.rglob("*")] == ["problems"]


@pytest.mark.parametrize("name", ["../2.in", "/2.in", "a/../../2.in", "..\\2.in", "C:\\2.in"])
def test_paths_that_leave_the_archive(space, tmp_path, name):
    refused(space, as_zip(tmp_path / "p", PAIR | {name: "2"}), "leaves the archive")


@pytest.mark.parametrize("pack", [as_folder, as_zip])
@pytest.mark.parametrize(
    ("links", "cause"),
    [
        ({"2.in": "../../../outside"}, "leaves the package"),
        ({"2.in": "{outside}"}, "leaves the package"),
        ({"a/up": "..", "2.in": "a/up/../../../outside"}, "leaves the package"),
        ({"2.in": "nothing"}, "points to nothing"),
        ({"2.in": "3.in", "3.in": "2.in"}, "in a circle"),
        ({"again": "."}, "in a circle"),
        ({"group": "../../../elsewhere"}, "leaves the package"),
    ],
)
def test_bad_links(space, tmp_path, pack, links, cause):
    (outside := tmp_path / "outside").write_text("2\n")
    files = {name: Link(target.format(outside=outside)) for name, target in links.items()}
    refused(space, pack(tmp_path / "p", inside("data/secret", PAIR | files)), cause)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.xml": '<!DOCTYPE p [<!ENTITY a "aa">]><problem>&a;</problem>'}, "entities"),
        ({"a.xml": '<!DOCTYPE fps [<!ENTITY a SYSTEM "1.in">]><fps><item><title>&a;</title></item></fps>'}, "entities"),
        ({"a.xml": "<fps>" + "<a>" * 100}, "levels"),
        ({"a.xml": "<fps><item>"}, "not well-formed"),
        ({"testdata/config.yaml": LAUGHS}, "50,000 values"),
        ({"testdata/config.yaml": "[" * 5000}, "20 levels"),
        ({"README": ""}, "no problem was found"),
    ],
)
def test_bad_descriptions(space, tmp_path, files, cause):
    refused(space, as_folder(tmp_path / "p", files), cause)


@pytest.mark.parametrize(("size", "cause"), [(300 * MIB, "limit of 256 MiB"), (3000 * MIB, "limit of 4 GiB")])
def test_sizes_are_refused_before_anything_is_unpacked(space, tmp_path, size, cause):
    data = bytearray((source := as_zip(tmp_path / "p", PAIR)).read_bytes())
    for entry in (data.index(b"PK\1\2"), data.rindex(b"PK\1\2")):
        struct.pack_into("<I", data, entry + 24, size)
    source.write_bytes(data)
    refused(space, source, cause)


def test_too_many_files(space, tmp_path, monkeypatch):
    monkeypatch.setattr(tree, "MAX_FILES", 5)
    refused(space, as_zip(tmp_path / "p", doubling("", 1, 2, 3)), "limit of 5 files")


def test_a_damaged_problem_is_listed_and_leaves_nothing(space, tmp_path):
    with zipfile.ZipFile(source := tmp_path / "p.zip", "w") as archive:
        for name, text in (inside("a/data/secret", PAIR) | inside("b/data/secret", doubling("", 77777))).items():
            archive.writestr(name, text)
    source.write_bytes(source.read_bytes().replace(b"155554\n", b"155555\n"))
    assert "77777.ans: NOT imported: this cannot be unpacked" in Arrival(space, source).said
    assert sorted(path.name for path in (*space.root.iterdir(), *space.root.glob("problems/*"))) == ["a", "problems"]


@pytest.mark.parametrize("name", ["data", "data/secret", "output_validators", "output_validators/check"])
def test_a_link_that_may_stand_for_the_tests_or_the_checker(space, tmp_path, name):
    files = {"problem.yaml": "validation: custom", "submissions/accepted/a.py": "", name: Link("../../../away")}
    tests = {} if name.startswith("data") else doubling("data/secret/", 1)
    refused(space, as_folder(tmp_path / "p", files | tests), "leaves the package")


def test_a_pointer_of_git_lfs_is_no_test(space, tmp_path):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 12345\n"
    refused(space, as_folder(tmp_path / "p", inside("data/secret", PAIR | {"1.in": pointer})), "Git LFS")


def test_the_command_names_every_test_that_it_makes_public(space, tmp_path):
    source = as_folder(tmp_path / "p", doubling("data/sample/", 1, 2) | doubling("data/secret/example-", 3))
    assert "public, as samples: p/data/sample/1.in, p/data/sample/2.in\n" in space.run("import", source).text


@pytest.mark.parametrize("name", ["1.in", "a.xml"])
def test_memory_does_not_grow_with_the_tests(space, tmp_path, name):
    test = b"123456789\n" * (4 * MIB)
    whole = b"<fps><item><test_input><![CDATA[%s]]></test_input><test_output/></item></fps>" % test
    source = as_zip(tmp_path / "p", {"1.ans": "", name: whole if name == "a.xml" else test})
    tracemalloc.start()
    got = Arrival(space, source)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert got.problem.own_tests[0].input.read_bytes() == test
    assert peak < len(test) / 4


def test_the_command_runs_nothing_and_overwrites_nothing(space, tmp_path):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    programs = ("input_validators/v.py", "output_validator/build", "submissions/accepted/a.py")
    source = as_folder(tmp_path / "p", doubling("data/secret/", 1) | dict.fromkeys(programs, script))
    result = space.json("import", source, "--id", "mine")
    assert result["ok"] and [(each["problem"], each["tests"]) for each in result["problems"]] == [("mine", 1)]
    assert not (tmp_path / "ran").exists()
    before = space.files("**/*")
    assert "already exists" in space.run("import", source, "--id", "mine", code=2).text
    space.run("import", source, "--id", "../mine", code=2)
    space.run("import", tmp_path / "absent.zip", code=2)
    assert not space.json("import", source / "submissions", code=1)["ok"]
    assert space.files("**/*") == before


def with_unmarked_names(path, files, encoding):
    """`@@` in a name becomes 加法, and `==` becomes 乘法."""
    width = len("加法".encode(encoding)) // 2
    source = as_zip(path, {name.replace("@", "@" * width).replace("=", "=" * width): files[name] for name in files})
    data = source.read_bytes().replace(b"@@" * width, "加法".encode(encoding))
    source.write_bytes(data.replace(b"==" * width, "乘法".encode(encoding)))
    return source


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_names_that_a_zip_does_not_mark(space, tmp_path, encoding):
    source = with_unmarked_names(tmp_path / "p", doubling("@@/", 1, 2) | doubling("==/", 1, 2, 3), encoding)
    assert {each.title: each.tests for each in Arrival(space, source).made} == {"加法": 2, "乘法": 3}


def test_names_in_an_encoding_that_cannot_be_told(space, tmp_path):
    refused(space, with_unmarked_names(tmp_path / "p", doubling("@@/", 1), "shift_jis"), "how this name is encoded")
