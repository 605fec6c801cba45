#include "report/kilint/setup.h"

#include <fmt/format.h>

#include "base/wording.h"

namespace ki {

std::string renderSetup(const Setup& setup) {
  std::string out;
  for (const Setup::Kept& file : setup.kept) {
    out += fmt::format("Left {} as it is.{}\n{}", printable(file.path),
                       file.lacks.empty() ? "" : " Add this to it:", file.lacks);
  }
  for (const std::string& path : setup.written) out += fmt::format("Wrote {}.\n", printable(path));
  return out;
}

std::string renderNextSteps(const Setup& setup) {
  std::string out = "\nWhat is left to do:\n";
  size_t number = 0;
  for (const std::string& step : setup.steps) out += fmt::format("{}. {}\n", ++number, printable(step));
  return out + "\n";
}

}  // namespace ki
