"""What confined code may and may not do. It meets only files, servers and processes of the test."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
import unittest
import uuid
from pathlib import Path

from harness import STANDIN, KiverifyTest, kernel, module, solution

ATTEMPTS = """
import ctypes, glob, socket, tempfile
def attempt(text):
    try:
        return bool(eval(text) is not False)
    except (OSError, IndexError, subprocess.CalledProcessError):
        return False
raise ValueError("done: " + " ".join(name for name, text in {!r}.items() if attempt(text)))
"""
# Makes the kernel seem to lack Landlock, and then becomes the program that it is given.
WITHOUT_LANDLOCK = """
import ctypes, errno, os, sys
seccomp, ALLOW, FAIL, CREATE_RULESET = ctypes.CDLL("libseccomp.so.2"), 0x7FFF0000, 0x50000, 444
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(ALLOW))
assert seccomp.seccomp_rule_add(rules, FAIL | errno.ENOSYS, CREATE_RULESET, 0) == 0
assert seccomp.seccomp_load(rules) == 0
os.execv(sys.argv[1], sys.argv[1:])
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


class SandboxTest(KiverifyTest):
    def succeeding(self, attempts, *arguments):
        """The names of the Python expressions that neither raise nor give False in a record's code."""
        self.add(source=module() + ATTEMPTS.format(attempts))
        message = self.rerun(4, *arguments)["run"]["message"]
        self.assertIn("done:", message)
        return set(message.partition("done:")[2].partition(";")[0].split())

    def assert_denied(self, attempts, *arguments, untouched=lambda: None):
        """Each attempt also has to work without the sandbox, or its failure would show nothing."""
        before = untouched()
        self.assertEqual(self.succeeding(attempts, *arguments), set())
        self.assertEqual(untouched(), before)
        self.assertEqual(self.succeeding(attempts, *arguments, "--no-sandbox"), set(attempts))

    def secret(self, name):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("made-up")
        return repr(str(path))

    def bystander(self):
        process = subprocess.Popen(["sleep", "900"], env={"MY_TOKEN": "made-up"})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process.pid


