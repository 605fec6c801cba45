"""A broken file system, disk or pipe never gives a crash, a hang or a pass."""

import os
import resource
import shutil
import subprocess

from hostile import PROJECT, zstd
from sandbox import ROOT, Sandbox, draft, main

RECORDS = ROOT / "fixtures/records"
# Each of these prints something, and would succeed.
COMMANDS = [
    *(["kilint", RECORDS, f"--format={name}"] for name in ("text", "json", "github", "sarif", "junit")),
    ["kilint", "--list-rules"],
    ["kilint", "--help"],
    ["kidigest", RECORDS],
    ["kicompare", "--cohorts", RECORDS],
    ["kireport", RECORDS],
    ["kiimport", "bench-record", ROOT / "fixtures/bench-record.yaml", "--out=made.json", "--force"],
]


def cap_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class Inputs(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("in/good.json", PROJECT)

    def test_a_zstd_stream_that_is_cut_anywhere_fails(self):
        for name, text in (("cut.jsonl.zst", f"{PROJECT}\n" * 3), ("cut.json.zst", PROJECT)):
            whole = zstd(text)
            self.write(f"in/{name}", whole)
            self.assert_finds([], "in")
            for size in (*range(0, len(whole), 13), len(whole) - 1):
                with self.subTest(name=name, size=size):
                    self.write(f"in/{name}", whole[:size])
                    self.assertIn(name, self.call("kilint", "in", status=1).stdout)
            self.write(f"in/{name}", whole)

    def test_a_link_to_itself_is_an_error(self):
        (self.top / "in/loop.json").symlink_to("loop.json")
        for path in ("in", "in/loop.json"):
            self.assert_refuses("in/loop.json: Too many levels of symbolic links", path, cwd=self.outside())

    def outside(self):
        """The top, as a directory of no repository."""
        shutil.rmtree(self.top / ".git", ignore_errors=True)
        return self.top

    def test_a_link_to_a_parent_is_not_followed(self):
        (self.top / "in/up").symlink_to("..")
        self.assertIn("Checked 1 manifest in 1 file", self.call("kilint", "in").stdout)

    def test_a_fifo_in_a_directory_is_counted_and_not_opened(self):
        os.mkfifo(self.top / "in/pipe.json")
        self.assertIn("skipped 1 other file", self.call("kilint", "in", timeout=60).stdout)

    def test_a_fifo_or_a_loop_among_the_records_fails(self):
        self.write(".kilint.yaml", "records: [in]\n")
        os.mkfifo(self.top / "in/pipe.json")
        (self.top / "in/loop.json").symlink_to("loop.json")
        report = self.lint(status=1, timeout=60)
        self.assertEqual([f["path"] for f in report["findings"]], ["in/loop.json", "in/pipe.json"])

    def test_an_endless_device_is_refused(self):
        (self.top / "zero.json").symlink_to("/dev/zero")
        self.assert_refuses("zero.json: it is a device", "zero.json", timeout=60)

    def test_what_cannot_be_read_is_an_error(self):
        # root reads everything, so it hands the work to a user without rights.
        user = {"user": 65534} if os.geteuid() == 0 else {}
        kilint = shutil.copy(shutil.which("kilint"), self.home)
        self.home.chmod(0o755)
        for name in ("in/secret.json", "in/locked"):
            path = self.top / name
            path.write_text(PROJECT) if path.suffix else path.mkdir()
            self.call(kilint, "in", **user)
            path.chmod(0)
            self.assertIn(f"{name}: Permission denied", self.call(kilint, "in", status=2, **user).stderr)
            path.chmod(0o755)

    def test_settings_are_not_read_from_outside_the_repository(self):
        secret = self.write(self.home / "secret", "token: hunter2\n")
        config = self.top / ".kilint.yaml"
        for target in (secret, "/dev/zero"):
            config.symlink_to(target)
            self.assert_refuses("not a plain file inside the repository", timeout=60)
            config.unlink()
        config.write_text("baseline: ../secret\n")
        self.assert_refuses("outside the repository")


class Outputs(Sandbox):
    def assert_all_fail(self, output, cause):
        for command in COMMANDS:
            with self.subTest(command):
                done = subprocess.run(
                    command, cwd=self.top, stdout=output, stderr=subprocess.PIPE, text=True, check=False
                )
                self.assertEqual(done.returncode, 2, done.stderr)
                self.assertIn(cause, done.stderr)

    def test_a_full_disk_under_standard_output(self):
        with open("/dev/full", "wb") as full:
            self.assert_all_fail(full, "No space left on device")

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assert_all_fail(writer, "Broken pipe")

    def test_a_write_that_fails_half_way_leaves_the_old_file(self):
        self.write("draft.yaml", draft())
        self.write("old.json", '{"version": 1, "findings": []}')
        self.write(
            "faulty.yaml", self.sealed(("[1597178, 1602822]", "[1590001, 1609999]")).replace("14400", "1")
        )
        before = {path: path.read_bytes() for path in self.top.glob("*.*") if path.is_file()}
        for command in (
            ["kilint", "--fix", "draft.yaml"],
            ["kilint", RECORDS, "--format=sarif", "--output=old.json"],
            ["kilint", "faulty.yaml", "--write-baseline=old.json"],
            ["kiimport", "bench-record", ROOT / "fixtures/bench-record.yaml", "--out=old.json", "--force"],
        ):
            with self.subTest(command):
                self.assertIn(
                    "File too large", self.call(*command, status=2, preexec_fn=cap_file_size).stderr
                )
                self.assertEqual({p: p.read_bytes() for p in self.top.iterdir() if p.is_file()}, before)


if __name__ == "__main__":
    main("zstd")
