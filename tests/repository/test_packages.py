import hashlib
import os
import platform
import re
import shutil
from pathlib import Path

from sandbox import ROOT, Sandbox, main, skip

BUILD = Path(os.environ["KITOOLS_BUILD"])
RUNTIMES = {"libc", "libm", "libgcc_s", "libstdc++"}
NEWEST = {"GLIBC": (2, 35), "GLIBCXX": (3, 4, 30), "CXXABI": (1, 3, 13)}

if "KITOOLS_STATIC_LIBRARIES:BOOL=ON" not in (BUILD / "CMakeCache.txt").read_text():
    skip("this build does not link its libraries statically")


def parts_of_kiverify(prefix):
    parts = prefix / "libexec/kitools"
    return {path.relative_to(parts) for path in parts.rglob("*") if path.is_file() and path.suffix != ".pyc"}


class Packages(Sandbox):
    def pack(self, generator, pattern):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", self.home / "out")
        (package,) = self.home.glob(f"out/{pattern}")
        return package

    def check_installed(self, prefix):
        tools = sorted(path.name for path in (prefix / "bin").iterdir())
        self.assertEqual(tools, sorted(path.name for path in (BUILD / "bin").glob("ki*")))
        expected = ["doc/kitools/repository.md", "doc/kitools/copyright"]
        expected += [f"kitools/schemas/{path.name}" for path in (ROOT / "schemas").iterdir()]
        for tool in tools:
            expected += [f"man/man1/{tool}.1", f"bash-completion/completions/{tool}"]
            expected += [f"zsh/vendor-completions/_{tool}"]
        libraries = (ROOT / "cmake/debian-libraries.txt").read_text().split()
        noticed = [name for name in libraries if Path(f"/usr/share/doc/{name}/copyright").exists()]
        expected += [f"doc/kitools/third-party/{name}" for name in noticed]
        self.assertEqual([name for name in expected if not list(prefix.glob(f"share/{name}*"))], [])

        self.assertEqual(parts_of_kiverify(prefix), parts_of_kiverify(BUILD))

        # It cannot depend on the build or the sources: it holds neither path, and runs with an empty PATH.
        kilint = prefix / "bin/kilint"
        self.assertFalse(any(os.fsencode(tree) in kilint.read_bytes() for tree in (BUILD, ROOT / "schemas")))
        shutil.copytree(ROOT / "fixtures/records", self.top / "records")
        self.assertRegex(self.call(kilint, "records", env={"PATH": ""}).stdout, r"runs: (\d+) of \1 digests")
        for tool in tools:
            headers = self.call("objdump", "-p", prefix / "bin" / tool).stdout
            needed = re.findall(r"NEEDED +(lib.*?)\.so", headers)
            self.assertIn("libc", needed)
            self.assertLessEqual(set(needed), RUNTIMES, tool)
        self.check_runs_on_ubuntu_22(prefix)

    def check_runs_on_ubuntu_22(self, prefix):
        """The release is built on Debian 12. A newer system's headers ask for a newer C library."""
        if tuple(map(int, platform.libc_ver()[1].split("."))) > (2, 36):
            return print(
                "skipped: the versions of the runtimes, since this system is newer than the release's"
            )
        programs = [
            path for path in prefix.rglob("*") if path.is_file() and path.read_bytes()[:4] == b"\x7fELF"
        ]
        self.assertGreaterEqual(len(programs), 5)
        for program in programs:
            needs = re.findall(
                r"\b(GLIBC|GLIBCXX|CXXABI)_([\d.]+)", self.call("objdump", "-p", program).stdout
            )
            too_new = [
                (name, version)
                for name, version in needs
                if tuple(map(int, version.split("."))) > NEWEST[name]
            ]
            self.assertEqual(too_new, [], program)

    def test_tarball(self):
        package = self.pack("TGZ", "*.tar.gz")
        digest = hashlib.sha256(package.read_bytes()).hexdigest()
        self.assertEqual(self.read(f"{package}.sha256"), f"{digest}  {package.name}\n")
        version = self.call("kilint", "--version").stdout.split()[1]
        name = f"kitools-{version}-linux-{os.uname().machine}"  # The action downloads it by this name.
        self.assertEqual(package.name, f"{name}.tar.gz")
        self.call("tar", "-xzf", package, "-C", self.home)
        self.check_installed(self.home / name)

    def test_deb(self):
        package = self.pack("DEB", "*.deb")
        depends = self.call("dpkg-deb", "--field", package, "Depends").stdout
        self.assertIn("libstdc++6", depends)
        self.assertNotRegex(depends, "cuda|nvidia")
        self.call("dpkg-deb", "--extract", package, self.home / "root")
        self.check_installed(self.home / "root/usr")

    def test_cmake_install(self):
        self.call("cmake", "--install", BUILD, "--strip", "--prefix", self.home / "prefix")
        self.check_installed(self.home / "prefix")


main("cpack", "dpkg-deb", "dpkg-shlibdeps", "file", "objdump")