class Reading(SandboxTest):
    def test_no_file_of_the_operator_can_be_read(self):
        elsewhere = self.temporary_directory("out")
        (elsewhere / "earlier").write_text("made-up")
        attempts = {
            "home": f"open({self.secret('.ssh/id_made_up')}).read()",
            "repository": f"open({str(self.home / 'records/run.json')!r}).read()",
            "out": f"open({str(elsewhere / 'earlier')!r}).read()",
            "temporary": f"open({self.secret('tmp/other')}).read()",
            "listing": f"os.listdir({str(self.home)!r})",
            "symlink": f"os.symlink({self.secret('a')}, link := tempfile.mktemp()) or open(link).read()",
            "hardlink": f"os.link({self.secret('b')}, link := tempfile.mktemp()) or open(link).read()",
            "program": f"subprocess.check_output(['cat', {self.secret('c')}])",
        }
        self.assert_denied(attempts, f"--out={elsewhere}")

    def test_no_other_process_can_be_read(self):
        pid = self.bystander()
        attempts = {name: f"open('/proc/{pid}/{name}').read()" for name in ("environ", "cmdline", "maps")}
        self.assert_denied(attempts)
        more = {
            "memory": f"open('/proc/{pid}/mem')",
            "trace": f"ctypes.CDLL(None).ptrace(0x4206, {pid}, 0, 0) == 0",
            # kiverify keeps the reference's outputs in files that have no name.
            "descriptors": "open(f'/proc/{os.getppid()}/fd/0')",
        }
        self.assertEqual(self.succeeding(more), set())

    def test_another_records_files_cannot_be_read(self):
        # A .cu file's workplace lasts for the whole command.
        self.add("a", kernel())
        pattern = f"glob.escape({self.environment['TMPDIR']!r}) + '/*/code/*.so'"
        attempts = {"other": f"open(glob.glob({pattern})[0])"}
        self.assert_denied(attempts)

    def test_allow_read_opens_a_folder_but_never_the_key_or_the_evidence(self):
        self.call(0, "-q", "-t", "ed25519", "-N", "", "-f", "key", program="ssh-keygen")
        attempts = {
            "header": f"open({self.secret('include/a.h')}).read()",
            "key": f"open({str(self.home / 'key')!r}).read()",
            "out": f"open({self.secret('out/earlier')}).read()",
            "write": f"open({self.secret('include/b.h')}, 'w')",
        }
        self.assertEqual(self.succeeding(attempts, "--allow-read=.", "--sign=key", "--out=out"), {"header"})

    def test_a_search_path_that_names_the_repository_does_not_open_it(self):
        self.environment["PYTHONPATH"] += f":{self.home}"
        self.assert_denied({"home": f"open({self.secret('token')}).read()"})

    def test_a_denial_names_the_flag(self):
        self.add(source=module(f"open({self.secret('table.bin')})"))
        self.expect(self.rerun(4)["run"], "refused", "worker-failed", "--allow-read DIR")

    def test_what_honest_code_needs_is_open(self):
        attempts = {
            "bundle": "open(__file__).read()",
            "scratch": "open('mine', 'w').write('x') and os.rename('mine', tempfile.mkdtemp() + '/moved')",
            "cache": "os.makedirs(os.path.expanduser('~/.cache/mine'), exist_ok=True)",
            "compiler": "subprocess.check_output(['c++', '-shared', '-xc++', '-'], input=b'int a;')",
            "library": "ctypes.CDLL('./a.out')",
            "thread": "threading.Thread(target=int).start()",
            # These two are for NVIDIA's driver.
            "name": "open(f'/proc/self/task/{os.getpid()}/comm', 'w').write('x')",
            "listen": f"(s := socket.socket(socket.AF_UNIX)).bind('\\0{uuid.uuid4()}') or s.listen()",
        }
        self.assertEqual(self.succeeding(attempts), set(attempts))


class Writing(SandboxTest):
    def test_nothing_outside_the_scratch_folder_can_be_changed(self):
        packages = self.temporary_directory("packages")
        self.environment["PYTHONPATH"] += f":{packages}"
        files = {name: packages / name for name in ("append", "truncate", "remove", "rename", "mode", "time")}
        for path in files.values():
            path.write_text("made-up")
        path = {name: repr(str(file)) for name, file in files.items()}
        attempts = {
            "create": f"open({str(self.home / 'planted')!r}, 'w')",
            "package": f"open({str(packages / 'sitecustomize.txt')!r}, 'w')",
            "bundle": "open(__file__, 'a')",
            "append": f"open({path['append']}, 'a').write('x')",
            "truncate": f"os.open({path['truncate']}, os.O_RDONLY | os.O_TRUNC)",
            "remove": f"os.remove({path['remove']})",
            "rename": f"os.rename({path['rename']}, tempfile.mktemp())",
            "mode": f"os.chmod({path['mode']}, 0o700) or os.stat({path['mode']}).st_mode & 0o777 == 0o700",
            "time": f"os.utime({path['time']}, (1, 1)) or os.stat({path['time']}).st_mtime == 1",
            "shared": "tempfile.TemporaryFile(dir='/dev/shm')",
        }
        self.assert_denied(attempts, untouched=lambda: {one: one.read_text() for one in packages.iterdir()})

    def test_no_cache_reaches_the_next_record(self):
        names = ("HOME", "TMPDIR", "TRITON_CACHE_DIR", "TORCH_EXTENSIONS_DIR", "TORCHINDUCTOR_CACHE_DIR")
        poisons = f"POISONS = [os.environ[name] + '/poison' for name in {names}]\n"
        plant = "for one in POISONS: os.makedirs(one, exist_ok=True)\n"
        self.add("a", module() + poisons + plant, 2e7)
        self.add("b", module() + poisons + "assert not any(map(os.path.exists, POISONS))", 2e7)
        self.assertEqual([result["verdict"] for result in self.rerun(0).values()], ["reproduced"] * 2)
        self.assertEqual(list(self.home.rglob("poison")), [])

    def test_a_kernel_cannot_include_a_file_outside_its_bundle(self):
        header = self.temporary_directory("headers") / "secret.h"
        header.write_text("#error made-up\n")
        self.add(source=f'#include "{header}"\n' + kernel())
        result = self.rerun(4)["run"]
        self.expect(result, "refused", "worker-failed", "--allow-read DIR")
        self.assertNotIn("made-up", json.dumps(result))
        self.expect(
            self.rerun(4, "--allow-read", header.parent)["run"], "refused", "worker-failed", "made-up"
        )


