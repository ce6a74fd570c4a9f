import pytest
from engine.programs import open_engine, output

from judgepack.diagnostics import SpecError, Undecided
from judgepack.engine import headers
from judgepack.engine.model import CompileError, Limits
from judgepack.programming_languages import language_table
from judgepack.workspace.model import MIB

LIMITS = Limits(cpu=20, memory=256 * MIB)
BOM, GBK = b"\xef\xbb\xbf", "注释".encode("gbk")
JAVA = b"""package contest.a; // not: public class Other
class Helper { static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; } public static class Inner {} }
public final class Solution {
    public static void main(String[] args) {
        int[] big = new int[args.length > 0 ? 100_000_000 : 45_000_000];
        System.out.println(Helper.down(1_000_000) / 1_000_000 + 6 + big[5]);
    }
}"""


def optional(*values):
    return pytest.param(*values, marks=pytest.mark.consumer, id=values[1])


@pytest.mark.parametrize(
    ("tool", "name", "text"),
    [
        ("gcc", "-a b.c", b'#include <stdio.h>\nint main() { puts("7"); }'),
        ("g++", "{a}.CPP", b'#include <cstdio>\nint main() { std::puts("7"); }'),
        ("sh", "解.py", b"print(7)"),
        optional("pypy3", "a.pypy", b"print(7)"),
        optional("javac", "wrong-answer 2.java", JAVA),
        optional("javac", "x.java", b'class A { public static void main(String[] a) { System.out.println("7"); } }'),
        optional("rustc", "a.v2.rs", b'fn main() { println!("7"); }'),
        optional("go", "my_test.go", b'package main\nimport "fmt"\nfunc main() { fmt.Println(7) }'),
        optional("kotlinc", "a-1.kt", b"fun main() { println(7) }"),
    ],
)
def test_each_language_takes_files_as_people_save_them(engine, need, tool, name, text):
    need(tool)
    comment = b"# " if ".py" in name else b"// "
    program = engine.compile({name: BOM + comment + GBK + b"\r\n" + text.replace(b"\n", b"\r\n")})
    assert output(engine.run(program, limits=LIMITS)) == b"7\n"


@pytest.mark.consumer
def test_the_jvm_is_held_to_the_memory_limit(engine, need):
    need("javac")
    assert engine.run(engine.compile({"a.java": JAVA}), args=["big"], limits=LIMITS).exceeded == "memory"


@pytest.mark.parametrize(
    "files",
    [
        {"a.c": b"int seven() { return 7; }", "b.c": b"int seven(); int main() { return seven(); }"},
        {"a.c": b"int seven() { return 7; }", "b.c": b'#include "a.c"\nint main() { return seven(); }'},
        {"deep/a.c": b"#include <lib.h>\nint main() { return SEVEN; }", "deep/lib.h": b"#define SEVEN 7"},
        {"helper.py": b"SEVEN = 7", "solve.py": b"import sys, helper; sys.exit(helper.SEVEN)"},
        {"a.py": b"print 'unused'", "main.py": b"raise SystemExit(7)"},
        {"run": b"exit 7\r\n"},
        {"run": b'#!/bin/sh\nexec python3 "$(dirname "$0")/x.py"', "x.py": b"raise SystemExit(7)"},
        {"build": b"#!/bin/sh\nset -e\ncat a.c | gcc -xc -o run -\nchmod +x run", "a.c": b"int main() { return 7; }"},
    ],
)
def test_a_folder_is_one_program(engine, tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text)
    assert engine.run(engine.compile(tmp_path)).exit_code == 7


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [("a.py", b"x = 1\nprint(x\n", "line 2"), ("a.c", b"\n#error \x1b[2J\n" * 200, "a.c:2:2"), ("a.c", b"", "main")],
)
def test_a_compile_error_is_short_and_safe_to_print(engine, name, text, said):
    with pytest.raises(CompileError, match=said) as raised:
        engine.compile({name: text})
    assert "\x1b" not in raised.value.log
    assert len(raised.value.log.splitlines()) <= 32


def test_c_behaves_as_on_a_judge(engine):
    text = b'#pragma GCC target("sse2")\n#ifdef ONLINE_JUDGE\nint main() { return (char)-1 < 0 ? 7 : 1; }\n#endif'
    assert engine.run(engine.compile({"a.c": text})).exit_code == 7


def test_a_missing_toolchain_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with open_engine(tmp_path) as engine, pytest.raises(Undecided, match="apt install default-jdk"):
        engine.compile({"a.java": b""})


def test_an_unknown_extension_lists_the_known(engine):
    with pytest.raises(SpecError, match=r"a\.pas.*\.cpp"):
        engine.compile({"a.pas": b""})


def test_a_workspace_adds_and_changes_languages(tmp_path):
    languages = {
        "shell": {"extensions": ["sh"], "run": "sh {dir}/{main} {memory_mb}", "time_factor": "2.5"},
        "c": {"flags": "'-DTEXT=\"a b\"'"},
    }
    with open_engine(tmp_path, languages=languages) as engine:
        shell = engine.compile({"a b.sh": b"echo $1"})
        assert (output(engine.run(shell, limits=LIMITS)), shell.language.time_factor) == (b"256\n", 2.5)
        assert (
            output(engine.run(engine.compile({"a.c": b"#include <stdio.h>\nint main() { puts(TEXT); }"}))) == b"a b\n"
        )


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"pyton": {"time_factor": "2"}}, "did you mean `python`"),
        ({"c": {"run": "{binry}"}}, "did you mean `binary`"),
        ({"c": {"flags": "'-O2"}}, "quotation"),
        ({"c": {"time_factor": "0"}}, "positive"),
        ({"c": {"time_factor": "fast"}}, "positive"),
    ],
)
def test_a_broken_language_is_named(changes, said):
    with pytest.raises(SpecError, match=said):
        language_table(changes)


def test_sanitizers_report_faults_and_only_faults(engine):
    text = b"int main(int argc, char **argv) { int *a = new int[2](); int *volatile b = a; return b[argc]; }"
    program = engine.compile({"a.cpp": text}, sanitize=True)
    assert engine.run(program, limits=LIMITS).ok
    assert b"heap-buffer-overflow" in engine.run(program, args=["x"], limits=LIMITS).stderr


def test_the_common_header_is_precompiled_once_it_is_in_demand(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(headers, "USES_TO_PAY", 2)
    text = b"// a\n#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { return std::max(%d, 0); }"
    with open_engine(tmp_path, languages={"cpp": {"flags": "-std=c++11 -H"}}) as engine:
        assert engine.run(engine.compile({"a.cpp": text % 1})).exit_code == 1
        assert not list(tmp_path.glob("cache/**/*.gch"))
        assert engine.run(engine.compile({"a.cpp": text % 2})).exit_code == 2
        with pytest.raises(CompileError, match=r"! .*stdc\+\+\.h\.gch"):
            engine.compile({"a.cpp": b"#include <bits/stdc++.h>\nbroken"})
    assert not headers.starts_with_header(b"#define int long\n#include <bits/stdc++.h>")
