#include "base/embedded.h"
#include "base/strings.h"
#include "identity/base64.h"
#include "identity/sha256.h"
#include "report/kireport/formats.h"
#include "report/kireport/page_data.h"

namespace ki {
namespace {

std::string_view pagePart(std::string_view name) {
  return embeddedFile(fmt::format("lib/report/kireport/page/{}", name));
}

/// The scripts are modules, so that each can be linted alone. A page of one file needs them as one.
std::string joinedScripts() {
  std::string script;
  for (const char* name : {"data.js", "dom.js", "marks.js", "search.js", "grid.js", "plot.js", "boards.js",
                           "lists.js", "views.js", "main.js"}) {
    for (std::string_view rest = pagePart(name); !rest.empty();) {
      std::string_view line = takeLine(rest);
      takePrefix(line, "export ");
      if (!line.starts_with("import ")) script.append(line).append("\n");
    }
  }
  return script;
}

std::string policyHash(std::string_view text) {
  return fmt::format("'sha256-{}'", encodeBase64(sha256(text).view()));
}

}  // namespace

std::string renderReportHtml(const SurveyReport& report) {
  const std::string script = joinedScripts();
  const std::string_view style = pagePart("page.css");
  // With no < in it, no text of a record can end the element that holds the data.
  const std::string data = replaceAll(renderPageData(report), "<", "\\u003c");
  return fmt::format(fmt::runtime(pagePart("page.html")), fmt::arg("scriptHash", policyHash(script)),
                     fmt::arg("styleHash", policyHash(style)), fmt::arg("style", style),
                     fmt::arg("data", data), fmt::arg("script", script));
}

}  // namespace ki
