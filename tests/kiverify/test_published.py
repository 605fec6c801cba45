"""The five published records with KernelBench's own modules, rehearsed on the CPU. It takes minutes."""

import json
import os
import subprocess
import unittest

from harness import BUILD, ROOT, skip_all

NEEDED = ("KITOOLS_PYTHON", "KITOOLS_KERNELBENCH", "KITOOLS_SLOW_TESTS")


class Published(unittest.TestCase):
    def test_all_five_rehearse(self):
        command = [BUILD / "bin" / "kiverify", ROOT / "fixtures" / "records", "--format=json", "--rerun"]
        command += ["--source", os.environ["KITOOLS_KERNELBENCH"], "--python", os.environ["KITOOLS_PYTHON"]]
        done = subprocess.run([*command, "--device=cpu", "--trials=2"], capture_output=True, text=True)
        self.assertEqual(done.returncode, 3, done.stdout + done.stderr)
        results = json.loads(done.stdout)["results"]
        self.assertEqual([result["reason"] for result in results], ["cpu-rehearsal"] * 5, done.stdout)


if __name__ == "__main__":
    if missing := [name for name in NEEDED if not os.environ.get(name)]:
        skip_all(f"{', '.join(missing)} not set")
    unittest.main()
