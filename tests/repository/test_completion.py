import os
import re
from pathlib import Path

from sandbox import Sandbox, main

SHARE = Path(os.environ["KITOOLS_BUILD"], "share")
TOOLS = sorted(path.stem for path in SHARE.glob("man/*.1"))


class Manuals(Sandbox):
    def complete(self, *words):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _kilint; echo "${COMPREPLY[*]}"'
        return self.call("bash", "-c", script, SHARE / "bash/kilint", "kilint", *words).stdout.split()

    def test_every_flag_of_every_tool_is_in_each(self):
        self.assertLessEqual({"kilint", "kidigest"}, set(TOOLS))
        for tool in TOOLS:
            page = self.call("groff", "-man", "-ww", "-Tascii", "-P-cbou", SHARE / f"man/{tool}.1")
            self.assertEqual(page.stderr, "")
            self.call("zsh", "-n", SHARE / f"zsh/_{tool}")
            flags = re.findall(r"^  (?:-h,)?(--[\w-]+)", self.call(tool, "--help").stdout, re.MULTILINE)
            self.assertIn("--format", flags)
            for text in (page.stdout, self.read(SHARE / f"bash/{tool}"), self.read(SHARE / f"zsh/_{tool}")):
                self.assertEqual([flag for flag in flags if flag not in text], [])
                self.assertNotIn("--generate", text)

    def test_bash_completes_flags_choices_and_rules(self):
        self.assertEqual(self.complete("--bas"), ["--baseline", "--base"])
        self.assertEqual(self.complete("--format", "s"), ["sarif"])
        self.assertEqual(self.complete("--format", "=", "j"), ["json", "junit"])
        self.assertEqual(self.complete("--select", "schema,ci-m"), ["schema,ci-mismatch"])
        self.assertEqual(self.complete("rec"), [])

    def test_zsh_completes_flags_choices_and_rules(self):
        self.write(self.home / ".zshrc", f"fpath=('{SHARE}/zsh' $fpath); autoload compinit; compinit -u -D\n")
        script = r"""
            zmodload zsh/zpty
            zpty shell zsh -i
            zpty -w shell 'kilint() { print -r -- "$*" >$HOME/line; exit }'
            zpty -w shell $'kilint --trac\t--format sa\t--explain ci-m\t'
            zpty -r shell >/dev/null
        """
        self.call("zsh", "-fc", script, status=None, env={"TERM": "xterm"}, timeout=120)
        self.assertEqual(self.read(self.home / "line"), "--tracked --format sarif --explain ci-mismatch\n")


main("groff", "zsh")
