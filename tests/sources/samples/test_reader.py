from importing import BY_HAND, SINGLE, Importing
from sandbox import main

COMMAND = ("samples", "list", *SINGLE, *BY_HAND, "--unit=us")


class Samples(Importing):
    def test_every_way_to_save_a_list_gives_one_record(self):
        self.write("list", "12.5\n12.25\n13\n12.75\n")
        (run,) = self.imported(*COMMAND)
        self.assertEqual((run["timing"]["latencyNs"]["mean"], run["measurements"][0]["value"]), (12625, 323))
        clean = self.read("out.json")
        for text in (
            "[12.5, 12.25, 13, 12.75]",
            '\ufeff[\r\n"12.5", 1.225e1, 13.0, 12.75]',
            "\ufefftime (µs)\r\n12.5\r\n\r\n12.25\r\n 13 \r\n12.75",
            "12.5\r12.25\r13\r12.75\r",
            ",0\n0,12.5\n1,12.25\n2,13\n3,12.75\n",
            'Zeit\n"12,5"\n"12,25"\n13\n"12,75"\n',
            "Zeit;\n12,5;\n12,25;\n13;\n12,75;\n;\n",
            "us,,\n12.5,,\n12.25,,\n13,,\n1.275E+01,,\n,,\n",
        ):
            self.write("list", text)
            self.imported(*COMMAND)
            self.assertEqual(self.read("out.json"), clean, text)

    def test_what_could_be_misread_is_named(self):
        for text, words in (
            ("12,5\n12,25\n", "line 1: it has 2 cells"),
            ("time\n13\n12,25\n", "decimal comma"),
            ('"1,250"\n"1,300"\n', "may mark thousands"),
            ('"1,250.5"\n', "may mark thousands"),
            ("12.5\nNaN\n", 'line 2: "NaN" is not a time'),
            ("nan\n12.5\n", 'line 1: "nan" is not a time'),
            ('us\n12.5\n""\n13\n', "line 3: its cell is empty"),
            ("12.5us\n13\n", 'line 1: "12.5us" is not a time'),
            ("[12.5, -1]", 'item 2: "-1" is not a time'),
            ("[12.5, NaN]", 'item 2: "NaN" is not a time'),
            ("time_ms\n12.5\n", "its header says ms, and --unit says us"),
            ('12.5\n"13\n', "a quote"),
            ("time\n", "no samples"),
            ("12.5\n".encode("utf-16"), "line 1: the text is not UTF-8"),
            ("µs\n12.5\n".encode("cp1252"), "not UTF-8 at the byte 0xB5"),
            (self.read("gbench.json"), "a file of Google Benchmark"),
        ):
            self.write("list", text)
            self.refused(1, words, *COMMAND)

    def test_one_of_several_columns_is_chosen_by_its_name(self):
        self.write("list", "trial\tfused\tfused v2\n1\t12\t20\n2\t14\t22\n")
        self.refused(2, '"trial", "fused" and "fused v2"', *COMMAND)
        self.assertEqual(self.imported(*COMMAND, "--only=fused")[0]["timing"]["latencyNs"]["mean"], 13000)

    def test_a_table_is_no_list(self):
        for text, words in (
            ("N,mine\n1024.0,12.5\n2048.0,13.5\n", 'line 3: "N" is "2048.0"'),
            ("batch,mine\n1,12\n2,14\n3,15\n", 'line 3: "batch" is "2"'),
            ("tile,mine (us)\n64,12\n32,14\n48,15\n", 'line 3: "tile" is "32"'),
            ("keep,mine\n0.1,12.5\n0.5,13.1\n0.9,12.2\n", 'line 3: "keep" is "0.5"'),
            ("time_steps,mine\n16,12.5\n32,13.5\n", 'line 3: "time_steps" is "32"'),
            ("kernel,mine\na,12.5\na,12.6\nb,13\n", 'line 4: "kernel" is "b"'),
            ("trial,mine\n1,12\n2,14\nmean,13\n", 'line 4: "trial" is "mean"'),
            ("trial,mine\n1,12\n2,14\n,26\n", 'line 4: "trial" is empty'),
            ("trial,mine\n0,12\n1,14\n0,20\n1,22\n", '"trial"'),
            ("mine,remark\n12,\n14,\n26,total\n", 'line 4: "remark" is "total"'),
            (",mine\n0,12\n1,14\nmean,13\n", 'line 4: column 1 is "mean"'),
            ("status,mine\nincorrect,12\nincorrect,14\n", "not the times of a run that worked"),
            ("mine,unit\n12,ms\n14,ms\n", "its unit says ms, and --unit says us"),
            ("mine,Metric Unit\n44.5,%\n44.9,%\n", "not a time"),
            ("dtype,mine\nhalf,12\nhalf,14\n", "its dtype is half"),
            ("elements,mine\n4096,12\n4096,14\n", "the workload's elements is 1048576"),
            ("trial,mine\n1,12\n2,\n3,14\n", "line 3: its cell is empty"),
        ):
            self.write("list", text)
            self.refused(1, words, *COMMAND, "--only=mine")

    def test_columns_that_tell_no_rows_apart_are_allowed(self):
        for text in (
            "run_id,kernel,elements,mine\n1,a,1048576,12.5\n2,a,1048576,13.5\n",
            "mine,other\n12.5,20.1\n13.5,20.7\n,20.3\n",
            "mine_us,GB/s,temp_C,status\n12.5,671.1,61,passed\n13.5,621.4,62,passed\n",
            "at,mine\n2026-03-05 08:38:15,12.5\n2026-03-05 08:38:16,13.5\n",
            "# other,mine\n2.01e+01,1.25e+01\n2.07e+01,1.35e+01\n",
        ):
            self.write("list", text)
            self.assertEqual(self.means(*COMMAND, "--only=mine"), [13000], text)

    def test_a_unit_anywhere_in_a_header_counts(self):
        for header in (
            "ms_per_call",
            "ms/iter",
            "Time (ms) per call",
            "latencyMs",
            "TIME_MS",
            "time / ms",
            "mSec",
            "timems",
            "milliSeconds",
            "# in msec",
        ):
            self.write("list", f"{header}\n12\n14\n")
            self.refused(1, "says ms, and --unit says us", *COMMAND)
            self.assertEqual(self.means(*COMMAND[:-1], "--unit=ms"), [13000000], header)
        for header in (
            "TFLOPS",
            "GB/s",
            "gb_s",
            "calls per second",
            "GBps",
            "speedup",
            "cycles",
            "Memory (MiB)",
            "std (s)",
        ):
            self.write("list", f"{header}\n12\n14\n")
            self.refused(1, "save the time of each call", *COMMAND[:-1], "--unit=s")

    def test_a_first_line_is_dropped_only_as_a_header_and_aloud(self):
        for first in ("time", "# time", "# one\n# two", "时间", "bandwidth test time"):
            self.write("list", f"{first}\n12\n14\n")
            self.assertEqual(self.means(*COMMAND), [13000])
            self.assertIn("was taken for a header", self.said)
        for first in ("N/A", "#N/A", "#DIV/0!", "~0.5", "tensor(0.5)", "np.float64(0.5)", "OOM"):
            self.write("list", f"{first}\n12\n14\n")
            self.refused(1, f'line 1: "{first}" is not a time', *COMMAND)
        for space in "\u00a0\u200b":
            self.write("list", f"{space}10\n12\n14\n")
            self.assertEqual(self.means(*COMMAND), [12000])


main()
