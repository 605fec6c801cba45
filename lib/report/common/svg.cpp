#include "report/common/svg.h"

#include <fmt/format.h>

#include <cmath>

#include "base/wording.h"
#include "report/common/xml.h"

namespace ki {
namespace {

std::string svgText(std::string_view text) {
  return xmlEscaped(printable(text));
}

}  // namespace

Svg::Svg(double width, double height, std::string_view title)
    : body_(fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
          "font-family=\"sans-serif\" font-size=\"13\">\n<title>{2}</title>\n",
          width, height, svgText(title))) {
  box(0, 0, width, height, "#fff");
}

void Svg::line(double x1, double y1, double x2, double y2, std::string_view colour, double thickness) {
  body_ += fmt::format(
      R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" stroke="{}" stroke-width="{}"/>{})", x1, y1,
      x2, y2, colour, thickness, '\n');
}

void Svg::box(double x, double y, double width, double height, std::string_view colour) {
  body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>{})", x, y,
                       width, height, colour, '\n');
}

void Svg::dot(double x, double y, double radius, std::string_view colour) {
  body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"/>{})", x, y, radius, colour, '\n');
}

void Svg::text(double x, double y, std::string_view content, std::string_view anchor,
               std::string_view colour) {
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>{})", x, y, anchor,
                       colour, svgText(content), '\n');
}

std::vector<double> axisTicks(double low, double high) {
  constexpr int kMostTicks = 7;
  const double least = (high - low) / (kMostTicks - 1);
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  const double step = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
  std::vector<double> ticks;
  for (int index = 0; index < kMostTicks; ++index) {
    const double tick = (std::ceil(low / step) + index) * step;
    if (tick <= high) ticks.push_back(tick);
  }
  return ticks;
}

}  // namespace ki
