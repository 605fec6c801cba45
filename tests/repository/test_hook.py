import shutil

from hooked import Hooked
from sandbox import ROOT, main


class Hook(Hooked):
    def path_with_only(self, *programs):
        (self.home / "few").mkdir()
        for program in programs:
            (self.home / "few" / program).symlink_to(shutil.which(program))
        return {"PATH": str(self.home / "few")}

    def test_the_system_hook_is_a_gate(self):
        self.install("kilint-system")
        self.check_gate()

    def test_a_crash_fails_the_commit(self):
        self.install("kilint-system")
        self.assert_blocked("the records were not checked", env=self.program("kilint", "kill -SEGV $$"))

    def test_it_never_fixes(self):
        self.install("kilint-system", "[--fix]")
        self.assert_blocked("the hook changes no file")

    def test_a_missing_kilint_is_named(self):
        hook = ROOT / "integrations/pre-commit-hook"
        result = self.call(hook, "system", status=2, env=self.path_with_only("bash"))
        self.assertIn("install the kitools package", result.stderr)

    def test_a_missing_package_gives_the_command_to_run(self):
        hook = ROOT / "integrations/pre-commit-hook"
        tools = ("bash", "dirname", "find", "sort", "xargs", "sha256sum", "cut", "uname", "mkdir", "flock")
        for env in (self.path_with_only(*tools), self.program("cmake", "exit 1")):
            self.assertIn(
                "sudo apt-get install g++ cmake", self.call(hook, "built", status=2, env=env).stderr
            )


main("pre-commit")
