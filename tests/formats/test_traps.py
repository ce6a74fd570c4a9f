"""The particular ways in which each judge would misread an archive."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from formats.making import PARTIAL_CHECKER, SECTIONS, SLY_CHECKER, TWO_SUBTASKS, digits

from judgepack.finished import Judged, Result, Verdict
from judgepack.formats import registry
from judgepack.formats.parts import CHUNK
from judgepack.workspace.model import MIB

INTERACTOR = "def interact(v, solution):\n    solution.send(v.n)\n    return solution.int() == v.n\n"


def interactive(make):
    make.space.write("checkers/echo.py", INTERACTOR)
    sample = make.test(1, sample=True, answer=b"", transcript=make.engine.store.put_bytes(b"<1\n>yes\n"))
    return make.finish("interactor: echo.py", [sample, make.test(2, answer=b"")])


class TestIcpc:
    def test_letter_case_matters_to_domjudge_unless_the_problem_says_not(self, make):
        assert make.export("domjudge").yaml("problem.yaml")["validator_flags"] == "case_sensitive"
        config = make.export("domjudge", make.finish("checker: caseless")).yaml("problem.yaml")
        assert (config["validation"], config.get("validator_flags")) == ("default", None)

    def test_2025_type_is_one_word_where_it_can_be(self, make):
        finished = interactive(make)
        assert make.export("icpc-2025", finished).yaml("problem.yaml")["type"] == "interactive"
        tests = (*finished.tests[:1], make.test(2, ["small", "full"], answer=b""))
        scored = make.finish(f"interactor: echo.py\n{TWO_SUBTASKS}", tests)
        assert make.export("icpc-2025", scored).yaml("problem.yaml")["type"] == ["scoring", "interactive"]

    def test_2025_python_validator_of_several_files_is_a_package(self, make):
        make.space.write("checkers/two.py", "import sys, verdicts\nsys.exit(verdicts.RIGHT)\n")
        make.space.write("checkers/verdicts.py", "RIGHT = 42\n")
        files = make.export("icpc-2025", make.finish("checker: two.py")).under("output_validator/")
        assert {"__init__.py", "__main__.py", "two.py", "verdicts.py"} <= set(files)

    def test_2025_gives_the_validator_its_arguments_in_both_groups(self, make):
        archive = make.export("icpc-2025")
        for group in ("sample", "secret"):
            assert archive.yaml(f"{group}/test_group.yaml") == {"output_validator_args": ["case_sensitive"]}

    def test_2025_time_limit_is_a_multiple_of_its_resolution(self, make):
        limits = make.export("icpc-2025", make.finish(time_limit=1.5)).yaml("problem.yaml")["limits"]
        assert (limits["time_limit"], limits["time_resolution"], limits["memory"], limits["output"]) == (
            1.5,
            0.5,
            64,
            64,
        )

    def test_2025_downloads_of_an_interactive_sample_come_from_the_transcript(self, make):
        archive = make.export("icpc-2025", interactive(make))
        assert (archive.text("0001-case.in.download"), archive.text("0001-case.ans.download")) == ("1\n", "yes\n")

    def test_samples_are_shown_as_their_author_wrote_them_or_there_is_a_warning(self, make):
        make.space.write("problems/sum/samples/case.in", "1\n1\n")
        make.space.write("problems/sum/samples/case.ans.statement", "shown\n")
        finished = make.finish()
        assert make.export("icpc-2025", finished).text("0001-case.ans.statement") == "shown\n"
        assert make.export("uoj", finished).text("download/sample1.ans") == "shown\n"
        assert make.export("cms", finished).text("att/output0.txt") == "shown\n"
        assert make.export("fps", finished).xml.findtext("item/sample_output") == "shown\n"
        for name in ("icpc", "domjudge"):
            assert "not the .statement files" in make.export(name, finished).warnings

    def test_one_second_needs_no_pacer_and_a_fraction_is_reported(self, make):
        assert make.export("icpc").under("submissions/") == ["accepted/sum.py"]
        archive = make.export("icpc", make.finish(time_limit=1.5))
        assert "will allow 2 s in place of 1.5 s" in archive.said
        assert archive.text(".timelimit") == "1.5\n"

    def test_a_limit_that_cannot_be_paced_is_reported(self, make):
        archive = make.export("icpc", make.finish(time_limit=3.0, solutions=()))
        assert "derive a time limit of its own" in archive.said
        assert "time_multiplier" not in archive.text("problem.yaml")

    @pytest.mark.parametrize("name", ["icpc", "icpc-2025"])
    def test_python_solutions_in_too_little_memory_for_pypy(self, make, name):
        assert "may fail there" in make.export(name).said
        make.space.write("reference/sum/accepted/sum.cpp", "int main() {}\n")
        archive = make.export(name)
        assert "submissions_not_run/ holds accepted/sum.py" in archive.warnings
        assert archive.under("submissions_not_run/") == ["accepted/sum.py"]
        assert archive.under("submissions/") == ["accepted/sum.cpp"]
        assert "accepted/sum.py" in make.export(name, make.finish(memory_limit=128 * MIB)).under("submissions/")

    def test_a_solution_whose_language_has_more_time_does_not_set_the_limit(self, make):
        make.space.write("reference/sum/accepted/sum.cpp", "int main() {}\n")
        finished = make.finish(memory_limit=128 * MIB)
        (slow,) = [one for one in finished.problem.solutions if one.path.suffix == ".py"]
        judged = Judged(slow.name, slow, "python", Verdict.AC, None, {}, 3.0)
        archive = make.export("icpc", replace(finished, judged=(judged,)))
        assert archive.under("submissions/") == ["accepted/sum.cpp"]
        assert "more time, so submissions_not_run/ holds accepted/sum.py" in archive.warnings

    def test_a_license_needs_an_owner(self, make):
        assert "license" not in make.export("icpc", make.finish("license: cc by")).yaml("problem.yaml")
        assert (
            make.export("icpc", make.finish("license: cc by\nauthor: Ann")).yaml("problem.yaml")["license"] == "cc by"
        )

    def test_solutions_go_where_kattis_expects_their_result(self, make):
        for name in (
            "wrong_answer/some",
            "wrong_answer/none",
            "time_limit_exceeded/stated",
            "time_limit_exceeded/open",
        ):
            make.space.write(f"reference/sum/{name}.py", "print(0)\n")
        finished = make.finish(TWO_SUBTASKS + "solutions: {time_limit_exceeded/stated.py: {score: 30}}")
        judged = [
            Judged(one.name, one, "python", Verdict.WA, None, {}, 1.0, Fraction(0 if "none" in one.name else 30))
            for one in finished.problem.solutions
        ]
        archive = make.export("icpc", replace(finished, judged=tuple(judged)))
        assert sorted(archive.under("submissions/partially_accepted/")) == ["some.py", "stated.py"]
        assert archive.under("submissions/wrong_answer/") == ["none.py"]
        assert "time_limit_exceeded/open.py" in archive.said

    def test_a_solution_takes_its_headers_along(self, make):
        make.space.write("reference/sum/accepted/fast.cpp", '#include "../io.h"\nint main() {}\n')
        make.space.write("reference/sum/io.h", "// shared\n")
        files = make.export("icpc").under("submissions/accepted/fast_cpp/")
        assert sorted(files) == ["accepted/fast.cpp", "io.h"]

    def test_domjudge_finds_its_limit_statement_and_translation(self, make):
        finished = make.finish(statements=[make.statement(), make.statement("zh")], time_limit=1.5)
        archive = make.export("domjudge", finished)
        assert archive.text("domjudge-problem.ini") == "timelimit = 1.5\n"
        assert archive.files["problem.pdf"] == b"%PDF in en"
        assert archive.files["attachments/statement.zh.pdf"] == b"%PDF in zh"

    def test_domjudge_knows_only_one_spelling_of_interactive(self, make):
        archive = make.export("domjudge", interactive(make))
        assert archive.yaml("problem.yaml")["validation"] == "custom interactive"
        assert archive.under("output_validators/") == ["interactor/interactor.py"]

    def test_domjudge_has_no_scores(self, make):
        assert "only passes or fails" in make.refusal("domjudge", make.finish(TWO_SUBTASKS))


class TestHydro:
    def test_limits_have_units_and_stay_out_of_problem_yaml(self, make):
        archive = make.export("hydro", make.finish(time_limit=2.0))
        assert archive.yaml("config.yaml").items() >= {("time", "2000ms"), ("memory", "64m")}
        assert archive.yaml("01-sum/problem.yaml") == {"title": "Sum", "pid": "sum", "hidden": True}

    def test_a_checker_has_its_type(self, make):
        config = make.export("hydro", make.finish("checker: float 1e-6")).yaml("config.yaml")
        assert (config["checker_type"], config["checker"]) == ("testlib", "checker.cc")

    def test_a_checkers_name_chooses_a_language_that_can_run_it(self, make):
        make.space.write("checkers/near.py", PARTIAL_CHECKER)
        make.space.write("checkers/new.cpp", "#include <string_view>\nint main() { return std::string_view().size(); }")
        for checker, name in (("near.py", "checker.py.py3"), ("new.cpp", "checker.cc.cc17o2")):
            archive = make.export("hydro", make.finish(f"checker: {checker}"))
            assert archive.yaml("config.yaml")["checker"] == name
            assert name in archive.under("01-sum/testdata/")

    def test_only_solutions_that_its_plain_languages_run_are_submitted(self, make):
        make.space.write("reference/sum/accepted/old.cpp", "int main() {}\n")
        make.space.write("reference/sum/accepted/new.cpp", "#include <string_view>\nstd::string_view s;\nint main() {}")
        archive = make.export("hydro")
        assert archive.under("01-sum/std/") == ["old.cc"]
        assert sorted(archive.under("01-sum/submissions_not_run/accepted/")) == ["new.cpp", "sum.py"]

    def test_statements_have_hydros_language_names_and_samples(self, make):
        archive = make.export("hydro", make.finish(statements=[make.statement("zh-TW")]))
        assert re.search(
            r"\$n < 5\$.*```input1\n1\n1\n```\s+```output1\n1\n```.*Easy", archive.text("problem_zh_TW.md"), re.S
        )

    def test_caps_on_cases_time_and_output(self, make):
        assert "at most 100" in make.refusal("hydro", make.finish(tests=make.tests(*[""] * 100)))
        assert "add up to 80 s" in make.export("hydro", make.finish(time_limit=20.0)).said
        finished = make.finish(tests=[make.test(1, answer=b"1" * (32 * MIB + 1))], spec=None)
        assert "stops output at 32 MiB" in make.refusal("hydro", finished)


class TestFps:
    def test_the_shape_that_all_importers_read(self, make):
        archive = make.export("fps", make.finish(time_limit=1.5))
        item = archive.xml[0]
        assert archive.xml.get("version") == "1.2"
        assert [(part.get("unit"), part.text) for part in item[1:3]] == [("ms", "1500"), ("mb", "64")]
        assert [part.tag for part in item if part.tag.startswith("test")] == ["test_input", "test_output"] * 4
        assert not {"tpj", "interactor", "solution"} & {part.tag for part in item}
        assert r"\(n &lt; 5\)" in item.findtext("description")
        assert "OJ_TIME_LIMIT_TO_TOTAL=0" in archive.steps

    def test_samples_after_the_first_are_in_the_hint(self, make):
        item = make.export("fps", make.finish(tests=[make.test(7, sample=True), make.test(88, sample=True)])).xml[0]
        assert [part.text for part in item.iter("sample_output")] == ["7\n"]
        assert re.search(r"Sample input 2.*88.*Easy", item.findtext("hint"), re.S)

    @pytest.mark.parametrize("offset", range(-3, 1))
    def test_data_is_verbatim_even_where_it_would_end_its_section(self, make, offset):
        given = b" <&> \n".ljust(CHUNK + offset, b"1") + b"]]>]]]>>\n"
        item = make.export("fps", make.finish(tests=[make.test(1, given=given)])).xml[0]
        assert item.findtext("test_input").encode() == given

    @pytest.mark.parametrize("given", [b"\0\n", b"\xff\n", b"\xe4\xb8"])
    def test_bytes_that_xml_cannot_hold(self, make, given):
        assert "not text" in make.refusal("fps", make.finish(tests=[make.test(1, given=given)]))

    def test_a_checker_is_an_spj_that_must_be_compiled(self, make):
        archive = make.export("fps", make.finish("checker: yesno"))
        assert archive.xml.find("item/spj").get("language") == "C++"
        assert "-o spj spj.cc" in archive.steps
        assert "only HUSTOJ runs" in archive.said

    def test_what_its_columns_and_its_judge_cannot_hold(self, make):
        archive = make.export("fps", make.finish(source="题" * 150))
        assert archive.xml.findtext("item/source") == "题" * 100
        assert "first 100 characters of `source`" in archive.said
        assert "at most 2048 MiB" in make.refusal("fps", make.finish(memory_limit=4096 * MIB))
        assert "at most 298 s" in make.refusal("fps", make.finish(time_limit=400.0))

    def test_an_interactor_with_subtasks_is_refused(self, make):
        make.space.write("checkers/echo.py", INTERACTOR)
        assert "to the next test" in make.refusal("fps", make.finish(f"interactor: echo.py\n{TWO_SUBTASKS}"))

    def test_translations_are_reported(self, make):
        finished = make.finish(statements=[make.statement(), make.statement("zh")])
        assert "the statement in zh" in make.export("fps", finished).said


class TestQduoj:
    def test_every_key_is_there_and_the_edit_form_is_satisfied(self, make):
        statement = make.statement(sections={"story": "Only a story."})
        config = json.loads(make.export("qduoj", make.finish(statements=[statement])).files["1/problem.json"])
        fields = {"description", "input_description", "output_description", "hint"}
        assert set(config) == fields | {
            *("display_id", "title", "time_limit", "memory_limit", "samples", "rule_type", "test_case_score"),
            *("spj", "template", "source", "tags", "answers"),
        }
        assert all(config[key]["format"] == "html" and config[key]["value"] for key in fields - {"hint"})
        assert (config["time_limit"], config["memory_limit"], config["rule_type"]) == (1000, 64, "ACM")
        assert config["tags"] and config["samples"] == [{"input": "1\n1\n", "output": "1\n"}]

    def test_tokens_are_compared_by_a_small_checker_however_long_the_answers(self, make):
        archive = make.export("qduoj", make.finish(tests=[make.test(1, answer=digits(3 * MIB))]))
        assert len(json.loads(archive.text("problem.json"))["spj"]["code"]) < 20_000

    def test_what_it_lacks(self, make):
        assert "no interactive" in make.refusal("qduoj", interactive(make))
        assert "scores each test alone" in make.refusal("qduoj", make.finish(TWO_SUBTASKS))
        assert "set `memory_limit: 1024MB`" in make.refusal("qduoj", make.finish(memory_limit=2048 * MIB))


class TestLuogu:
    def test_only_tests_with_one_run_of_digits_and_config_yml(self, make):
        archive = make.export("luogu", make.finish(problem="p1001"))
        others = [path for path in archive.files if not re.fullmatch(r"\d{3}\.(in|out)", path)]
        assert others == ["config.yml", "checker.cpp"]
        assert archive.yaml("config.yml")["002.in"] == {
            "timeLimit": 1000,
            "memoryLimit": 65536,
            "score": 100,
            "subtaskId": 1,
        }
        assert "subtask #1 to minimum" in archive.steps

    def test_a_checker_needs_its_tag(self, make):
        archive = make.export("luogu", make.finish("checker: yesno"))
        assert "checker.cpp" in archive.files
        assert "Special Judge" in archive.steps

    def test_size_caps(self, make, monkeypatch):
        finished = make.finish(TWO_SUBTASKS, [make.test(1, ["small", "full"], given=b"1\n" * 26 * MIB)])
        assert "come to 104 MiB" in make.refusal("luogu", finished)
        monkeypatch.setitem(registry._FORMATS, "luogu", replace(registry._FORMATS["luogu"], upload_cap=MIB))
        assert "uploads of at most 1 MiB" in make.refusal(
            "luogu", make.finish(tests=[make.test(1, given=digits(3 * MIB))])
        )


class TestUoj:
    def test_conf_counts_everything(self, make):
        conf = make.export("uoj").conf()
        assert conf.items() >= {("n_tests", "4"), ("n_ex_tests", "1"), ("n_sample_tests", "1"), ("subtask_end_1", "4")}
        assert conf.items() >= {("subtask_score_1", "100"), ("output_limit", "64")}

    def test_a_fraction_of_a_second_is_refused(self, make):
        refusal = make.refusal("uoj", make.finish(time_limit=1.5))
        assert re.search(r"whole seconds.*time_limit: 2s.*formats that can take it: .*hydro", refusal)

    def test_no_built_in_checker_overrides_ours(self, make):
        archive = make.export("uoj", make.finish("checker: float 1e-6"))
        assert "chk.cpp" in archive.files
        assert "use_builtin_checker" not in archive.conf()

    def test_trailing_spaces_that_are_data_would_be_lost(self, make):
        tests = [make.test(1, given=b"1".ljust(CHUNK - 1, b"1") + b" \n")]
        assert "0001-case has white space at the end of a line" in make.refusal("uoj", make.finish(tests=tests))
        assert "which the judge would change" in make.refusal("uoj", make.finish(tests=tests, spec=None))

    def test_a_long_input_that_is_no_text_is_searched_to_its_end(self, make):
        start = b"\xe9".ljust(CHUNK + 9, b"1")
        assert make.export("uoj", make.finish(tests=[make.test(1, given=start + b"\n")])).files["data1.in"]
        tests = [make.test(1, given=start + b"\r\n")]
        for name in ("uoj", "qduoj"):
            assert "has a carriage return" in make.refusal(name, make.finish(tests=tests))

    def test_an_answer_may_be_tidied_only_if_the_checker_does_not_care(self, make):
        tests = [make.test(1, answer=b"1 \r\n2")]
        assert make.export("uoj", make.finish(tests=tests)).files["data1.out"] == b"1 \r\n2"
        make.space.write(
            "checkers/same.py", "def check(v, output, answer):\n    return output.text() == answer.text()\n"
        )
        assert "and the verdicts" in make.refusal("uoj", make.finish("checker: same.py", tests))

    def test_the_interactors_files_are_not_offered_for_download(self, make):
        make.space.write("checkers/no.cpp", "int main() { return 43; }\n")
        archive = make.export("uoj", make.finish("interactor: no.cpp", interactive(make).tests))
        assert archive.conf()["n_sample_tests"] == "0"
        assert archive.under("download/") == ["sample1.interaction"]


class TestDmoj:
    def test_limits_are_steps_for_the_site(self, make):
        archive = make.export("dmoj", make.finish(TWO_SUBTASKS, time_limit=1.5))
        assert "code sum, time limit 1.5 s, memory limit 65536 KB, 100 points, partial on" in archive.steps
        assert set(archive.yaml("sum/init.yml")) == {"output_limit_length", "checker", "test_cases"}

    def test_the_checkers_messages_are_kept_from_contestants(self, make):
        assert make.export("dmoj").yaml("init.yml")["checker"]["args"]["feedback"] is False
        assert make.export("dmoj", interactive(make)).yaml("init.yml")["interactive"]["feedback"] is False

    def test_statement_has_tildes_and_straight_quotes(self, make):
        statement = make.statement(sections=SECTIONS | {"story": "Say “no” to $x$."})
        archive = make.export("dmoj", make.finish(statements=[statement]))
        assert (archive.path.parent / "statement.en.md").read_text().startswith('Say "no" to ~x~.')


class TestCms:
    def test_no_italian_default_applies(self, make):
        assert make.export("cms").yaml("sum/task.yaml").items() >= {
            *(("infile", ""), ("outfile", ""), ("primary_language", "en"), ("public_testcases", "all")),
            *(("score_mode", "max"), ("n_input", 4), ("time_limit", 1.0), ("memory_limit", 64)),
        }

    def test_statements_are_named_by_language(self, make):
        assert make.export("cms").under("sum/statement/") == ["statement.pdf"]
        archive = make.export("cms", make.finish(statements=[make.statement(code) for code in ("en", "zh", "xx")]))
        assert archive.under("sum/statement/") == ["english.pdf", "chinese.pdf"]
        assert "the statement in xx" in archive.said
        assert "--no-statement" in make.export("cms", make.finish(statements=[])).steps

    def test_a_manager_has_the_folder_that_the_loader_lists(self, make):
        archive = make.export("cms", interactive(make))
        assert (archive.under("sum/check/"), archive.under("sum/att/")) == (["manager"], ["sample1.interaction"])
        assert "version 1.5" in archive.steps
        assert archive.under("sum/sol/")

    def test_at_most_1000_tests(self, make):
        test = make.test(1)
        tests = [replace(test, name=f"{number:04}") for number in range(1001)]
        assert "at most 1000" in make.refusal("cms", make.finish(tests=tests))


class TestPolygon:
    def test_descriptor(self, make):
        archive = make.export("polygon", make.finish(time_limit=1.5))
        root = ElementTree.fromstring(archive.files["problem.xml"])
        assert [part.text for part in root.find("judging/testset")[:3]] == ["1500", str(64 * MIB), "4"]
        assert [test.get("sample") for test in root.iter("test")] == ["true", None, None, None]
        assert root.find("assets/checker").get("name") is None
        assert all(each.get("path") in archive.files for each in root.iter() if each.get("path"))
        assert archive.files["check.cpp"] == archive.files["files/check.cpp"]
        assert [each.get("tag") for each in root.iter("solution")] == ["main"]

    def test_properties_that_vnoj_needs(self, make):
        properties = json.loads(make.export("polygon").text("english/problem-properties.json"))
        assert all(properties[key] for key in ("legend", "input", "output", "notes"))
        assert [properties[key] for key in ("interaction", "scoring", "tutorial")] == [None] * 3
        assert properties["sampleTests"] == [{"input": "1\n1\n", "output": "1\n"}]


@pytest.mark.parametrize("name", ["domjudge", "fps", "qduoj"])
def test_partial_credit_is_refused_where_a_test_passes_or_fails(make, name):
    make.space.write("checkers/near.py", PARTIAL_CHECKER)
    assert "only passes or fails" in make.refusal(name, make.finish("checker: near.py"))


def test_an_interactive_sample_shows_who_speaks_and_never_the_interactors_file(make):
    finished = interactive(make)
    page = make.export("hydro", finished).text("problem_en.md")
    assert re.search(r"Judge\s+```\n1\n```\s+Your program\s+```\nyes\n```", page)
    without_transcript = replace(finished, tests=(make.test(777, sample=True, answer=b""),))
    assert "777" not in make.export("hydro", without_transcript).text("problem_en.md")


def test_partial_credit_that_only_a_run_shows_is_exported(make):
    make.space.write("checkers/sly.py", SLY_CHECKER)
    finished = make.finish("checker: sly.py")
    assert make.export("icpc", finished).yaml("problem.yaml")["validation"] == "custom"
    results = {"0002-case": Result(Verdict.PARTIAL, Fraction(1, 2), 0, 0)}
    finished = replace(finished, judged=(Judged("near.py", None, "python", Verdict.PARTIAL, "0002-case", results, 1),))
    archive = make.export("icpc", finished)
    assert archive.yaml("problem.yaml")["validation"] == "custom score"
    assert "'score.txt'" in archive.text("checker.py")
    assert "awards points" in make.refusal("domjudge", finished)
