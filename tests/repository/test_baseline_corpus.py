import os
from pathlib import Path

from sandbox import INTERVAL, Sandbox, main, skip

if not os.environ.get("KITOOLS_CORPUS"):
    skip("KITOOLS_CORPUS is not set")


class RealCatalog(Sandbox):
    def test_a_baseline_makes_it_green_and_one_bad_run_red(self):
        self.write("catalog.jsonl.zst", Path(os.environ["KITOOLS_CORPUS"], "catalog.jsonl.zst").read_bytes())
        found = self.lint("--strict", status=1)["findings"]
        self.write(".kilint.yaml", "baseline: known.json\n")
        self.call("kilint", "--write-baseline", "known.json")
        self.assertEqual(self.assert_finds([])["summary"]["baselined"], len(found))
        self.commit()

        self.write("new.yaml", self.sealed((INTERVAL, "[1590001, 1609999]")))
        self.assert_finds(["ci-mismatch"])
        report = self.assert_finds(["ci-mismatch"], "--base", "main")
        self.assertEqual([run["name"] for run in report["summary"]["newRuns"]], ["tiled-run"])


main()
