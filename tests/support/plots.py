"""Reads values back from a plot as a person would, by the labels of its axis. As a script, it prints those of
kicompare's plot, in microseconds."""

import re
import sys
from xml.etree import ElementTree

NANOSECONDS = {"ns": 1, "µs": 1e3, "ms": 1e6, "s": 1e9}


class Plot:
    def __init__(self, path, axis):
        """`axis` is the coordinate that stands for time: "x" or "y"."""
        self.root, self.axis = ElementTree.parse(path).getroot(), axis
        labels = [
            (float(text.get(axis)), float(time[1]) * NANOSECONDS[time[2]])
            for text in self.all("text", **{"text-anchor": "middle" if axis == "x" else "end"})
            if (time := re.fullmatch(r"([\d.]+) (\w+)", text.text))
        ]
        grid = [
            float(line.get(f"{axis}1")) for line in self.all("line") if line.get("stroke").startswith("#e")
        ]
        assert len(grid) == len(labels) >= 2 and all(
            abs(at - label[0]) <= 5 for at, label in zip(grid, labels)
        )
        self.origin = grid[0], labels[0][1]
        self.per_pixel = (labels[-1][1] - labels[0][1]) / (grid[-1] - grid[0])
        for element in self.all("circle"):
            assert 0 <= float(element.get("cx")) <= float(self.root.get("width"))
            assert 0 <= float(element.get("cy")) <= float(self.root.get("height"))

    def all(self, tag, **attributes):
        return [one for one in self.root.findall(f"{{*}}{tag}") if attributes.items() <= one.attrib.items()]

    def time_at(self, pixel):
        return self.origin[1] + (float(pixel) - self.origin[0]) * self.per_pixel

    def dots(self):
        return [self.time_at(dot.get(f"c{self.axis}")) for dot in self.all("circle")]


if __name__ == "__main__":
    plot = Plot(sys.argv[1], "x")
    names = [text for text in plot.all("text") if re.match(r"\d+\. ", text.text)]
    for dot in plot.all("circle"):
        (bar,) = plot.all("line", y1=dot.get("cy"), y2=dot.get("cy"))
        name = [text.text for text in names if float(text.get("y")) < float(dot.get("cy"))][-1]
        print(name, *(round(plot.time_at(x) / 1e3) for x in (bar.get("x1"), dot.get("cx"), bar.get("x2"))))
