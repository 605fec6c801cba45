"""How kiverify builds a .cu file: its command lines, and what the real nvcc makes of them."""

import os
import re
import subprocess
import sys
import unittest

from harness import BUILD, PARTS, ROOT, KiverifyTest, Record, kernel

sys.path.insert(0, str(ROOT / "tests" / "gpu"))
from subjects import all_subjects

NVCC = os.environ.get("KITOOLS_NVCC", "nvcc")


class CommandLines(KiverifyTest):
    def commands(self):
        return (self.home / "nvcc").read_text().splitlines()

    def test_the_target_is_the_chips_own_where_nvcc_has_one(self):
        subject = Record("run", kernel('fputs("built for " STANDIN_TARGET ".", stderr); return 1;'), 0)
        for capability, release, target in (
            (90, 12.0, "90a"),
            (100, 12.8, "100a"),
            (120, 13.0, "120a"),
            (89, 13.0, "89"),
            (90, 11.8, "90"),
        ):
            self.assertIn(
                f"built for sm_{target}.",
                self.record(4, subject, capability=capability, nvcc_release=release),
            )

    def test_a_file_is_built_once_in_a_command_and_links_only_what_it_calls(self):
        for name in ("a", "b"):
            self.add(name, kernel() + "// cublasSgemm(), cuInit()", 2e6 + ord(name))
        self.rerun(0, nvcc_log=self.home / "nvcc")
        target = "-gencode=arch=compute_90a,code=sm_90a"
        self.assertEqual(
            self.commands(),
            [
                f"|-O3 -std=c++17 {target} -Xcompiler=-fPIC -I../include -I../code "
                "-c -o kernel.o ../code/kernel.cu|",
                f"|{target} -shared -o kernel.so kernel.o|",
            ],
        )

    def test_no_flag_comes_from_a_record_and_only_paths_from_the_shell(self):
        self.environment["NVCC_PREPEND_FLAGS"] = "-ccbin g++-11 -G -I/opt/cutlass --use_fast_math"
        self.environment["NVCC_APPEND_FLAGS"] = "-O0"
        record = self.add(source=kernel(symbol="planted_symbol"))
        record.implementation["spec"]["callable"]["symbol"] = "planted_symbol"
        record.implementation["spec"]["source"]["fileName"] = record.file_name = "-Dplanted.cu"
        record.environment["spec"]["software"] = {"compiler": "nvcc -Dplanted"}
        record.environment["spec"]["settings"] = {
            "environmentVariables": dict.fromkeys(["NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"], "-Dplanted")
        }
        self.rerun(0, nvcc_log=self.home / "nvcc")
        for command in self.commands():
            self.assertRegex(command, r"^-ccbin g\+\+-11 -I/opt/cutlass\|[^|]+\|$")
            self.assertNotIn("planted", command)


class RealNvcc(KiverifyTest):
    """The CUDA runtime rejects the stand-in driver, so the first call is as far as real code can get."""

    def assert_built_loaded_and_called(self, folder):
        flags = [f"--{part}={folder}/{part}.yaml" for part in PARTS] + [
            f"--catalog={folder}",
            f"--source={folder}",
        ]
        self.assertIn(
            "kiverify_launch returned", self.call(4, "--record", *flags, "--nvcc", NVCC, "--out=records")
        )

    def of_the_kit(self, name):
        all_subjects()[name].write(self.home / name, BUILD / "bin" / "kilint")
        return self.home / name

    def test_the_example_kernel(self):
        self.assert_built_loaded_and_called(ROOT / "fixtures" / "kernels")

    def test_wgmma_and_tma(self):
        banner = subprocess.run([NVCC, "--version"], capture_output=True, text=True, check=True).stdout
        if int(re.search(r"release (\d+)", banner)[1]) < 12:
            self.skipTest("wgmma and TMA need CUDA 12")
        self.assert_built_loaded_and_called(self.of_the_kit("wgmma"))

    def test_cublas(self):
        self.assert_built_loaded_and_called(self.of_the_kit("cublas"))


if __name__ == "__main__":
    unittest.main()
