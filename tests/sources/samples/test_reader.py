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


main()
