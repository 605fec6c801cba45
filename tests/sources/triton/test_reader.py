from importing import BY_HAND, SINGLE, SWEEP, Importing
from sandbox import main

COMMAND = ("triton", "triton.csv", *SWEEP, *BY_HAND, "--statistic=mean")


class Triton(Importing):
    def test_each_size_and_provider_is_a_run(self):
        self.refused(2, "--statistic mean|median", *COMMAND[:-1])
        runs = self.imported(*COMMAND[:-1], "--statistic=median")
        self.assertEqual(
            [run["timing"] for run in runs],
            [
                {"primaryStatistic": "median", "latencyNs": {"median": ns}}
                for ns in (12288, 201728, 14336, 215040)
            ],
        )
        self.assertEqual(self.symbols(), ["Mine", "Torch"])
        sizes = [one["spec"]["axes"]["elements"] for one in self.submission["workloads"]]
        self.assertEqual(sizes, [1048576, 16777216])
        self.assert_finds(["evidence-missing"] * 4, "out.json")

    def test_one_figure_for_a_workload(self):
        start = ("triton", "triton.csv", *SINGLE, *BY_HAND, "--statistic=mean", "--only=Torch")
        self.assertEqual(self.means(*start, "--only==1048576"), [14336])
        self.refused(1, "but the workload's elements is 1048576", *start, "--only==16777216")

    def test_the_layouts_of_all_releases_and_of_spreadsheets(self):
        for text in (
            "elements,A,B\n1024.0,0.125,0.25\n4096.0,0.5,1.5\n",
            "elements,A (),B ()\n1024.000000,0.125000,0.250000\n4096.000000,0.500000,1.500000\n",
            "elements,A (Time (us)),B (Time (us))\n1024,125,250\n4096,500,1500\n",
            "\ufeffelements;A (ms);B (ms);\r\n1024;0,125;0,25;\r\n4096;0,5;1,5;\r\n;;;\r\n",
            ",elements,A,B\n0,1024.0,0.125,0.25\n1,4096.0,0.5,1.5\n",
        ):
            self.write("triton.csv", text)
            self.assertEqual(self.means(*COMMAND, "--unit=ms"), [125000, 500000, 250000, 1500000], text)
            self.assertEqual(self.symbols(), ["A", "B"], text)

    def test_further_sizes_are_no_providers(self):
        for header in ("elements,causal,p,BLOCK,A", "elements,causal,p,BLOCK,A (ms)"):
            self.write("triton.csv", f"{header}\n1024.0,True,0.100000,64.0,0.012345\n")
            self.assertEqual(self.means(*COMMAND, "--unit=ms"), [12345])
            self.assertEqual(self.symbols(), ["A causal=True p=0.1 BLOCK=64"])

    def test_only_times_are_taken(self):
        for header in (
            "A (TFLOPS)",
            "A (GB/s)",
            "A-GB/s",
            "A (tokens/sec)",
            "A (Memory (MB))",
            "A (speedup)",
            "A (p99 ms)",
            "A-max",
        ):
            self.write("triton.csv", f"elements,{header}\n1024,11.64\n")
            self.refused(1, header, *COMMAND, "--unit=ms")
        self.write("triton.csv", "elements,torch.max (ms),A (GB/s)\n1024,0.25,640.5\n")
        self.assertEqual(self.means(*COMMAND), [250000])
        self.assertIn("A (GB/s): it holds rates", self.said)

    def test_a_column_of_remarks_needs_no_unit(self):
        self.write("triton.csv", "elements,A (ms),Remarks\n1024,0.25,checked\n")
        self.assertEqual(self.means(*COMMAND), [250000])
        self.assertIn("Remarks: it holds no figures", self.said)

    def test_figures_without_a_label_are_doubted(self):
        text = "elements,A,B\n1024.0,410.5,9.5\n4096.0,602.1,41.5\n16384.0,640.3,170.5\n"
        self.write("triton.csv", text)
        self.refused(2, "--unit ns|us|ms|s, if the figures are times", *COMMAND)
        self.refused(1, "hardly grow with the size", *COMMAND, "--unit=ms")
        self.write("triton.csv", text.replace("A,B", "A (ms),B (ms)"))
        self.assertEqual(len(self.imported(*COMMAND)), 6)
        self.write("add-tflops.csv", "elements,A\n1024.0,41.5\n")
        self.refused(1, "holds rates", "triton", "add-tflops.csv", *COMMAND[2:], "--unit=ms")

    def test_the_plots_name_may_give_the_type(self):
        self.write("scale-fp16.csv", self.read("triton.csv"))
        self.refused(1, "its name says fp16", "triton", "scale-fp16.csv", *COMMAND[2:])

    def test_a_bad_figure_spoils_only_its_run(self):
        self.write("triton.csv", "elements,A (ms)\n1,\n2,inf\n3,0.000000\n4,0.25\n")
        self.assertEqual(self.means(*COMMAND), [250000])
        self.assertIn('A [elements=2]: line 3: "inf" is not a time', self.said)

    def test_other_files_are_refused_with_the_cause(self):
        for text, words in (
            (self.read("samples.csv"), "kiimport samples"),
            (self.read("pytest.json"), "kiimport pytest"),
            ("1024,0.5\n2048,0.9\n", "line 1: it does not name a size"),
            ("elements,A,A\n1,2,3\n", 'two columns are named "A"'),
            ("elements,A\n1024,0,5\n", "line 2: it has 3 cells"),
            ('elements,A\n1024,"1,250"\n', "may mark thousands"),
            ("elements,A\n-,GB/s\n1024,0.5\n", 'line 2: "GB/s" is a unit'),
            ("# in GB/s\nelements,A\n1024,0.5\n", "holds rates"),
            ("A,elements\n0.5,1024\n", "where perf_report writes a size"),
            ("elements,A\n", "no row of figures"),
        ):
            self.write("triton.csv", text)
            self.refused(1, words, *COMMAND, "--unit=ms")


main()