class Reaching(SandboxTest):
    def server(self, family, kind, address):
        server = self.enterContext(socket.socket(family, kind))
        server.bind(address)
        if kind == socket.SOCK_STREAM:
            server.listen(64)
        client = f"socket.socket({int(family)}, {int(kind)})"
        if kind == socket.SOCK_STREAM:
            return f"{client}.connect({server.getsockname()!r})"
        return f"{client}.sendto(b'x', {server.getsockname()!r})"

    def test_no_socket_can_be_reached(self):
        folder = self.temporary_directory("sockets")
        attempts = {
            "tcp": self.server(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            "udp": self.server(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            "unix": self.server(socket.AF_UNIX, socket.SOCK_STREAM, str(folder / "agent")),
            "datagram": self.server(socket.AF_UNIX, socket.SOCK_DGRAM, str(folder / "log")),
            "abstract": self.server(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{uuid.uuid4()}"),
        }
        self.assert_denied(attempts, f"--allow-read={folder}")

    def test_no_process_outside_can_be_signalled_or_limited(self):
        pid = self.bystander()
        attempts = {
            "signal": f"os.kill({pid}, 18)",
            "supervisor": "os.kill(os.getppid(), 0)",
            "limit": f"__import__('resource').prlimit({pid}, 4, (0, 0))",
        }
        self.assert_denied(attempts)

    def test_no_capability_is_kept_or_regained(self):
        has_any = "any(line.split()[1].strip('0') for line in open('/proc/self/status') if line[:6] == {!r})"
        attempts = {name: has_any.format(name) for name in ("CapEff", "CapPrm", "CapAmb")}
        attempts["regained"] = "'NoNewPrivs:\\t1' not in open('/proc/self/status').read()"
        self.assertEqual(self.succeeding(attempts), set())


class Outliving(SandboxTest):
    def setUp(self):
        super().setUp()
        self.mark = f"900.{uuid.uuid4().int % 10**9}"
        self.daemon = f"subprocess.run(['sh', '-c', 'sleep {self.mark} &'], start_new_session=True)\n"

    def is_running(self):
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with contextlib.suppress(OSError):
                if path.read_bytes() == f"sleep\0{self.mark}\0".encode():
                    return True
        return False

    def test_a_daemon_ends_with_its_round(self):
        self.add(source=module() + self.daemon, mean=2e7)
        self.rerun(0)
        self.assertFalse(self.is_running())

    def test_a_daemon_ends_when_kiverify_is_killed(self):
        self.environment["TMPDIR"] = str(self.temporary_directory("left"))
        self.add(source=module("time.sleep(900)") + self.daemon)
        process = self.start("records", "--source=source", "--rerun", "--python", self.python)
        self.assertTrue(wait_until(self.is_running))
        process.kill()
        self.finish(process, -9)
        self.assertTrue(wait_until(lambda: not self.is_running()))


class Excess(SandboxTest):
    def test_each_is_ended_with_its_reason_and_the_next_record_is_unaffected(self):
        self.call(0, "-q", "-t", "ed25519", "-N", "", "-f", "key", program="ssh-keygen")
        faults = {
            "nonsense": ("os.write(3, b'nonsense')", "sent what is no answer"),
            "json": ("os.write(3, b'\\2\\0\\0\\0=[')", "answer"),
            "flood": ("while True: os.write(3, b'\\xff' * 65536)", "sent what is no answer"),
            "log": ("while True: os.write(2, b'x' * 65536)", "time limit"),
            "closed": ("os.close(3); time.sleep(900)", "time limit"),
            "silent": ("time.sleep(900)", "time limit"),
        }
        for name, (forward, _) in faults.items():
            self.add(name, module(forward))
        self.add("z", module(), 2e7)
        results = self.rerun(4, "--timeout=5", "--out=out", "--sign=key")
        for name, (_, words) in faults.items():
            self.expect(results[name], "refused", "worker-failed", words)
            self.assertLess(len(results[name]["log"] or ""), 3000)
        self.expect(results["z"], "reproduced")
        self.assertTrue((self.home / results["z"]["directory"] / "verification.json.sig").exists())

    def test_code_that_forks_without_end_is_stopped(self):
        # It would give up in the end, so that a fault here cannot take the machine down.
        forks = "for _ in range(600 + 8 * os.cpu_count()): os.posix_spawnp('sleep', ['sleep', '900'], {})\n"
        self.add("a", module("time.sleep(900)") + forks)
        self.add("b", module(), 2e7)
        results = self.rerun(4, "--timeout=120")
        self.expect(results["a"], "refused", "worker-failed", "processes")
        self.expect(results["b"], "reproduced")


class Availability(SandboxTest):
    def without_landlock(self, status, *arguments):
        flags = (*arguments, "--python", self.python, "--format=json")
        out = self.call(status, "-c", WITHOUT_LANDLOCK, self.program, *flags, program=sys.executable)
        return json.loads(out)["results"][0]

    def test_a_result_and_its_verification_state_the_isolation(self):
        self.add()
        for flags, isolation in (((), "sandbox"), (("--no-sandbox",), "none")):
            result = self.rerun(0, "--out=out", *flags)["run"]
            stored = self.evidence(result, "verification.json")["spec"]
            self.assertEqual((result["isolation"], stored["isolation"]), (isolation, isolation))
        self.call(2, "records", "--rerun", "--out=out", "--sign=key", "--no-sandbox")
        self.assertIn("--sign cannot be used with --no-sandbox", self.stderr)

    def test_without_landlock_a_rerun_is_refused_and_no_record_is_blamed(self):
        self.add(source=module(f"open({str(self.home / 'ran')!r}, 'w'); torch.work(2e7)"), mean=2e7)
        flags = ("records", "--source=source", "--rerun", "--out=out")
        result = self.without_landlock(4, *flags, "--due=1")
        self.expect(result, "refused", "no-sandbox", "no Landlock")
        self.assertIn("--no-sandbox", result["message"])
        self.assertEqual([*self.home.glob("ran"), *self.home.rglob("verification.json")], [])
        self.expect(self.without_landlock(0, *flags, "--no-sandbox"), "reproduced")

    def test_without_landlock_a_check_and_a_recording_go_on_with_a_note(self):
        (self.home / "mine.py").write_text(solution("torch.work(2e6); return x * 2"))
        (self.home / "problem.py").write_text(module("torch.work(4e6); return x * 2", "torch.rand(4, 8)"))
        for mode in (("--check",), ("--record", "--out=made")):
            result = self.without_landlock(0, *mode, "--solution=mine.py", "--problem=problem.py")
            self.assert_noted(result, "ran without a sandbox: this kernel offers no Landlock")
            self.assertEqual(result["isolation"], "none")

    def test_a_cuda_that_starts_only_outside_is_not_the_records_fault(self):
        packages = self.temporary_directory("packages")
        needy = (STANDIN / "python/torch.py").read_text()
        needy += f"cuda.set_device = lambda device: (open({self.secret('needed')}), _set_device(device))\n"
        (packages / "torch.py").write_text(needy)
        self.environment["PYTHONPATH"] = os.fspath(packages)
        self.add(source=module(), mean=2e7)
        self.expect(self.rerun(4)["run"], "refused", "no-sandbox", "starts outside the sandbox")


if __name__ == "__main__":
    unittest.main()
