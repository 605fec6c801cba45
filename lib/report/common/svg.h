#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ki {

/// A drawing on a white ground, in pixels from the top left. Any text may be given to it.
class Svg {
 public:
  Svg(double width, double height, std::string_view title);

  void line(double x1, double y1, double x2, double y2, std::string_view colour, double thickness = 1);
  void box(double x, double y, double width, double height, std::string_view colour);
  void dot(double x, double y, double radius, std::string_view colour);
  /// `anchor` is "start", "middle" or "end".
  void text(double x, double y, std::string_view content, std::string_view anchor = "start",
            std::string_view colour = "#222");

  std::string finish() const { return body_ + "</svg>\n"; }

 private:
  std::string body_;
};

/// A few round values between two others, for an axis.
std::vector<double> axisTicks(double low, double high);

}  // namespace ki
