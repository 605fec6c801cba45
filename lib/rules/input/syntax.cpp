#include "rules/input/problems.h"

namespace ki {

extern const Rule kSyntax = {
    "syntax",
    Severity::error,
    "A file is not valid JSON or YAML, or cannot be decoded",
    R"(Nothing in a file that does not parse can be checked. This covers empty and truncated files, bytes
after the value, encodings other than UTF-8, a broken zstd stream, Git LFS pointers and merge-conflict
markers. It also covers YAML that readers disagree on: tags other than !!str, %YAML 1.1, and keys such as 010
that do not read as they are written.)",
    "A download stops halfway, and the file ends inside an object.",
    checkInput<InputRule::syntax>};

}  // namespace ki
