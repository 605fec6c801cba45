import csv
import io
import shutil

from importing import CORPUS, Importing, needs_corpus
from sandbox import ROOT, main

CSV = "liger/benchmark/data/all_benchmark_data.csv"


class Liger(Importing):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "fixtures/liger", self.top / "liger")
        self.clean = self.read(CSV)

    def test_a_row_becomes_a_run_that_its_source_confirms(self):
        run, _ = self.imported("liger", "liger")
        name = "rms_norm/forward/liger/nvidia-h100-pcie/hidden1024-rows512-bf16/2026-01-02-03-04-05"
        self.assertEqual(
            (run["sourceNative"]["externalId"], run["timing"]["latencyNs"]), (name, {"median": 12500})
        )
        self.assertEqual(self.mismatches("out.json", "liger"), ([], 0))
        self.assertEqual(self.mismatches("out.json", ROOT / "fixtures/flashinfer"), ([], 2))
        self.edit(CSV, ("0.052", "0.053"))
        self.assertRegex(
            self.mismatches("out.json", "liger")[0][0], r"measurements\[1\].value is 52000, not 53000"
        )

    def test_a_spreadsheets_copy_gives_the_same_runs(self):
        runs = self.imported("liger", "liger")
        rows = list(csv.reader(io.StringIO(self.clean)))
        for delimiter, point in ((",", "."), (";", ","), ("\t", ".")):
            text = io.StringIO()
            cells = [
                [cell.replace(".", point) if 8 <= at <= 10 else cell for at, cell in enumerate(row)][::-1]
                for row in rows
            ]
            csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows([*cells, [""] * 15])
            self.write(CSV, "\ufeff" + text.getvalue())
            self.assertEqual(self.imported("liger", "liger"), runs)

    def test_a_bad_row_is_named_and_the_rest_goes_on(self):
        for old, new, words in (
            ("rms_norm,", "new_norm,", 'kernel_name "new_norm"'),
            (",liger,", ",mine,", 'kernel_provider "mine"'),
            ("H100 PCIe", "L4", 'gpu_name "NVIDIA L4"'),
            ("0.0125", "NaN", 'y_value_50 "NaN"'),
            ("0.0125", "0,0125", "16 cells"),
            ("2026-01-02 03:04:05", "1/2/2026 3:04", "timestamp"),
            ("2026-01-02 03:04:05", "2026-01-02 03:04", "timestamp"),
            ('""M""', '""m""', "no positive integer for M"),
            ("{", "", "not JSON"),
        ):
            self.write(CSV, self.clean.replace(old, new, 1))
            self.assertEqual(len(self.imported("liger", "liger")), 1)
            self.assertRegex(self.said, f"csv: line 2: .*{words}")

    def test_a_file_that_cannot_be_read_gives_nothing(self):
        for text, words in (
            (self.clean.encode("utf-16"), "not UTF-8"),
            ("a,b\n", "does not name kernel_name"),
        ):
            self.write(CSV, text)
            self.refused(1, words, "liger", "liger")
            self.assert_refuses(words, ROOT / "fixtures/records", "--source=liger")

    def test_another_file_of_the_checkout_is_named_and_confirms_its_runs(self):
        self.write(CSV.replace("data.csv", "data_it's new.csv"), self.clean.replace("0.0125", "0.0135"))
        self.assertEqual(len(self.imported("liger", "liger")), 2)
        self.call("sh", "-c", self.said.split("import it with: ")[1].splitlines()[0])
        (made,) = self.top.glob("*new.jsonl")
        self.assertIn('"median":13500', made.read_text())
        self.assertEqual(self.mismatches(made, "liger"), ([], 0))

    @needs_corpus
    def test_the_registrys_runs(self):
        self.assertEqual(len(self.imported("liger", CORPUS / "liger")), 1649)
        self.assertEqual(self.digests("out.json"), self.digests(CORPUS / "liger.jsonl.zst"))
        self.assertEqual(self.mismatches(CORPUS / "liger.jsonl.zst", CORPUS / "liger"), ([], 0))


main()
