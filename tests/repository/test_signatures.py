"""Which signatures are trusted, against the real ssh-keygen."""

import base64
import random
import textwrap

from sandbox import main
from signing import SignedRepository

INVALID = "signature-invalid"
UNTRUSTED = "verification-untrusted"


def armoured(blob):
    lines = "\n".join(textwrap.wrap(base64.b64encode(blob).decode(), 70))
    return f"-----BEGIN SSH SIGNATURE-----\n{lines}\n-----END SSH SIGNATURE-----\n"


class BadSignatures(SignedRepository):
    def test_a_signature_that_is_none_is_an_error(self):
        name = self.verify("north")
        good = self.read(f"{name}.sig")
        for text, words in (
            ("", "is empty"),
            (good[:150], "is cut short"),
            (good + " " * 100_000, "over 64 KiB"),
            ("-----BEGIN PGP SIGNATURE-----\n", "does not start with"),
            (good.replace("U1NI", "!!!!", 1), "base64"),
            (armoured(b"SSHSIG\0\0\0\1\xff\xff\xff\xff"), "is damaged"),
            (good.replace("\n", "\r\n"), "line ends"),
        ):
            self.write(f"{name}.sig", text)
            self.assert_stands("unverified", [INVALID], words)

    def test_changed_line_ends_are_named(self):
        self.edit(self.verify("north"), ("\n", "\r\n"))
        self.assert_stands("unverified", [INVALID], "line ends")

    def test_each_reason_for_distrust_is_named(self):
        name = self.verify(None)
        self.assert_stands("unverified", [UNTRUSTED], "no signature")
        self.sign(name, "north", namespace="git")
        self.assert_stands("unverified", [UNTRUSTED], 'namespace "git"')
        self.key("curve", "ecdsa")
        self.write("signers", self.signer("curve"))
        self.sign(name, "curve")
        self.assert_stands("unverified", [UNTRUSTED], "ecdsa-sha2-nistp256")
        self.sign(name, "north")
        for options, words in (
            ('namespaces="git"', "only the namespaces"),
            ('valid-after="20260902Z"', "observedAt is earlier"),
            ('valid-before="20260901Z"', "observedAt is later"),
            ("cert-authority", '"cert-authority"'),
        ):
            self.write("signers", self.signer("north", options))
            self.assert_stands("unverified", [UNTRUSTED], words)
        self.write(".kilint.yaml", "records: [records/**]\n")
        self.assert_stands("unverified", [UNTRUSTED], "names no signers")

    def test_a_bad_signers_file_stops_the_check_at_its_line(self):
        good = self.signer("north")
        for line, words in (
            (good.split(" ", 1)[1], "expected principals"),
            (good[:40], "expected principals"),
            (self.signer("north", 'namespaces="kitools'), "a quote is not closed"),
            (self.signer("north", "namespaces=kitools"), "the value of namespaces must"),
            (self.signer("north", 'valid-after="2026-09-01"'), '"2026-09-01" is not a time'),
        ):
            self.write("signers", f"# Runners\n\n{line}")
            self.assert_refuses(f"signers:3: {words}")
        self.write("signers", good.encode("utf-16"))
        self.assert_refuses("save the file as UTF-8")
        (self.top / "signers").unlink()
        self.assert_refuses("signers")

    def test_a_signers_file_from_windows_is_read(self):
        self.verify("north")
        self.write("signers", "\ufeff" + self.signer("north").replace("\n", "\r\n"))
        self.assert_stands("reproduced")


class AgainstOpenSsh(SignedRepository):
    OPTIONS = (
        *("", 'namespaces="git"', 'namespaces="git,kitools"', 'namespaces="ki*"', 'NAMESPACES="*,!kit??ls"'),
        *('namespaces=""', 'namespaces="[k]itools"', 'namespaces="Kitools"', 'valid-after="202609100217Z"'),
        *('valid-before="20260910021700Z"', 'valid-after="20260905Z",valid-before="20260915Z"'),
    )

    def damage(self, name, draw):
        """Changes the file or its signature in a way that may or may not matter."""
        text = self.read(f"{name}.sig")
        blob = bytearray(base64.b64decode("".join(text.splitlines()[1:-1])))
        at = draw.randrange(len(blob))
        flipped = blob[:at] + bytes([blob[at] ^ 1 << draw.randrange(8)]) + blob[at + 1 :]
        cut = draw.randrange(len(text))
        texts = [
            armoured(flipped),
            armoured(flipped),
            armoured(blob[:at]),
            armoured(blob + b"\0"),
            text[:cut],
        ]
        texts += [text[:cut] + draw.choice(" \n=A") + text[cut:], text + "more\n", "\n" + text, text.rstrip()]
        if draw.random() < 0.1:
            self.write(name, self.read(name) + "\n")
        else:
            self.write(f"{name}.sig", draw.choice(texts))

    def test_our_verdict_is_that_of_ssh_keygen(self):
        draw = random.Random(14)
        runners = [f"runner{index}" for index in range(len(self.OPTIONS))]
        self.write("signers", "".join(map(self.signer, runners, self.OPTIONS)))
        expected = {}
        for case in range(300):
            runner, day = (
                draw.choice([*runners, *runners[:1] * 8, "stranger"]),
                draw.choice((1, 9, 10, 11, 20)),
            )
            name = f"records/{case}.json"
            (self.top / self.verify(None, day=day, rounds=case)).rename(self.top / name)
            namespace = draw.choice(["kitools"] * 9 + ["file"])
            self.sign(name, runner, "-O", f"hashalg={draw.choice(('sha256', 'sha512'))}", namespace=namespace)
            if draw.random() < 0.6:
                self.damage(name, draw)
            flags = ("-f", "signers", "-I", runner, "-n", "kitools", "-s", f"{name}.sig")
            when = f"verify-time=202609{day:02}021700Z"
            done = self.call(
                "ssh-keygen", "-Y", "verify", *flags, "-O", when, input=self.read(name), status=None
            )
            expected[name] = done.returncode == 0
        distrusted = {finding["path"] for finding in self.lint(status=1)["findings"]}
        self.assertEqual({name: name not in distrusted for name in expected}, expected)
        self.assertTrue(60 < sum(expected.values()) < 240)


main("ssh-keygen")
