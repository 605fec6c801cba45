import functools
import http.server
import shutil
import threading

from hooked import Hooked
from sandbox import ROOT, main, publish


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
        result = self.call(hook, "system", status=2, env=self.path_with_only())
        self.assertIn("install the kitools package", result.stderr)

    def test_a_missing_package_gives_the_command_to_run(self):
        hook = ROOT / "integrations/pre-commit-hook"
        tools = (
            "dirname",
            "find",
            "sort",
            "xargs",
            "cksum",
            "sha256sum",
            "cut",
            "uname",
            "mkdir",
            "tr",
            "sed",
            "rm",
            "grep",
        )
        for env in (
            self.path_with_only(*filter(shutil.which, (*tools, "shasum"))),
            self.program("cmake", "exit 1"),
        ):
            self.assertIn("sudo apt-get install g++ cmake", self.call(hook, "own", status=2, env=env).stderr)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Release(Hooked):
    def setUp(self):
        super().setUp()
        self.tag, self.archive = publish(self.home / "site/kitools", shutil.which("kilint"))
        server = http.server.HTTPServer(
            ("127.0.0.1", 0), functools.partial(QuietHandler, directory=self.home / "site")
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.env.update(self.program("cmake", "echo a build was tried; exit 1"), no_proxy="127.0.0.1")
        self.install("kilint", url=f"http://127.0.0.1:{server.server_port}/kitools.git")

    def test_the_hook_downloads_its_release_once_and_is_a_gate(self):
        self.git("tag", "-am", "Release", self.tag, cwd=self.source)
        shutil.copytree(ROOT / "fixtures/records", self.top / "published")
        self.git("add", "-A")
        self.assert_commits()
        self.archive.unlink()
        self.write("empty", "")
        self.git("add", "-A")
        self.check_gate()

    def test_a_wrong_checksum_stops_it_and_a_missing_file_makes_it_build(self):
        self.git("tag", self.tag, cwd=self.source)
        self.archive.write_bytes(self.archive.read_bytes() + b"\0")
        self.assert_blocked("does not match its checksum")
        self.assertEqual(list(self.home.glob(".cache/kitools/*/*")), [])
        self.archive.unlink()
        self.assert_blocked("a build was tried")

    def test_a_commit_that_is_no_release_is_built(self):
        self.assert_blocked("a build was tried")


main("pre-commit", "curl")
