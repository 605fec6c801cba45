#include <fmt/format.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "base/version.h"
#include "common/usage.h"

namespace ki {
namespace {

/// One line of text that roff shows as it is.
std::string roffLine(std::string_view text) {
  std::string out = text.starts_with('.') ? "\\&" : "";
  while (!text.empty()) {
    const char32_t point = takeCodePoint(text);
    if (point == '-') {
      out += "\\-";
    } else if (point == '\\' || point == '\'' || point == '`' || point > '~') {
      out += point == '\\'   ? "\\e"
             : point == '\'' ? "\\(aq"
                             : fmt::format("\\[u{:04X}]", static_cast<uint32_t>(point));
    } else {
      out += static_cast<char>(point);
    }
  }
  return out;
}

/// The end of the help: indented lines are commands, and keep their layout.
std::string examplesSection(std::string_view text) {
  std::string out = ".SH EXAMPLES\n";
  takePrefix(text, "Examples:\n");
  while (!text.empty()) {
    std::string_view line = takeLine(text);
    if (takePrefix(line, "Exit status: ")) out += ".SH EXIT STATUS\n";
    if (line.starts_with(' ')) {
      out += fmt::format(".nf\n{}\n.fi\n", roffLine(line));
    } else {
      out += line.empty() ? ".sp\n" : roffLine(line) + "\n";
    }
  }
  return replaceAll(replaceAll(out, ".fi\n.nf\n", ""), ".sp\n.SH", ".SH");
}

}  // namespace

std::string renderManPage(const Usage& usage) {
  std::string synopsis = fmt::format(".B {}\n[\\fIOPTION\\fR...]", usage.name);
  std::string options;
  for (const Usage::Option& option : usage.options) {
    if (option.isArgument()) synopsis += fmt::format(" [\\fI{}\\fR...]", roffLine(option.name));
    options += fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roffLine(option.name),
                           option.value.empty() ? "" : fmt::format(" \\fI{}\\fR", roffLine(option.value)),
                           roffLine(option.help));
  }
  std::string title;
  for (const char c : usage.name) title += isLower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return fmt::format(
      ".TH {} 1 \"\" \"kitools {}\" \"User Commands\"\n.SH NAME\n{} \\- {}\n.SH SYNOPSIS\n{}\n.SH "
      "OPTIONS\n{}{}"
      ".SH SEE ALSO\nThe manual, which is installed in share/doc/kitools.\n",
      title, version(), usage.name, roffLine(usage.about), synopsis, options,
      examplesSection(usage.examples));
}

}  // namespace ki
